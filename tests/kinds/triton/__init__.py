"""As much of Triton's interface as the tests need, on the mock GPU."""

from triton import testing as testing
from triton.runtime.autotuner import autotune as autotune
