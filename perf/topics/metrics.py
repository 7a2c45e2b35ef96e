"""Each metric alone, with nothing shared, and `score` with all of them: on 200 variables and on 2,000."""

import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from perf.interfaces import both_ways
from perf.timing import Row, Timing, timed

SCREEN = "er:seed=5,nodes={nodes},edges_per_node=2,intervened=0.1,samples_per_target=20"
PREDICTIONS = {"pc": "a graph that needs repair", "mean_difference": "a ranking of the testable pairs"}


def each_metric(data: str, method: str) -> Callable[[], Any]:
    import causalboard
    from causalboard.metrics.catalogue import all_metrics
    from causalboard.metrics.effects import effect_table
    from causalboard.protocol.request import request_data
    from causalboard.protocol.trial import make_trial

    trial, graph = make_trial(request_data(data).load(split=False)), causalboard.fit(method, data)
    truth, effects = trial.dataset.truth, effect_table(trial.training)

    def seconds(metric: Any) -> float:
        # Metrics share work by the identity of their arguments, so each gets copies.
        offered = {
            "graph": replace(graph),
            "truth": replace(truth),
            "references": {"known": replace(truth)},
            "effects": replace(effects),
            "k": trial.briefing.k,
            "seen": trial.briefing.tested[::2],
        }
        start = time.perf_counter()
        metric.function(**{name: offered[name] for name in metric.requires})
        return time.perf_counter() - start

    return lambda: {key: min(seconds(metric), seconds(metric)) for key, metric in all_metrics().items()}


def rows() -> Iterator[Row]:
    import causalboard

    for nodes in (200, 2000):
        data = SCREEN.format(nodes=nodes)
        for method, described in PREDICTIONS.items():
            work = f"{described}, {nodes:,} nodes"
            for key, seconds in timed(each_metric, data, method).result.items():
                yield Row(f"`{key}`: {work}", Timing(seconds, 0), "")
            with tempfile.TemporaryDirectory() as folder:
                causalboard.fit(method, data, output=Path(folder, "e.csv"), all_scores=True)
                yield both_ways(f"`score`: {work}", folder, f"score e.csv -d {data}", "e.csv", data=data)
