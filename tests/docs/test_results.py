"""The committed results. `quick` is left out, since the README has users add their own rows to it."""

from pathlib import Path

import pytest

import causalboard
from causalboard.protocol.request import request_data
from causalboard.run.entrants import Roster
from causalboard.run.suite import read_suite

RESULTS = Path(__file__).parents[2] / "results"


@pytest.mark.parametrize(
    "suite", ["grandag", "reduced_pc", "bayesian", "single_cell", "robustness", "scaling"]
)
def test_the_results_hold_all_that_their_suite_asks_for_and_no_error(suite):
    results, roster = causalboard.read_results(RESULTS / suite), Roster()
    scores = results.scores.assign(label=[run["label"] for run in results.details["runs"]])
    asked = {
        (request_data(data).label, entrant.label, replicate)
        for group in read_suite(suite).groups
        for data in group.datasets
        for method in group.methods
        for entrant in roster.entrants(method)
        for replicate in range(group.replicates)
    }
    assert asked <= set(zip(scores["dataset"], scores["label"], scores["replicate"], strict=True))
    assert set(scores["status"]) <= {"ok", "timeout", "not_applicable"}
