import numpy as np

from causalboard import Graph, NonNegative, NotApplicable, Positive, PositiveCount, Samples, method
from causalboard_methods._gradient import ON_JAX, load_engine
from causalboard_methods._regression.ranking import by_name


@method(
    **ON_JAX,
    uses_interventions=True,
    order_invariant=True,
    prepare=lambda: load_engine("causalboard_methods._root_causes"),
    citation="Misiakos, Wendler and Püschel, CausalBench Challenge 2023",
    implementation="causalboard",
    departures=(
        "negative weights count",
        "no self-loops",
        "no filter on lowly expressed genes",
        "random batches of at most 1,024 rows",
    ),
)
def sparserc(
    samples: Samples,
    seed: int,
    threshold: NonNegative = 0.035,
    max_steps: PositiveCount = 15_000,
    rate: Positive = 1e-3,
) -> Graph:
    """SparseRC: the linear effects with the least absolute residuals, under a fixed penalty on cycles.

    Edges are the weights above `threshold` in size, and may form cycles. Rows are left out unless their
    targets are all known and measured.
    """
    from causalboard_methods._gradient.edges import allowed_edges
    from causalboard_methods._root_causes import fit_effects

    is_known = [
        e.is_control or (bool(e.targets) and not e.has_unmeasured_target) for e in samples.environments
    ]
    if not (rows := np.array(is_known)[samples.environment]).any():
        raise NotApplicable("sparserc needs control rows, or rows whose targets are all measured.")
    usable, _ = by_name(samples.take(rows))
    samples, allowed = usable.samples, allowed_edges(usable.samples)
    weights, has_converged = fit_effects(samples.values, samples.intervened, allowed, seed, max_steps, rate)
    graph = Graph.from_matrix(
        samples.names, abs(weights) > threshold, scores=np.where(allowed, abs(weights), np.nan)
    )
    return usable.restore(graph if has_converged else graph.noted(f"stopped at {max_steps:,} steps"))
