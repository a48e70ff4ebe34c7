"""The classes of `cuda.bench`: a benchmark, and what its function is given for one row."""

from __future__ import annotations

import functools
import numbers
from collections.abc import Callable, Iterable
from typing import Any, Protocol, SupportsFloat, SupportsInt

from warpmark import suite
from warpmark.suite import Axis, AxisKind

Value = int | float | str

# Sampling options that a script gives as shares, and the command line as percentages.
_SHARES = ("throttle-threshold", "max-noise")


class NVBenchRuntimeError(RuntimeError):
    pass


class StreamProvider(Protocol):
    def __cuda_stream__(self) -> tuple[int, int]: ...


class CudaStream:
    def __init__(self, address: int) -> None:
        self._address = address

    def addressof(self) -> int:
        return self._address

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self._address


class Launch:
    def __init__(self, stream: CudaStream) -> None:
        self._stream = stream

    def get_stream(self) -> CudaStream:
        return self._stream


class Timer:
    def __init__(self, row: suite.Row) -> None:
        self._row: suite.Row | None = row

    def _live_row(self) -> suite.Row:
        if not self._row:
            raise RuntimeError("a Timer can be used only within the call that it was given to")
        return self._row

    def start(self) -> None:
        self._live_row().start_timer()

    def stop(self) -> None:
        self._live_row().stop_timer()


class Benchmark:
    """Each setter gives the benchmark back. Times are seconds."""

    def __init__(self, function: Callable[[State], object]) -> None:
        name = getattr(function, "__name__", None) or repr(function)
        self.entry = suite.Entry(name, [], lambda row: function(State(self, row)))
        self.options: dict[str, Value] = {}

    def _add_axis(self, name: str, kind: AxisKind, values: Iterable[Value]) -> Benchmark:
        if any(axis.name == name for axis in self.entry.axes):
            raise NVBenchRuntimeError(f"{self.entry.name} has two axes named '{name}'")
        self.entry.axes.append(Axis(name, kind, [str(value) for value in values]))
        return self

    def _set(self, option: str, value: Value) -> Benchmark:
        self.options[option] = value
        return self

    def add_int64_axis(self, name: str, values: Iterable[SupportsInt]) -> Benchmark:
        return self._add_axis(name, AxisKind.INT, map(int, values))

    def add_int64_power_of_two_axis(self, name: str, values: Iterable[SupportsInt]) -> Benchmark:
        return self._add_axis(name, AxisKind.POW2, (1 << int(exponent) for exponent in values))

    def add_float64_axis(self, name: str, values: Iterable[SupportsFloat]) -> Benchmark:
        return self._add_axis(name, AxisKind.FLOAT, map(float, values))

    def add_string_axis(self, name: str, values: Iterable[str]) -> Benchmark:
        if isinstance(values, str):
            raise TypeError(f"the axis '{name}' needs a list of strings, not one string")
        return self._add_axis(name, AxisKind.STRING, values)

    def get_name(self) -> str:
        return self.entry.name

    def set_name(self, name: str) -> Benchmark:
        self.entry.name = name
        return self

    def set_is_cpu_only(self, is_cpu_only: bool = True) -> Benchmark:
        self.entry.on_host = bool(is_cpu_only)
        return self

    def set_run_once(self, run_once: bool = True) -> Benchmark:
        return self._set("profile", bool(run_once))

    def set_skip_time(self, duration_seconds: SupportsFloat) -> Benchmark:
        return self._set("skip-time", float(duration_seconds))

    def set_timeout(self, duration_seconds: SupportsFloat) -> Benchmark:
        return self._set("timeout", float(duration_seconds))

    def set_min_samples(self, count: SupportsInt) -> Benchmark:
        return self._set("min-samples", int(count))

    def set_batch_target_time(self, duration_seconds: SupportsFloat) -> Benchmark:
        return self._set("batch-target-time", float(duration_seconds))

    def set_throttle_threshold(self, threshold: SupportsFloat) -> Benchmark:
        return self._set("throttle-threshold", float(threshold))

    def set_throttle_recovery_delay(self, delay_seconds: SupportsFloat) -> Benchmark:
        return self._set("throttle-recovery-delay", float(delay_seconds))

    def set_cold_warmup_runs(self, count: SupportsInt) -> Benchmark:
        return self._set("cold-warmup-runs", int(count))

    def set_cold_max_warmup_walltime(self, duration_seconds: SupportsFloat) -> Benchmark:
        return self._set("cold-max-warmup-walltime", float(duration_seconds))

    def set_stopping_criterion(self, criterion: str) -> Benchmark:
        return self._set("stopping-criterion", criterion)

    def set_criterion_param_int64(self, name: str, value: SupportsInt) -> Benchmark:
        return self._set(name, int(value))

    def set_criterion_param_float64(self, name: str, value: SupportsFloat) -> Benchmark:
        return self._set(name, float(value))

    def set_criterion_param_string(self, name: str, value: str) -> Benchmark:
        return self._set(name, value)


def _row_setting(
    option: str, default: Value
) -> tuple[Callable[[State], Any], Callable[[State, Any], None]]:
    """The getter and setter of a setting."""

    def get(state: State) -> Any:
        given = state._row.options.get(option)
        if given is None or option in state._options:
            return {**state._benchmark.options, **state._options}.get(option, default)
        return float(given) / 100 if option in _SHARES else type(default)(given)

    def set_(state: State, value: Any) -> None:
        state._options[option] = type(default)(value)

    return get, set_


class State:
    def __init__(self, benchmark: Benchmark, row: suite.Row) -> None:
        types = {AxisKind.FLOAT: float, AxisKind.STRING: str}
        self._values: dict[str, Value] = {
            axis.name: types.get(axis.kind, int)(row.values[axis.name]) for axis in row.entry.axes
        }
        self._benchmark = benchmark
        self._row = row
        self._options: dict[str, Value] = {}
        self._stream = CudaStream(row.stream)
        self._stream_owner: StreamProvider | None = None
        self._elements = self._bytes = 0

    get_min_samples, set_min_samples = _row_setting("min-samples", 10)
    get_timeout, set_timeout = _row_setting("timeout", 15.0)
    get_run_once, set_run_once = _row_setting("profile", False)
    get_throttle_threshold, set_throttle_threshold = _row_setting("throttle-threshold", 0.75)
    get_batch_target_time, set_batch_target_time = _row_setting("batch-target-time", 0.001)
    get_cold_warmup_runs, set_cold_warmup_runs = _row_setting("cold-warmup-runs", 1)
    get_cold_max_warmup_walltime, set_cold_max_warmup_walltime = _row_setting(
        "cold-max-warmup-walltime", -1.0
    )
    get_disable_blocking_kernel, set_disable_blocking_kernel = _row_setting(
        "disable-blocking-kernel", False
    )
    get_blocking_kernel_timeout, set_blocking_kernel_timeout = _row_setting(
        "blocking-kernel-timeout", 30.0
    )
    get_stopping_criterion = _row_setting("stopping-criterion", "precision")[0]

    def _value(self, name: str, kind: type) -> Any:
        if not isinstance(self._values.get(name), kind):
            raise NVBenchRuntimeError(
                f"there is no {kind.__name__} axis '{name}'; the row is {self._values}"
            )
        return self._values[name]

    def get_int64(self, name: str) -> int:
        return int(self._value(name, int))

    def get_float64(self, name: str) -> float:
        return float(self._value(name, float))

    def get_string(self, name: str) -> str:
        return str(self._value(name, str))

    def get_int64_or_default(self, name: str, default_value: SupportsInt) -> int:
        return self.get_int64(name) if name in self._values else int(default_value)

    def get_float64_or_default(self, name: str, default_value: SupportsFloat) -> float:
        return self.get_float64(name) if name in self._values else float(default_value)

    def get_string_or_default(self, name: str, default_value: str) -> str:
        return self.get_string(name) if name in self._values else default_value

    def get_axis_values(self) -> dict[str, Value]:
        return dict(self._values)

    def get_axis_values_as_string(self, color: bool = False) -> str:
        words = [f"Device={self._row.device}"] if self.has_device() else []
        for axis in self._row.entry.axes:
            value = self._values[axis.name]
            if axis.kind == AxisKind.POW2 and int(value).bit_count() == 1:
                value = f"2^{int(value).bit_length() - 1}"
            words.append(f"{axis.name}={value}")
        return " ".join(words)

    def get_short_description(self) -> str:
        return f"{self._benchmark.get_name()} [{self.get_axis_values_as_string()}]"

    def get_benchmark(self) -> Benchmark:
        return self._benchmark

    def has_device(self) -> bool:
        return self._row.device is not None

    def has_printers(self) -> bool:
        return True

    def get_device(self) -> int | None:
        return self._row.device

    def get_stream(self) -> CudaStream:
        return self._stream

    def set_stream(self, stream_provider: StreamProvider) -> None:
        version, address = stream_provider.__cuda_stream__()
        if version != 0:
            raise ValueError(f"version {version} of the __cuda_stream__ protocol is unknown")
        self._stream, self._stream_owner = CudaStream(address), stream_provider

    def get_element_count(self) -> int:
        return self._elements

    def set_element_count(self, count: SupportsInt) -> None:
        self._elements = int(count)

    def add_element_count(self, count: SupportsInt, column_name: str | None = None) -> None:
        self._elements += int(count)
        if column_name:
            self._row.add_column(f"nv/element_count/{column_name}", column_name, int(count))

    def _add_bytes(self, tag: str, count: int, column_name: str) -> None:
        self._bytes += count
        if column_name:
            self._row.add_column(f"{tag}/{column_name}", column_name, count, "bytes")

    def add_global_memory_reads(self, nbytes: SupportsInt, column_name: str = "") -> None:
        self._add_bytes("nv/gmem/reads", int(nbytes), column_name)

    def add_global_memory_writes(self, nbytes: SupportsInt, column_name: str = "") -> None:
        self._add_bytes("nv/gmem/writes", int(nbytes), column_name)

    def add_summary(self, name: str, value: SupportsFloat | str) -> None:
        if not isinstance(value, str):
            value = int(value) if isinstance(value, numbers.Integral) else float(value)
        self._row.add_column(f"nv/python/{name}", name, value)

    def skip(self, reason: str) -> None:
        self._row.skip(reason)

    def is_skipped(self) -> bool:
        return self._row.skip_reason is not None

    def get_skip_reason(self) -> str:
        return self._row.skip_reason or ""

    def _send_options(self) -> None:
        """The command line overrides a benchmark's setters, and a state's override both."""
        for name, value in {**self._benchmark.options, **self._options}.items():
            if value is not False:
                scaled = 100 * float(value) if name in _SHARES else value
                text = "1" if value is True else str(scaled)
                self._row.set_option(name, text, overrides=name in self._options)

    def exec(
        self,
        fn: Callable[..., object],
        /,
        *,
        batched: bool | None = None,
        sync: bool = False,
        timer: bool = False,
    ) -> None:
        """Times `fn(launch)`; or with `timer`, what `fn(launch, timer)` starts and stops it for."""
        if batched and timer:
            raise ValueError("a call with its own timer cannot be batched")
        if self.is_skipped():
            return
        self._send_options()
        flags = (
            (suite.CALL_SYNCHRONIZES if sync else 0)
            | (suite.CALL_OWN_TIMER if timer else 0)
            | (0 if batched or batched is None else suite.CALL_NO_BATCH)
        )
        own_timer = Timer(self._row)
        call = functools.partial(fn, Launch(self._stream), *([own_timer] if timer else []))
        try:
            self._row.measure(call, self._stream.addressof(), flags, self._elements, self._bytes)
        finally:
            own_timer._row = None
