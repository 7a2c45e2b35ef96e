from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from causalboard import Samples
from causalboard.dags import is_acyclic
from causalboard_methods.sparse_candidate import sparse_candidate


def bic(values, dag):
    total = 2 * np.log(len(values)) * dag.sum()
    for child, is_parent in zip(values.T, dag.T, strict=True):
        design = np.column_stack([np.ones(len(values)), values[:, is_parent]])
        total += len(values) * np.log((child - design @ np.linalg.lstsq(design, child)[0]).var())
    return total


@pytest.mark.parametrize("seed", range(100, 106))
@pytest.mark.parametrize(("nodes", "edges"), [(8, 14), (14, 40)])
def test_with_every_candidate_no_single_move_improves_the_bic(linear, nodes, edges, seed):
    samples, _ = linear(nodes, edges, 300, seed)
    dag = sparse_candidate(samples, candidates=nodes - 1).matrix()
    assert is_acyclic(dag)
    reached = bic(samples.values, dag)
    for i, j in permutations(range(nodes), 2):
        moved = dag.copy()
        moved[i, j], moved[j, i] = not dag[i, j], False
        assert not is_acyclic(moved) or bic(samples.values, moved) > reached - 1e-5


def test_no_variable_has_more_parents_than_candidates(linear):
    assert sparse_candidate(linear(12, 40)[0], candidates=2).matrix().sum(axis=0).max() == 2


def test_later_rounds_find_a_parent_that_its_siblings_proxies_hid():
    rng = np.random.default_rng(0)
    strong, weak, *noise = rng.normal(size=(5, 3000))
    child = 2 * strong + 0.3 * weak + noise[0]
    values = np.column_stack([strong, weak, strong + 0.3 * noise[1], strong + 0.3 * noise[2], child])
    samples = replace(Samples.observational(values), regulators=(0, 1, 2, 3))
    assert np.flatnonzero(sparse_candidate(samples, candidates=2).matrix()[:, 4]).tolist() == [0, 1]
