"""The process in which one fit runs, forked from its template or started afresh."""

import os
import pickle
import sys
import traceback
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NoReturn

import numpy as np

from causalboard.core.errors import NotApplicable, Unavailable, UserError
from causalboard.core.graph import Graph
from causalboard.core.results import Status
from causalboard.plugins.method import Method
from causalboard.protocol.entry import Settings, fit_once
from causalboard.protocol.regimes import Regime
from causalboard.run.adapter import Adapter
from causalboard.run.case import Case
from causalboard.run.stopwatch import Stopwatch

STARTED, ENDED = b"s", b"e"


@dataclass(frozen=True)
class Fit:
    adapter: Adapter
    settings: Settings
    case: Case
    regime: Regime
    seed: int


@dataclass(frozen=True)
class Outcome:
    status: Status
    message: str = ""
    graph: Graph | None = None
    training_rows: int = 0
    device: str = "cpu"
    fit_seconds: float | None = None
    peak_mb: float | None = None
    exceeded: float | None = None
    log: str = ""


def failure(error: BaseException) -> Outcome:
    """The outcome of an exception. Unless it is one that explains itself, its traceback goes to the log."""
    if isinstance(error, UserError):
        kinds: dict[type, Status] = {NotApplicable: "not_applicable", Unavailable: "unavailable"}
        return Outcome(kinds.get(type(error), "error"), str(error))
    status: Status = "out_of_memory" if isinstance(error, MemoryError) else "error"
    if isinstance(error, ModuleNotFoundError):
        status = "unavailable"
    return Outcome(status, f"{type(error).__name__}: {error}", log="".join(traceback.format_exception(error)))


def fit_and_exit(fit: Fit, warm: Method | None, signals: int, answer: Path) -> NoReturn:
    """Signal when the timed part starts, and when the outcome lies in `answer`."""
    me, watch, rows = os.getpid(), Stopwatch(), 0
    try:
        try:
            _volunteer_for_the_oom_killer()
            np.random.seed()  # noqa: NPY002 (or every fork would inherit one "random" stream)
            method = warm or fit.adapter.load()
            if warm is None:
                method.warm_up()
            samples = fit.regime.select(fit.case.training(), fit.case.replicate)
            rows = len(samples.values)
            os.write(signals, STARTED)
            with watch:
                graph = fit_once(method, fit.settings, samples, fit.seed, fit.case.briefing, fit.regime)
            outcome = Outcome("ok", graph=graph)
        except BaseException as error:
            outcome = failure(error)
        for stream in (sys.__stdout__, sys.__stderr__):
            with suppress(AttributeError, ValueError, OSError):
                stream.flush()  # type: ignore[union-attr]
        if os.getpid() == me:  # and not a fork of the method's own that returned here
            outcome = replace(outcome, training_rows=rows, device=_device(), fit_seconds=watch.seconds)
            answer.write_bytes(pickle.dumps(outcome))
            os.write(signals, ENDED)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def _volunteer_for_the_oom_killer() -> None:
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _device() -> str:
    return sys.modules["jax"].devices()[0].device_kind if "jax" in sys.modules else "cpu"


def main() -> None:
    signals, answer = int(sys.argv[1]), Path(sys.argv[2])
    sys.path[:], fit = pickle.loads(answer.read_bytes())
    fit_and_exit(fit, None, signals, answer)
