"""`fit` and `debug`: one fit, in this process."""

import logging
import os
from pathlib import Path
from typing import Any

from causalboard.commands.outputs import check_writable
from causalboard.core.errors import Unavailable, UserError
from causalboard.core.graph import Graph
from causalboard.protocol.entry import MethodLike, fit_once, request_method
from causalboard.protocol.regimes import Regime
from causalboard.protocol.request import DataRequest, request_data
from causalboard.protocol.split import seed_for
from causalboard.protocol.trial import make_trial
from causalboard.run.stopwatch import Stopwatch

_log = logging.getLogger("causalboard")


def fit(
    method: MethodLike,
    data: Any,
    *,
    seed: int = 0,
    output: str | os.PathLike[str] | None = None,
    all_scores: bool = False,
    target_col: str | None = None,
    control: str | None = None,
    scale: str | None = None,
) -> Graph:
    """Fit a method with nothing held out. An observational method gets the control rows."""
    request = request_data(data, target_col=target_col, control=control, scale=scale)
    return timed_fit(method, request, seed, output=output, all_scores=all_scores)[0]


def debug(method: MethodLike, data: Any, *, regime: str = "interventional") -> Graph:
    """Repeat one job of a run, on the same rows and seed, where a debugger can reach it."""
    request = request_data(data)
    return timed_fit(method, request, seed_for("fit", request.common.replicate or 0), Regime.parse(regime))[0]


def timed_fit(
    given: MethodLike,
    request: DataRequest,
    seed: int,
    split_for: Regime | None = None,
    *,
    output: str | os.PathLike[str] | None = None,
    all_scores: bool = False,
) -> tuple[Graph, float | None]:
    """The graph, and the seconds of the fit alone."""
    method, settings = request_method(given)
    if method.unavailable:
        raise Unavailable(method.unavailable)
    if seed < 0:
        raise UserError(f"--seed is {seed}, but must not be negative.")
    if output is not None:
        check_writable(Path(output))
    trial = make_trial(request.load(split=split_for is not None))
    regime = settings.regime_for(method, split_for or Regime("interventional"))
    samples, briefing = regime.select(trial.training, request.common.replicate or 0), trial.briefing
    for note in trial.notes:
        _log.info(note)
    if len(samples.values) < len(trial.training.values) and not method.uses_interventions:
        _log.info(f"{method.name} is observational: it gets the {len(samples.values):,} control rows.")
    del trial
    method.warm_up()
    with Stopwatch() as watch:
        graph = fit_once(method, settings, samples, seed, briefing, regime)
    for note in graph.notes:
        _log.info(f"{method.name}: {note}")
    if output is not None:
        from causalboard.files.edges import write_edges

        write_edges(graph.to_frame(all_scores=all_scores), Path(output))
    return graph, watch.seconds
