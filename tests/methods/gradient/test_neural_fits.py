from dataclasses import replace

import numpy as np
import pytest

from causalboard import Environment, Samples, UserError
from causalboard.dags import is_acyclic
from causalboard_methods._gradient.edges import UNFINISHED
from causalboard_methods.dag_gnn import dag_gnn
from causalboard_methods.dagma import dagma
from causalboard_methods.dcdfg import dcdfg
from causalboard_methods.dcdi import dcdi
from causalboard_methods.grandag import grandag
from causalboard_methods.notears import notears
from causalboard_methods.notears_mlp import notears_mlp
from causalboard_methods.sdcd import sdcd

pytest.importorskip("jax")

SHORT = [
    (notears, {}),
    (dagma, {}),
    (notears_mlp, {"steps": 50}),
    (dag_gnn, {"steps": 200}),
    (grandag, {}),
    (dcdi, {}),
    (dcdfg, {"steps": 3000}),
    (sdcd, {"steps": 1000}),
]
CHAIN = [[0, 1], [1, 2]]


def chain(mechanism, noise=1.0, intervene=False):
    """x0 → x1 → x2. Every dataset here has this shape, so that each method compiles once."""
    values = np.random.default_rng(0).normal(size=(1200, 3))
    environment = np.arange(1200) % 4 * intervene
    for node in range(3):
        natural = mechanism(values[:, node - 1]) + noise * values[:, node] if node else values[:, node]
        values[:, node] = np.where(environment == node + 1, values[:, node] + 2, natural)
    targets = [Environment(f"x{node}", (node,)) for node in range(3 * intervene)]
    return Samples(
        values, ("x0", "x1", "x2"), environment, (Environment("control", is_control=True), *targets)
    )


@pytest.mark.parametrize(("fit", "params"), SHORT, ids=[fit.name for fit, _ in SHORT])
def test_only_regulators_are_causes_and_a_constant_column_is_set_aside(fit, params):
    values = np.column_stack([chain(lambda x: 1.5 * x).values, np.ones(1200)])
    graph = fit(replace(Samples.observational(values), regulators=(1, 3)), **params)
    assert [1, 2] in graph.directed.tolist()
    assert set(graph.directed[:, 0]) == set(graph.scored[:, 0]) == {1}
    assert "set aside as constant: x3" in graph.notes


@pytest.mark.parametrize("noise", ["additive", "heteroscedastic"])
def test_grandag_orients_a_nonlinear_chain(noise):
    graph = grandag(chain(lambda x: 2 * np.cos(1.5 * x), noise=0.3), noise=noise)
    assert (graph.directed.tolist(), graph.notes) == (CHAIN, ())


@pytest.mark.parametrize("fit", [dcdi, sdcd], ids=lambda fit: fit.name)
def test_interventions_orient_a_linear_gaussian_chain(fit):
    assert fit(chain(lambda x: 0.8 * x, noise=0.6, intervene=True)).directed.tolist() == CHAIN


def test_the_flow_orients_that_chain_too():
    """An occasional fit drops an edge, and which one depends on the processor's rounding."""
    samples = chain(lambda x: 0.8 * x, noise=0.6, intervene=True)
    found = [dcdi(samples, seed, density="flow").directed.tolist() for seed in range(5)]
    assert found.count(CHAIN) >= 3
    assert all(edge in CHAIN for edges in found for edge in edges)


@pytest.mark.parametrize("fit", [grandag, dcdi], ids=lambda fit: fit.name)
def test_running_out_of_steps_is_noted(fit):
    graph = fit(chain(lambda x: x), steps=50)
    assert UNFINISHED in graph.notes
    assert is_acyclic(graph.matrix())


@pytest.mark.parametrize("fit", [notears_mlp, dag_gnn], ids=lambda fit: fit.name)
def test_divergence_is_an_error(fit):
    with pytest.raises(UserError, match="diverged"):
        fit(Samples.observational(chain(lambda x: x).values * 1e25))
