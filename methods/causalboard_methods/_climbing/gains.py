"""What one more parent, or one fewer, is worth to a variable's Gaussian BIC."""

import numpy as np
from numba import njit

from causalboard import Floats, Ints
from causalboard_methods._gaussian.partial import residual_variance


@njit(cache=True)
def toggle_gains(correlation: Floats, child: int, parents: Ints, others: Ints, cost: float) -> Floats:
    """The fall in BIC per row from adding each of `others` to the parents, or removing it if it is one."""
    # Each set is scored in sorted order, so that gains are differences of one function and a climb must end.
    parents = np.sort(parents)
    before = residual_variance(correlation, child, parents)
    gains = np.full(len(others), -np.inf)
    for at, other in enumerate(others):
        if other >= 0 and other != child:
            below, above = (
                parents[: np.searchsorted(parents, other)],
                parents[np.searchsorted(parents, other + 1) :],
            )
            is_new = len(below) + len(above) == len(parents)
            toggled = np.concatenate((below, np.full(int(is_new), other), above))
            after = residual_variance(correlation, child, toggled)
            gains[at] = np.log(before / after) - (cost if is_new else -cost)
    return gains


def best_candidates(correlation: Floats, child: int, parents: Ints, regulators: Ints, most: int) -> Ints:
    """The child's parents, then the regulators that would add most to them, padded with -1."""
    gains = toggle_gains(correlation, child, parents, regulators, 0.0)
    gains[np.isin(regulators, parents)] = np.inf
    best = np.argsort(-gains, kind="stable")[:most]
    best = best[gains[best] > -np.inf]
    return np.pad(regulators[best], (0, most - len(best)), constant_values=-1)
