from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import causalboard
from causalboard.protocol.request import request_data

QUICK = {"methods": ["mean_difference", "pc"], "jobs": 1}


def planted():
    """Knocking down g0 lowers g5 and g6 and raises g7; g1 and g2 do nothing."""
    rng = np.random.default_rng(0)
    label = np.repeat(["control", "g0", "g1", "g2"], 300)
    values = pd.DataFrame(rng.normal(size=(1200, 21)), columns=[f"g{i}" for i in range(21)])
    values.loc[label == "g0", ["g0", "g5", "g6", "g7"]] += [-2, -1.5, -1, 1]
    return values.assign(perturbation=label)


def test_the_network_holds_the_planted_effects_with_their_evidence(tmp_path):
    found = causalboard.compare(planted(), out=tmp_path, **QUICK)
    assert (found.best, found.beats_chance) == ("mean_difference", True)
    assert "total effects" in found.verdict
    network = pd.read_csv(tmp_path / "network.csv").sort_values("target")
    assert network[["source", "target", "sign"]].values.tolist() == [
        ["g0", "g5", -1],
        ["g0", "g6", -1],
        ["g0", "g7", 1],
    ]
    assert network["effect_size"].tolist() == pytest.approx([-1.5, -1, 1], abs=0.25)
    assert (network[["held_out_support", "stability"]] == 1).all(axis=None)
    assert set(nx.read_graphml(tmp_path / "network.graphml").edges) == {
        ("g0", "g5"),
        ("g0", "g6"),
        ("g0", "g7"),
    }
    assert causalboard.score(tmp_path / "network.csv", data=planted())["effect_precision"] == 1


def test_a_method_that_fails_is_named_and_never_wins(tmp_path):
    def broken(samples):
        raise ValueError

    found = causalboard.compare(planted(), methods=[broken], out=tmp_path, splits=2, jobs=1)
    assert (found.best, found.network) == (None, None)
    assert "did not finish every split: broken" in found.verdict


def test_a_split_is_loaded_once_per_call(tmp_path):
    loads = []

    def screen():
        loads.append(1)
        return request_data(planted()).load(split=False)

    for calls in (1, 2):
        causalboard.compare(lambda: replace(screen(), held_out=None), out=tmp_path, splits=2, **QUICK)
        assert len(loads) == 2 * calls


def test_data_with_nothing_to_test_are_refused(tmp_path):
    with pytest.raises(causalboard.UserError, match="--target-col"):
        causalboard.compare(planted().drop(columns="perturbation"), out=tmp_path)


def test_the_interferon_regulators_are_the_hubs_of_papalexi(published, cli, tmp_path):
    causalboard.export("papalexi", tmp_path / "papalexi.h5ad", scale="none")
    done = cli("compare", "papalexi.h5ad", "-m", "mean_difference", "-m", "pc")
    assert "1,923 controls" in done.stderr
    assert "Knock-down strength" in done.stderr
    hubs = pd.read_csv(tmp_path / "results/papalexi/network.csv")["source"].value_counts()
    assert set(hubs.index[:3]) == {"IFNGR2", "JAK2", "STAT1"}


def test_with_shuffled_labels_nothing_beats_chance(published, tmp_path):
    screen = causalboard.export("papalexi", scale="none")
    screen.obs["perturbation"] = np.random.default_rng(1).permutation(screen.obs["perturbation"])
    assert "No method beats chance" in causalboard.compare(screen, out=tmp_path, **QUICK).verdict
