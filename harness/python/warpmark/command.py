"""For `python SCRIPT`: starts the warpmark program on the same script, and waits for it."""

from __future__ import annotations

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from warpmark.state import NVBenchRuntimeError

_PR_SET_PDEATHSIG = 1
_OPTIONS_THAT_ONLY_PRINT = {
    *("-h", "--help", "--version"),
    *("-l", "--list", "--jsonlist-benches", "--jsonlist-devices"),
}


def _find_program() -> str:
    """The program that was installed with this package, or else the one on PATH."""
    # The package lies in PREFIX/LIBDIR/warpmark/python, and LIBDIR may have two parts.
    prefixes = Path(__file__).resolve().parents[4:6]
    folders = [sysconfig.get_path("scripts")] if "site-packages" in __file__ else []
    folders += [str(prefix / "bin") for prefix in prefixes] + os.get_exec_path()
    program = shutil.which("warpmark", path=os.pathsep.join(folders))
    if not program:
        raise NVBenchRuntimeError("this script runs through warpmark, which is not on PATH")
    return program


def run(options: Sequence[str]) -> None:
    script = getattr(sys.modules["__main__"], "__file__", None)
    if not script:
        raise NVBenchRuntimeError("warpmark starts a script again for its workers; save it first")
    # warpmark_suite.h has this command line.
    words = [_find_program(), "nvbench", script, str(len(sys.argv)), *sys.argv, *options]
    prctl = ctypes.CDLL(None).prctl
    sys.stdout.flush()
    driver = subprocess.Popen(
        [*words, "--python", sys.executable],
        preexec_fn=lambda: prctl(_PR_SET_PDEATHSIG, signal.SIGTERM),
    )
    try:
        status = driver.wait()
    except KeyboardInterrupt:
        driver.send_signal(signal.SIGINT)
        driver.wait()
        raise
    if status:
        raise NVBenchRuntimeError(f"warpmark exited with status {status}")
    if _OPTIONS_THAT_ONLY_PRINT.intersection(options):
        sys.exit(0)
