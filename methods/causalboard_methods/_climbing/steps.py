"""Steepest ascent of the Gaussian BIC among a few candidate parents per variable.

A graph is a table of `candidates`, a row per child and -1 where there is none, and a mask `is_parent` on it.
A slot `(child, at)` is one entry of that table. A move changes what two variables stand to gain and nothing
else, so the offers wait in one heap, and only those of the two are renewed.
"""

import heapq

import numpy as np
from numba import njit

from causalboard import Bools, Floats, Ints
from causalboard_methods._climbing.gains import toggle_gains

LEAST_GAIN = 1e-9
PLATEAU_MOVES_PER_VARIABLE = 5


@njit(cache=True)
def climb(
    correlation: Floats, candidates: Ints, is_parent: Bools, cost: float, rng: np.random.Generator
) -> bool:
    """Add, remove or reverse the best edge in `is_parent` until none gains; return whether any did.

    Equivalent DAGs have one score, and the way up often leads through several. So on a plateau it reverses
    edges at random, as long as that costs nothing, before it gives up.
    """
    size, most = candidates.shape
    gains, opposite = np.empty((size, most)), _opposite_slots(candidates)
    edition = np.zeros((size, most), np.int64)
    offers = [(0.0, 0.0, 0.0, 0, 0, 0, 0) for _ in range(0)]  # numba types a list by an example
    # An offer that would close a cycle waits at each node of that cycle, until one of them changes.
    waiting = [[(0, 0, 0) for _ in range(0)] for _ in range(size)]
    changed, height, highest, idle, clock = list(range(size)), 0.0, 0.0, 0, 0.0
    while idle < PLATEAU_MOVES_PER_VARIABLE * size:
        slots = [(0, 0) for _ in range(0)]
        for node in changed:
            row = candidates[node]
            gains[node] = toggle_gains(correlation, node, row[is_parent[node]], row, cost)
            slots += [(node, at) for at in range(most)]
            slots += [(row[at], back) for at, back in enumerate(opposite[node]) if back >= 0]
            slots += [(child, at) for child, at, seen in waiting[node] if seen == edition[child, at]]
            waiting[node].clear()
        for child, at in slots:
            edition[child, at] += 1
            for gain, back in _moves(candidates, is_parent, gains, child, at, opposite[child, at]):
                # Exponential waits have no memory, so old and new offers are equally likely to win a tie.
                level, turn = -np.rint(gain / LEAST_GAIN), clock + rng.exponential()
                heapq.heappush(offers, (level, turn, gain, child, at, back, edition[child, at]))
        while True:
            if not offers:
                return highest > 0
            level, turn, gain, child, at, back, seen = heapq.heappop(offers)
            if seen == edition[child, at]:
                cycle = _try_move(candidates, is_parent, child, at, back)
                if not len(cycle):
                    break
                for node in cycle:
                    waiting[node].append((child, at, seen))
        changed, clock = [child, candidates[child, at]], clock if level else turn
        height, idle = height + gain, idle + 1
        if height > highest + LEAST_GAIN:
            highest, idle = height, 0
    return highest > 0


@njit(cache=True)
def _opposite_slots(candidates: Ints) -> Ints:
    """Where each child stands among its candidate's own candidates, or -1."""
    opposite = np.full(candidates.shape, -1)
    for (child, at), parent in np.ndenumerate(candidates):
        for back in range(candidates.shape[1] if parent >= 0 else 0):
            if candidates[parent, back] == child:
                opposite[child, at] = back
    return opposite


@njit(cache=True)
def _moves(
    candidates: Ints, is_parent: Bools, gains: Floats, child: int, at: int, back: int
) -> list[tuple[float, int]]:
    """(gain, -1) if toggling the slot's edge gains, and (gain, `back`) if reversing it loses nothing."""
    moves, gain, parent = [], gains[child, at], candidates[child, at]
    if gain > LEAST_GAIN and not (back >= 0 and is_parent[parent, back]):
        moves.append((gain, -1))
    if is_parent[child, at] and back >= 0 and gain + gains[parent, back] > -LEAST_GAIN:
        moves.append((gain + gains[parent, back], back))
    return moves


@njit(cache=True)
def _try_move(candidates: Ints, is_parent: Bools, child: int, at: int, back: int) -> Ints:
    """Toggle an edge, or with `back` reverse it. If that would close a cycle, return its nodes instead."""
    parent, was_edge = candidates[child, at], is_parent[child, at]
    is_parent[child, at] = False
    if was_edge and back < 0:
        return np.empty(0, np.int64)
    tail, head, slot = (child, parent, back) if was_edge else (parent, child, at)
    cycle = _path(candidates, is_parent, head, tail)
    if len(cycle):
        is_parent[child, at] = was_edge
    else:
        is_parent[head, slot] = True
    return cycle


@njit(cache=True)
def _path(candidates: Ints, is_parent: Bools, start: int, end: int) -> Ints:
    """The nodes of a shortest directed path, or none."""
    following, queue = np.full(len(candidates), -1), [end]
    for node in queue:
        for at, parent in enumerate(candidates[node]):
            if is_parent[node, at] and following[parent] < 0:
                following[parent] = node
                queue.append(parent)
        if following[start] >= 0:
            path = [start]
            while path[-1] != end:
                path.append(following[path[-1]])
            return np.array(path)
    return np.empty(0, np.int64)
