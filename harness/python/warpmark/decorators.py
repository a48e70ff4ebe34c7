"""`@axis.X` and `@option.X`: a Benchmark's setters, kept on a function until it is registered."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from warpmark.state import Benchmark

Function = TypeVar("Function", bound=Callable[..., Any])

_SETTERS = "_warpmark_setters"
_registered: list[Callable[..., Any]] = []


class Decorators:
    """Offers each setter whose name fits the pattern, by its whole name or the part for {}."""

    def __init__(self, pattern: str, **short_names: str) -> None:
        self._pattern = pattern
        self._short_names = short_names

    def __getattr__(self, name: str) -> Callable[..., Callable[[Function], Function]]:
        prefix, suffix = self._pattern.split("{}")
        part = self._short_names.get(name, name).removeprefix(prefix).removesuffix(suffix)
        setter = getattr(Benchmark, self._pattern.format(part))

        def with_arguments(*args: Any, **kwargs: Any) -> Callable[[Function], Function]:
            def decorate(function: Function) -> Function:
                if function in _registered:
                    raise RuntimeError(f"@{name} must stand below @register()")
                # Decorators run from the bottom up, and take effect from the top down.
                vars(function).setdefault(_SETTERS, []).insert(0, (setter, args, kwargs))
                return function

            return decorate

        return with_arguments


axis = Decorators("add_{}_axis", power_of_two="int64_power_of_two")
option = Decorators("set_{}")


def benchmark_of(function: Callable[..., Any]) -> Benchmark:
    benchmark = Benchmark(function)
    for setter, args, kwargs in getattr(function, _SETTERS, []):
        setter(benchmark, *args, **kwargs)
    _registered.append(function)
    return benchmark
