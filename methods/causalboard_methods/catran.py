import numpy as np

from causalboard import Graph, Positive, PositiveCount, Samples, method
from causalboard_methods._gradient import ON_JAX, load_engine
from causalboard_methods._regression.ranking import by_name


@method(
    **ON_JAX,
    output="skeleton",
    uses_interventions=True,
    orients=False,
    order_invariant=True,
    prepare=lambda: load_engine("scipy.special", "causalboard_methods._catran.objective"),
    citation="Bakulin, CausalBench Challenge 2023",
    implementation="causalboard",
    departures=("edges left undirected", "fewer, smaller batches"),
)
def catran(samples: Samples, seed: int, k: int, steps: PositiveCount = 600, rate: Positive = 4e-4) -> Graph:
    """Catran: joins the genes that attend most to each other in a network that restores shuffled values.

    Its attention is symmetric, so edges have no direction; the original directs them by the order of names.
    """
    from scipy.special import softmax

    from causalboard_methods._catran.network import initial
    from causalboard_methods._catran.objective import LION, Groups, loss
    from causalboard_methods._gradient.edges import allowed_edges
    from causalboard_methods._gradient.training import Learner

    usable, _ = by_name(samples)
    names, learner = usable.samples.names, Learner(loss, LION)
    state = learner.start(initial(len(names), np.random.default_rng(seed)), None, seed)
    state, _ = learner.train(state, Groups.of(usable.samples), steps, rate)
    embedding = np.asarray(state.params["embedding"], np.float64)
    attention = softmax(embedding @ embedding.T, axis=1)
    strength, allowed = np.maximum(attention, attention.T), allowed_edges(usable.samples)
    best = Graph.from_scores(names, np.where(np.triu(allowed | allowed.T), strength, np.nan), k, seed=seed)
    # An edge between a regulator and a gene that is none can only point one way.
    edges = best.matrix() | best.matrix().T
    scores = np.where(allowed, strength, np.nan)
    return usable.restore(Graph.from_matrix(names, edges & allowed, "pdag", scores=scores))
