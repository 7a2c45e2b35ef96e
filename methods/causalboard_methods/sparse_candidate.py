import numpy as np

from causalboard import Graph, Positive, PositiveCount, Samples, method, rehearse
from causalboard_methods._columns import usable_columns


@method(
    family="score",
    output="dag",
    prepare=lambda: rehearse(sparse_candidate),
    citation="Friedman, Nachman and Pe'er 1999, UAI",
    implementation="causalboard",
    departures=("Gaussian BIC; plateau walk for the tabu list",),
)
def sparse_candidate(
    samples: Samples, seed: int, candidates: PositiveCount = 10, penalty: Positive = 2.0
) -> Graph:
    """Sparse candidate: picks a few candidate parents per variable, climbs among them, and repeats.

    The candidates are the current parents and the variables that would most improve on them. It ends when a
    round gains nothing. A parent costs `penalty` · log n.
    """
    from causalboard_methods._climbing.gains import best_candidates
    from causalboard_methods._climbing.steps import climb
    from causalboard_methods._gaussian.scored import ranked

    usable = usable_columns(samples)
    rows, size = usable.samples.values.shape
    rng, regulators = np.random.default_rng(seed), np.flatnonzero(usable.samples.may_cause)
    most, correlation = min(candidates, size, rows - 3), usable.correlation
    dag, table, has_new_parents = np.zeros((size, size), bool), np.full((size, most), -1), np.ones(size, bool)
    while True:
        for child in np.flatnonzero(has_new_parents).tolist():
            table[child] = best_candidates(
                correlation, child, np.flatnonzero(dag[:, child]), regulators, most
            )
        was_parent = (table >= 0) & dag[table, np.arange(size)[:, None]]
        is_parent = was_parent.copy()
        if not climb(correlation, table, is_parent, penalty * np.log(rows) / rows, rng):
            return usable.restore(ranked(usable, dag))
        has_new_parents = (is_parent != was_parent).any(axis=1)
        dag[:] = False
        dag[table[is_parent], np.nonzero(is_parent)[0]] = True
