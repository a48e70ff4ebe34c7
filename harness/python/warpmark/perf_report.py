"""Triton's `perf_report` and `do_bench`, with warpmark's sampler behind them.

A report's `run` only declares its rows. They are visited once the script has ended, each by one
call of the report's function, whose `do_bench` then has the sampler time its argument.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import math
import numbers
import os
import re
import statistics
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import Any

from warpmark import suite
from warpmark.suite import Axis, AxisKind

# These modules call do_bench to choose among configurations, which is no row.
_AUTOTUNERS = ("triton.runtime.", "torch._inductor.")

entries: list[suite.Entry] = []
_timed_row: suite.Row | None = None


def _label(value: object) -> str:
    """A text that is the same in every process, as an object's address is not."""
    return getattr(value, "__name__", None) or re.sub(r" at 0x[0-9a-f]+", "", str(value))


def _distinct(name: str, taken: Sequence[str]) -> str:
    candidates = (name, *(f"{name}#{number}" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)


def _labels(values: Sequence[object]) -> list[str]:
    """Different values get different labels, as two lambdas must."""
    by_repr: dict[str, str] = {}
    for value in values:
        if repr(value) not in by_repr:
            by_repr[repr(value)] = _distinct(_label(value), list(by_repr.values()))
    return [by_repr[repr(value)] for value in values]


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)


class _Argument:
    """An argument of the function, as an axis. Rows know its values only as text."""

    def __init__(self, name: str, values: Sequence[Any], follows: str | None = None) -> None:
        self._parse: Callable[[Any], Any] = str
        kind = AxisKind.STRING
        if all(map(_is_number, values)):
            whole = all(isinstance(value, numbers.Integral) for value in values)
            self._parse, kind = (int, AxisKind.INT) if whole else (float, AxisKind.FLOAT)
            labels = [str(self._parse(value)) for value in values]
        else:
            labels = _labels(values)
        self._values = dict(zip(map(self._parse, labels), values, strict=True))
        self.axis = Axis(name, kind, labels, follows)

    def value_in(self, row: suite.Row) -> Any:
        """The script's own object, or a new value that -a gave."""
        value = self._parse(row.values[self.axis.name])
        return self._values.get(value, value)


class _SavedScope:
    """A function's globals, closure and PyTorch modes, as they were when `run` was called.

    A script that loops over data types, with a report for each, would otherwise time only the last.
    """

    latest: _SavedScope | None = None

    def __init__(self, function: Callable[..., Any]) -> None:
        function = inspect.unwrap(function)
        self._globals: dict[str, Any] = getattr(function, "__globals__", {})
        self._saved = dict(self._globals)
        self._cells = []
        for cell in getattr(function, "__closure__", None) or ():
            with contextlib.suppress(ValueError):  # The variable has no value yet.
                self._cells.append((cell, cell.cell_contents))
        self._modes: list[Callable[[], Any]] = []
        if torch := sys.modules.get("torch"):
            if torch.is_inference_mode_enabled():
                self._modes.append(torch.inference_mode)
            elif not torch.is_grad_enabled():
                self._modes.append(torch.no_grad)
            if torch.is_autocast_enabled():
                dtype = torch.get_autocast_dtype("cuda")
                self._modes.append(functools.partial(torch.autocast, "cuda", dtype))

    @contextlib.contextmanager
    def restored(self) -> Iterator[None]:
        # Between rows of one report, what the function itself changed stays.
        if _SavedScope.latest is not self:
            _SavedScope.latest = self
            self._globals.update(self._saved)
            for cell, value in self._cells:
                cell.cell_contents = value
        with contextlib.ExitStack() as stack:
            for mode in self._modes:
                stack.enter_context(mode())
            yield


def _device_of_script() -> int:
    torch = sys.modules.get("torch")
    return int(torch.cuda.current_device()) if torch and torch.cuda.is_initialized() else 0


def _keep_figure(row: suite.Row, name: str, returned: Any) -> None:
    """A function returns its figure, alone or with a least and a greatest value after it."""
    figure = returned[0] if isinstance(returned, tuple | list) and returned else returned
    number = float(figure) if hasattr(figure, "__float__") else math.nan
    if _timed_row is row:
        if math.isfinite(number):
            row.add_column(f"triton/{name}", name, number)
    elif number and math.isfinite(number):
        raise RuntimeError("the function returned a figure without calling do_bench")
    else:
        row.skip(f"the function returned {figure} without calling do_bench")


def _declare(function: Callable[..., Any], report: Any, more_arguments: dict[str, Any]) -> None:
    names = list(report.x_names)
    points = [x if isinstance(x, list | tuple) else [x] * len(names) for x in report.x_vals]
    for point in points:
        if len(point) != len(names):
            raise ValueError(f"x_vals holds {point}, but x_names is {names}")
    # The first axis changes fastest, so the providers of one size are neighbours.
    arguments = [_Argument(report.line_arg, list(report.line_vals))] + [
        _Argument(name, [point[i] for point in points], names[0] if i else None)
        for i, name in enumerate(names)
    ]
    constants = {**report.args, **more_arguments}
    scope = _SavedScope(function)
    device = _device_of_script()

    def visit(row: suite.Row) -> None:
        if row.device != device:
            row.skip(f"the script uses GPU {device}; choose another with CUDA_VISIBLE_DEVICES")
            return
        values = {argument.axis.name: argument.value_in(row) for argument in arguments}
        with scope.restored():
            _keep_figure(row, report.ylabel or "Returned", function(**values, **constants))

    name = _distinct(report.plot_name or _label(function), [entry.name for entry in entries])
    entries.append(suite.Entry(name, [argument.axis for argument in arguments], visit))


def _run_report(
    mark: Any,
    show_plots: bool = False,
    print_data: bool = False,
    save_path: str = "",
    return_df: bool = False,
    diff_col: bool = False,
    save_precision: int = 6,
    **arguments: Any,
) -> Any:
    """Stands in for `run` of what perf_report gives."""
    is_single = hasattr(mark.benchmarks, "x_vals")
    reports = [mark.benchmarks] if is_single else list(mark.benchmarks)
    for report in reports:
        _declare(mark.fn, report, arguments)
    if not return_df:
        return None
    # There are no times yet. This takes whatever the script does to its table, and saves nothing.
    from unittest.mock import MagicMock

    return MagicMock() if is_single else [MagicMock() for _ in reports]


def _is_autotuning() -> bool:
    return any(
        frame.f_globals.get("__name__", "").startswith(_AUTOTUNERS)
        for frame, _ in traceback.walk_stack(sys._getframe())
    )


def _time_call(row: suite.Row, call: Callable[[], object], tensors: Sequence[Any]) -> list[float]:
    """Gives milliseconds."""

    def call_without_gradients() -> None:
        for tensor in tensors:
            tensor.grad = None
        call()

    # Compiling and autotuning happen here, and so count towards no limit of the sampler's.
    call()
    # The function made its tensors on this stream, and a backward pass returns to it.
    torch = sys.modules.get("torch")
    stream = torch.cuda.current_stream().cuda_stream if torch else row.stream
    seconds = row.measure(call_without_gradients if tensors else call, stream)
    return [1e3 * each for each in seconds] or [math.nan]


def _summarize(times: list[float], quantiles: Sequence[float] | None, mode: str) -> Any:
    """What do_bench returns. Triton's own helper is private, and wanted a tensor before 3.3."""
    if quantiles is None:
        modes: dict[str, Callable[[list[float]], Any]] = {"all": list, "min": min, "max": max}
        return (modes.get(mode) or getattr(statistics, mode))(times)
    ordered = sorted(times)
    picked = [ordered[round(share * (len(times) - 1))] for share in quantiles]
    return picked[0] if len(picked) == 1 else picked


def _replace(testing: ModuleType, name: str, cache: str | None) -> None:
    original = getattr(testing, name)
    signature = inspect.signature(original)

    @functools.wraps(original)
    def do_bench(*args: Any, **kwargs: Any) -> Any:
        global _timed_row
        row = suite.current_row
        if _is_autotuning() or (row and row.entry not in entries):
            return original(*args, **kwargs)
        if not row:
            raise RuntimeError(f"{name} was called outside any row of a perf_report")
        if _timed_row is row:
            raise RuntimeError(f"{name} was called twice in one row; make each call a line_val")
        _timed_row = row
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        given = bound.arguments
        if cache:
            row.set_option("cache", cache)
        times = _time_call(row, given["fn"], given.get("grad_to_none") or ())
        return _summarize(times, given.get("quantiles"), given["return_mode"])

    setattr(testing, name, do_bench)


def patch(testing: ModuleType) -> None:
    """Changes the module `triton.testing`, before the script can import anything from it."""
    testing.Mark.run = _run_report
    _replace(testing, "do_bench", None)
    # A graph is there to hide the host's time, as our held stream does. It leaves the cache warm.
    _replace(testing, "do_bench_cudagraph", "warm")
    # Each process would tune again, slowly, and the two sides might choose differently by chance.
    os.environ.setdefault("TRITON_CACHE_AUTOTUNING", "1")
