import ctypes
import os

from warpmark import suite

_launch = ctypes.CDLL(os.environ["WARPMARK_BUILD"] + "/tests/kinds/kernel.so").launch
_launch.argtypes = [ctypes.c_void_p, ctypes.c_double, ctypes.c_uint]


def launch(microseconds, block=128, stream=None):
    _launch(stream or suite.current_row.stream, microseconds * 1e-6, block)
