"""The time of a fit alone."""

import sys
import time
from types import TracebackType
from typing import Self


class Stopwatch:
    """Wall-clock time in a `with` block, less JAX's compilation.

    JAX compiles for each shape of data, so no `prepare` can do that beforehand, and it would be charged to
    whichever replicate came first.
    """

    def __init__(self) -> None:
        self.seconds: float | None = None
        self._compiling: list[tuple[float, float]] = []

    def __enter__(self) -> Self:
        self._jax = sys.modules.get("jax")
        if self._jax:
            self._jax.monitoring.register_event_time_span_listener(self._heard)
        self._start = time.perf_counter()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.seconds = max(0.0, time.perf_counter() - self._start - covered(self._compiling))
        if self._jax:
            self._jax.monitoring.unregister_event_time_span_listener(self._heard)

    def _heard(self, event: str, start: float, end: float, **details: str | int) -> None:
        if event.startswith("/jax/core/compile/"):
            self._compiling.append((start, end))


def covered(spans: list[tuple[float, float]]) -> float:
    """The length of the spans' union: tracing one function traces those that it calls."""
    total, reached = 0.0, -float("inf")
    for start, end in sorted(spans):
        total += max(0.0, end - max(start, reached))
        reached = max(reached, end)
    return total
