"""warpmark_suite.h for Python.

A front end lists its benchmarks as `Entry` objects and calls `serve`. For each row that the driver
asks for, an entry's function gets a `Row`, sets up its data, and calls `Row.measure` or `Row.skip`.
"""

from __future__ import annotations

import contextlib
import ctypes as c
import enum
import gc
import itertools
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

WORKER_VARIABLE = "WARPMARK_SUITE_WORKER"
CALL_SYNCHRONIZES, CALL_OWN_TIMER, CALL_NO_BATCH = 1, 2, 4


class AxisKind(enum.IntEnum):
    """As wm_axis_kind."""

    INT = 1
    POW2 = 2
    FLOAT = 3
    STRING = 4


@dataclass
class Axis:
    name: str
    kind: AxisKind
    values: list[str]
    follows: str | None = None


@dataclass(eq=False)
class Entry:
    name: str
    axes: list[Axis]
    function: Callable[[Row], object]
    on_host: bool = False


class Served(BaseException):
    """Leaves the script once the driver has no more rows, since what follows may read results."""


class _RowEnded(BaseException):
    """Leaves the function of a row that the harness has skipped or failed."""


def _struct(**fields: Any) -> Any:
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


def _service(result: Any, *arguments: Any) -> Any:
    # The interpreter lock stays held, so a timed call never waits for it.
    return c.PYFUNCTYPE(result, c.c_void_p, *arguments)


_ABI_VERSION = 2
_Text, _Texts = c.c_char_p, c.POINTER(c.c_char_p)
_Axis = _struct(
    kind=c.c_int,
    name=_Text,
    count=c.c_size_t,
    values=_Texts,
    descriptions=_Texts,
    follows=_Text,
)
_Benchmark = _struct(
    on_host=c.c_bool,
    name=_Text,
    axis_count=c.c_size_t,
    axes=c.POINTER(c.POINTER(_Axis)),
)
_RunCall = c.CFUNCTYPE(c.c_bool, c.c_void_p)
_Call = _struct(
    flags=c.c_uint,
    run=_RunCall,
    context=c.c_void_p,
    stream=c.c_void_p,
    elements=c.c_uint64,
    bytes_moved=c.c_uint64,
)
_Times = _struct(
    samples=c.c_uint64, batch_calls=c.c_uint64, summary=c.c_double * 8, values=c.POINTER(c.c_float)
)
_Summary = _struct(
    hidden=c.c_bool,
    is_integer=c.c_bool,
    tag=_Text,
    name=_Text,
    hint=_Text,
    description=_Text,
    text=_Text,
    value=c.c_double,
)
_Services = _struct(
    set_option=_service(c.c_bool, _Text, _Text, c.c_bool),
    measure=_service(c.POINTER(_Times), c.POINTER(_Call)),
    start_timer=_service(None),
    stop_timer=_service(None),
    add_summary=_service(None, c.POINTER(_Summary)),
    add_output=c.c_void_p,
    skip=_service(None, _Text),
    fail=_service(None, _Text),
    note=_service(None, _Text),
)
_Row = _struct(
    services=c.POINTER(_Services),
    benchmark=c.c_size_t,
    values=_Texts,
    device=c.c_int,
    stream=c.c_void_p,
    options=_Texts,
)
_RunRow = c.CFUNCTYPE(None, c.c_void_p)
_Suite = _struct(
    abi_version=c.c_uint32,
    benchmark_count=c.c_size_t,
    benchmarks=c.POINTER(c.POINTER(_Benchmark)),
    run=_RunRow,
    compiler=_Text,
    cccl_version=c.c_long,
    failure=_Text,
    files=_Texts,
    build_type=_Text,
    build_flags=_Text,
)

# Set in a worker alone, before the script runs.
worker_library: str | None = None
list_files: Callable[[], list[str]] = list
current_row: Row | None = None


def _bytes(text: str | None) -> bytes | None:
    return None if text is None else text.encode(errors="surrogateescape")


def _texts(texts: Sequence[str]) -> Any:
    """An array that ends with NULL."""
    return (_Text * (len(texts) + 1))(*map(_bytes, texts))


def _pointers(struct: Any, items: Sequence[Any]) -> Any:
    return (c.POINTER(struct) * len(items))(*map(c.pointer, items))


def describe(error: BaseException) -> str:
    """The exception, and then the user's frames. A table or a message may show only the start."""
    own = os.path.dirname(__file__)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((own, "<frozen "))
    ]
    summary = f"{type(error).__name__}: {error}"
    heading = ["\nTraceback (most recent call last):\n"] if frames else []
    return "".join([summary, *heading, *traceback.format_list(frames)]).rstrip()


class Row:
    """One visit to a row. It is valid until its entry's function returns."""

    def __init__(self, handle: int, entries: Sequence[Entry]) -> None:
        row = _Row.from_address(handle)
        self._handle = handle
        self._services = row.services.contents
        self.entry: Entry = entries[row.benchmark]
        self.values: dict[str, str] = {
            axis.name: row.values[i].decode(errors="surrogateescape")
            for i, axis in enumerate(self.entry.axes)
        }
        self.device: int | None = None if row.device < 0 else row.device
        self.stream: int = row.stream or 0
        self.skip_reason: str | None = None
        words = (
            word.decode()
            for word in itertools.takewhile(lambda word: word is not None, row.options)
        )
        self.options = dict(zip(words, words, strict=True))  # The command line's, for sampling.

    def set_option(self, name: str, value: str, overrides: bool = False) -> None:
        """A sampling option. Unless it overrides, it yields to the command line."""
        if not self._services.set_option(self._handle, _bytes(name), _bytes(value), overrides):
            self._services.note(self._handle, _bytes(f"The script's setting '{name}' is ignored."))

    def measure(
        self,
        call: Callable[[], object],
        stream: int,
        flags: int = 0,
        elements: int = 0,
        bytes_moved: int = 0,
    ) -> list[float]:
        """Has the call sampled, and gives its times in seconds. It raises what the call raised."""
        raised: list[BaseException] = []

        def run(_context: int) -> bool:
            try:
                call()
            except BaseException as error:  # No exception can pass through C.
                raised.append(error)
            return not raised

        request = _Call(
            flags=flags,
            run=_RunCall(run),
            stream=stream,
            elements=elements,
            bytes_moved=bytes_moved,
        )
        # A collection would land in a random sample, and may free GPU memory behind a held stream.
        collects = gc.isenabled()
        gc.disable()
        times = self._services.measure(self._handle, request)
        if collects:
            gc.enable()
        if raised:
            raise raised.pop(0)
        if not times:
            raise _RowEnded
        return list(times.contents.values[: times.contents.samples])

    def start_timer(self) -> None:
        self._services.start_timer(self._handle)

    def stop_timer(self) -> None:
        self._services.stop_timer(self._handle)

    def add_column(self, tag: str, name: str, value: float | str, hint: str | None = None) -> None:
        summary = _Summary(tag=_bytes(tag), name=_bytes(name), hint=_bytes(hint))
        if isinstance(value, str):
            summary.text = _bytes(value)
        else:
            summary.value, summary.is_integer = value, isinstance(value, int)
        self._services.add_summary(self._handle, summary)

    def skip(self, reason: str) -> None:
        self.skip_reason = reason

    def run(self) -> None:
        failure = None
        try:
            self.entry.function(self)
        except _RowEnded:
            pass
        except BaseException as error:
            failure = describe(error)
        # As in NVBench, a skipped row is no error, even if an exception followed the skip.
        if self.skip_reason is not None:
            self._services.skip(self._handle, _bytes(self.skip_reason))
        elif failure:
            self._services.fail(self._handle, _bytes(failure))


def _release_memory() -> None:
    """Frees what the libraries' pools kept of a row, since the other side shares the GPU."""
    gc.collect()
    if "torch" in sys.modules:
        sys.modules["torch"].cuda.empty_cache()
    if "cupy" in sys.modules:
        sys.modules["cupy"].get_default_memory_pool().free_all_blocks()


def _table_of(entry: Entry) -> Any:
    axes = [
        _Axis(
            kind=axis.kind,
            name=_bytes(axis.name),
            count=len(axis.values),
            values=_texts(axis.values),
            follows=_bytes(axis.follows),
        )
        for axis in entry.axes
    ]
    return _Benchmark(
        on_host=entry.on_host,
        name=_bytes(entry.name),
        axis_count=len(axes),
        axes=_pointers(_Axis, axes),
    )


def serve(entries: Sequence[Entry], failure: str | None = None) -> NoReturn:
    """Answers the driver until it has no more to ask. With a failure, that is the only answer."""

    def run_row(handle: int) -> None:
        global current_row
        row = current_row = Row(handle, entries)
        row.run()
        current_row = None
        # The worker may be killed at any time from here on.
        sys.stdout.flush()
        # After a device fault the pools cannot free anything, and the worker is replaced.
        if row.device is not None:
            with contextlib.suppress(RuntimeError):
                _release_memory()

    suite = _Suite(
        abi_version=_ABI_VERSION,
        benchmark_count=len(entries),
        benchmarks=_pointers(_Benchmark, [_table_of(entry) for entry in entries]),
        run=_RunRow(run_row),
        compiler=_bytes(f"Python {sys.version.split()[0]}"),
        failure=_bytes(failure),
        files=_texts(list_files()),
    )
    sys.stdout.flush()
    # Collections after each row then pass over the many objects that the imports made.
    gc.freeze()
    c.CDLL(worker_library).warpmark_serve_suite(c.byref(suite))
    raise Served
