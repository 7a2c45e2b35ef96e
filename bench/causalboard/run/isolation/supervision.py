"""Watching one fit: its time, its memory and its output."""

import os
import pickle
import select
import signal
import sys
import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

import psutil

from causalboard.plugins.method import Method
from causalboard.run.isolation import processes
from causalboard.run.isolation.fitting import ENDED, STARTED, Fit, Outcome, fit_and_exit
from causalboard.run.record import Limits

WARM_UP_SECONDS = 600.0
"""For imports and compilation, which the fit's own limit does not cover."""

_TICK = 0.05
_LOG_HEAD, _LOG_TAIL = 16_000, 48_000


@dataclass(frozen=True)
class Origin:
    """How a fit's process starts: as a fork of this one, or as a new interpreter."""

    forks: bool
    warm: Method | None = None
    """The method, if this process has already prepared it."""


@dataclass
class _Log:
    """The start and the end of an output of any length."""

    kept: bytearray = field(default_factory=bytearray)
    dropped: int = 0

    def drain(self, pipe: int) -> bool:
        """Take what is there, and say whether there was anything."""
        try:
            chunk = os.read(pipe, 1 << 16)
        except BlockingIOError:
            return False
        self.kept += chunk
        if (excess := len(self.kept) - _LOG_HEAD - _LOG_TAIL) > 0:
            del self.kept[_LOG_HEAD : _LOG_HEAD + excess]
            self.dropped += excess
        return bool(chunk)

    def __str__(self) -> str:
        gap = f"\n[{self.dropped:,} bytes left out]\n".encode() if self.dropped else b""
        return (self.kept[:_LOG_HEAD] + gap + self.kept[_LOG_HEAD:]).decode(errors="replace")


def supervise(
    fit: Fit, origin: Origin, limits: Limits, answer: Path, spared: Collection[psutil.Process]
) -> Outcome:
    """Run the fit in a child, and end all that it started."""
    (output, output_end), (signals, signals_end) = pipes = os.pipe(), os.pipe()
    os.set_blocking(output, False)
    log = _Log()
    try:
        child = _launch(fit, origin, answer, output_end, signals_end)
        verdict, sampled_mb = _watch(child, output, signals, log, limits, spared)
        os.kill(child, signal.SIGKILL)
        _, exit_status, usage = os.wait4(child, 0)
        processes.end_descendants(spared)
        while log.drain(output):
            pass
    finally:
        for end in (*pipes[0], *pipes[1]):
            os.close(end)
    peak_mb = max(sampled_mb, usage.ru_maxrss / (1024 if sys.platform == "linux" else processes.MB))
    if peak_mb > limits.memory_mb:
        message = f"It used more than the limit of {limits.memory_mb:,.0f} MB."
        outcome = Outcome("out_of_memory", message, exceeded=limits.memory_mb)
    elif verdict == "answered":
        outcome = pickle.loads(answer.read_bytes())
    elif verdict == "timeout":
        message = f"It did not finish in {limits.timeout:g} s."
        outcome = Outcome("timeout", message, fit_seconds=limits.timeout, exceeded=limits.timeout)
    elif verdict == "stuck":
        outcome = Outcome("error", f"Its imports and `prepare` did not finish in {WARM_UP_SECONDS:g} s.")
    else:
        code = os.waitstatus_to_exitcode(exit_status)
        # Nothing here sent that signal, and the kernel sends it when memory runs out.
        outcome = Outcome(
            "out_of_memory" if code == -signal.SIGKILL else "error", f"It {processes.describe_exit(code)}."
        )
    return replace(outcome, peak_mb=peak_mb, log=f"{log}{outcome.log}")


def _launch(fit: Fit, origin: Origin, answer: Path, output: int, signals: int) -> int:
    if not origin.forks:
        answer.write_bytes(pickle.dumps((sys.path, fit)))
        child = processes.start(
            fit_and_exit.__module__, signals, answer, stdout=output, stderr=output, pass_fds=[signals]
        )
        child.returncode = 0  # it is reaped by `supervise`, which needs its resource usage
        return child.pid
    if (pid := os.fork()) == 0:
        os.dup2(output, 1)
        os.dup2(output, 2)
        fit_and_exit(fit, origin.warm, signals, answer)
    return pid


def _watch(
    child: int, output: int, signals: int, log: _Log, limits: Limits, spared: Collection[psutil.Process]
) -> tuple[str, float]:
    """Wait until there is a verdict. Return it with the most memory seen."""
    process, peak_mb, next_look = psutil.Process(child), 0.0, time.monotonic() + _TICK
    overdue, deadline = "stuck", time.monotonic() + WARM_UP_SECONDS
    while True:
        ready, _, _ = select.select([output, signals], [], [], _TICK)
        if output in ready:
            log.drain(output)
        if signals in ready:
            if ENDED in (said := os.read(signals, 16)):
                return "answered", peak_mb
            if STARTED in said:
                overdue, deadline = "timeout", time.monotonic() + limits.timeout
        if (now := time.monotonic()) > deadline:
            return overdue, peak_mb
        if now >= next_look:
            if process.status() == psutil.STATUS_ZOMBIE and not select.select([signals], [], [], 0)[0]:
                return "died", peak_mb
            peak_mb = max(peak_mb, processes.memory_mb(processes.descendants(spared)))
            if peak_mb > limits.memory_mb:
                return "memory", peak_mb
            # Looking takes time from the fit on a busy machine: spend at most a fiftieth on it.
            next_look = now + min(max(_TICK, 50 * (time.monotonic() - now)), 1.0)
