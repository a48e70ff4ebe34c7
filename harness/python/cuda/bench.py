"""`cuda.bench`, for scripts that warpmark runs and for users who put this folder on PYTHONPATH."""

import os
import sys

from warpmark.bench import *  # noqa: F403
from warpmark.bench import __version__ as __version__

# NVBench's own package, where it is installed, still supplies `results` and `scripts`.
__path__ = [os.path.join(folder, "bench") for folder in sys.modules["cuda"].__path__]
