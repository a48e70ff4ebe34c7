"""A worker process. It runs a script as Python would, and serves the rows that it declares."""

from __future__ import annotations

import atexit
import contextlib
import importlib.abc
import importlib.machinery
import importlib.util
import os
import random
import sys
import sysconfig
import time
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from warpmark import bench, perf_report, suite

LISTING_VARIABLE = "WARPMARK_SUITE_LISTING"
IMPORT_FOLDER_VARIABLE = "WARPMARK_IMPORT_FOLDER"

_OWN_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_STARTED = time.time()
_SEED = 1


class _TestingLoader(importlib.machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        perf_report.patch(module)


class FrontEnds(importlib.abc.MetaPathFinder):
    """Puts our front ends in place as a script imports the interfaces that they offer."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name == "cuda.bench":
            return importlib.util.spec_from_file_location(name, f"{_OWN_FOLDER}/cuda/bench.py")
        if name != "triton.testing":
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _TestingLoader(name, spec.origin)
        return spec


def local_folders(script: str) -> list[str]:
    """The folders that come before the interpreter's own: the script's, and a revision's."""
    root = os.environ.get(IMPORT_FOLDER_VARIABLE)
    folders = [os.path.dirname(script), *([root, os.path.join(root, "src")] if root else [])]
    return [folder for folder in folders if os.path.isdir(folder)]


def _code_files(folders: Sequence[str]) -> list[str]:
    """What the script has imported or loaded, less Python's own files and ours."""
    files = {
        getattr(module, "__dict__", {}).get("__file__")
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] not in (*sys.stdlib_module_names, "warpmark", "__main__")
    }
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        mapped = {
            line.split(maxsplit=5)[-1].rstrip("\n") for line in maps if "x" in line.split()[1]
        }
    local = tuple(f"{folder}/" for folder in folders)
    files |= {path for path in mapped if path.startswith(local)}
    return sorted(
        path
        for path in files
        if isinstance(path, str) and os.path.isabs(path) and os.path.isfile(path)
        if not path.startswith((f"{_OWN_FOLDER}/", f"{sysconfig.get_path('stdlib')}/_"))
        # A file that an import has just generated will be gone, or have another name, next time.
        if path.startswith(local) or os.path.getctime(path) < _STARTED
    )


def prepare(modules: Sequence[str]) -> None:
    """Imports the modules, and seeds them so that both sides get the same random inputs."""
    for name in modules:
        importlib.import_module(name)
    os.environ.setdefault("CUPY_SEED", str(_SEED))
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(_SEED)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(_SEED)


def _execute(path: str) -> None:
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = path
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    try:
        exec(code, vars(main))
    except SystemExit as request:
        if request.code:
            raise


def _serve(path: str) -> NoReturn:
    try:
        # A `cuda.bench` script serves its rows from within run_all_benchmarks.
        _execute(path)
    except suite.Served:
        raise
    except BaseException as error:
        suite.serve([], suite.describe(error))
    entries = bench.entries + perf_report.entries
    nothing = "it neither registers a benchmark with cuda.bench nor runs a Triton perf_report"
    suite.serve(entries, None if entries else nothing)


def run(words: Sequence[str], modules: Sequence[str] = ()) -> NoReturn:
    """`words` are the script's path and its arguments, and `modules` are to be prepared first."""
    folders = local_folders(words[0])
    sys.argv = list(words)
    sys.path[:0] = folders
    # What the script itself starts is no worker.
    suite.worker_library = os.environ.pop(suite.WORKER_VARIABLE)
    if os.environ.pop(LISTING_VARIABLE, None):
        suite.list_files = lambda: _code_files(folders)
    random.seed(_SEED)
    with contextlib.suppress(Exception):  # The script meets the same error, and reports it.
        prepare(modules)
    try:
        _serve(words[0])
    except suite.Served:
        # This removes the script's temporary files, without Python's slow tearing down of modules.
        atexit._run_exitfuncs()
    sys.stdout.flush()
    os._exit(0)
