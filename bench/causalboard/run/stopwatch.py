"""The time of a fit alone."""

import sys
import time
from functools import cache
from types import TracebackType
from typing import Self


class Stopwatch:
    """Wall-clock time in a `with` block, less JAX's compilation.

    JAX compiles for each shape of data, so no `prepare` can do that beforehand, and it would be charged to
    whichever replicate came first.
    """

    seconds: float | None = None

    def __enter__(self) -> Self:
        self._compilations = _compilations() if sys.modules.get("jax") else []
        self._compilations.clear()
        self._start = time.perf_counter()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.seconds = max(0.0, time.perf_counter() - self._start - covered(self._compilations))


@cache
def _compilations() -> list[tuple[float, float]]:
    """A list to which JAX adds the start and end of each. One listener stays: JAX 0.7 cannot remove any."""
    spans: list[tuple[float, float]] = []

    def heard(event: str, start: float, end: float, **details: str | int) -> None:
        if event.startswith("/jax/core/compile/"):
            spans.append((start, end))

    sys.modules["jax"].monitoring.register_event_time_span_listener(heard)
    return spans


def covered(spans: list[tuple[float, float]]) -> float:
    """The length of the spans' union: tracing one function traces those that it calls."""
    total, reached = 0.0, -float("inf")
    for start, end in sorted(spans):
        total += max(0.0, end - max(start, reached))
        reached = max(reached, end)
    return total
