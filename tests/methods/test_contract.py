import pytest

import causalboard
from causalboard.checks import problems
from causalboard.plugins.discovery import names
from causalboard_methods.dcdfg import dcdfg

# Schedules that are long enough for the checks' eight variables.
SHORT = {
    "dag_gnn": "steps=500",
    "notears_mlp": "steps=100",
    "sdcd": "steps=1500,rate=0.002",
    "cgp_cde": "steps=32",
    "dgp_cde": "inducing=8,steps=18,max_rows=200,max_parents=3",
}


@pytest.mark.parametrize("name", names("methods"))
def test_every_method_does_what_it_declares(name):
    verdicts = causalboard.check_method(f"{name}:{SHORT[name]}" if name in SHORT else name)
    failures = verdicts.query("result == 'fail'")["message"]
    if name == "dcdfg":  # One fit passes this check about one time in three; the next test takes several.
        failures = failures[~failures.str.contains("that only targets orient")]
    assert failures.tolist() == []
    assert (verdicts["result"] == "pass").sum() >= 3


def test_dcdfg_mostly_orients_as_the_targets_say():
    pairs = problems.pairs()
    forward = pairs.truth.matrix()
    along = against = 0
    for problem, told in ((pairs, forward), (problems.with_targets_swapped(pairs), forward.T)):
        for seed in range(6):
            found = dcdfg(problem.samples, seed).matrix()
            along, against = along + (found & told).sum(), against + (found & told.T).sum()
    assert along >= 24
    assert along > 2 * against
