"""Timing one piece of work in a fresh, single-threaded process."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
PEER_PYTHON = ROOT / ".venv-peers" / "bin" / "python"
THREADS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
    "NPROC",
)
SINGLE_THREADED = dict.fromkeys(THREADS, "1")


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float
    result: Any = None
    cpu_seconds: float = 0.0

    def times(self, factor: float) -> "Timing":
        """The timing of a share of the work, extrapolated to all of it."""
        return replace(self, seconds=self.seconds * factor, cpu_seconds=self.cpu_seconds * factor)


@dataclass(frozen=True)
class Row:
    """A line of the table that `make perf` prints."""

    work: str
    ours: Timing
    target: str
    peer_name: str = ""
    peer: Timing | None = None
    remark: str = ""


def timed(
    setup: Callable[..., Callable[[], Any]], *args: Any, peer: bool = False, repeats: int = 1
) -> Timing:
    """Call `setup(*args)` in a new process and time the function that it returns, best of `repeats`.

    Arguments and the result travel as JSON. `peer` uses the peers' environment, which lacks causalboard:
    a module that is timed there imports it inside functions only.
    """
    with tempfile.NamedTemporaryFile("r") as answer:
        request = json.dumps([setup.__module__, setup.__name__, args, repeats, answer.name])
        done = subprocess.run(
            [PEER_PYTHON if peer else sys.executable, "-m", "perf.timing", request],
            cwd=ROOT,
            env=os.environ | SINGLE_THREADED,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{setup.__name__} failed:\n{done.stderr[-3000:]}")
        return Timing(**json.load(answer))


def _peak_mb() -> float:
    # On Linux `ru_maxrss` starts from the parent's peak, which `VmHWM` does not.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def _measure(module: str, name: str, args: list[Any], repeats: int, answer: str) -> None:
    work = getattr(import_module(module), name)(*args)
    laps = []
    for _ in range(repeats):
        start, cpu_start = time.perf_counter(), time.process_time()
        result = work()
        laps.append((time.perf_counter() - start, time.process_time() - cpu_start))
    seconds, cpu_seconds = min(laps)
    Path(answer).write_text(json.dumps(vars(Timing(seconds, _peak_mb(), result, cpu_seconds))))


if __name__ == "__main__":
    _measure(*json.loads(sys.argv[1]))
