"""Edge lists: `source,target`, and optionally `score` and `type`."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from causalboard.core.arrays import Floats, Ints
from causalboard.core.errors import UserError, did_you_mean, some
from causalboard.core.graph import Graph
from causalboard.files.delimited import write_csv
from causalboard.files.genes import GeneIndex
from causalboard.files.tables import Table, read_table, tidy

_ENDS = (
    ("source", "target"),
    ("from", "to"),
    ("cause", "effect"),
    ("parent", "child"),
    ("regulator", "target"),
    ("tf", "target"),
    ("gene1", "gene2"),
    ("node1", "node2"),
)
_WEIGHTS = ("importance", "confidence", "weight", "edgeweight")
_KINDS = ("directed", "undirected", "none")
_CAUSALBENCH = ("", "0", "1")


def read_edges(
    source: str | Path | pd.DataFrame, nodes: Sequence[str] | None = None
) -> tuple[Graph, tuple[str, ...]]:
    """The graph, and sentences on what was dropped.

    With `nodes`, a name that is none of them in any letter case is an error. Without, the nodes are the
    names that occur, sorted.
    """
    table = read_table(source, is_header=lambda row: _ends(row) is not None, is_text=_may_hold_names)
    if _ends(table.header) is None and len(table.header) == 2 and set(table.header) <= set(nodes or ()):
        table = table.with_header_as_row(_ENDS[0])
    names, pairs, name_notes = _pairs(table, nodes)
    scores, score_notes = _scores(table)
    kinds = _kinds(table)
    directed, undirected = (pairs[kinds == _KINDS.index(kind)] for kind in ("directed", "undirected"))
    has_score = ~np.isnan(scores)
    both_ways = has_score & (kinds == _KINDS.index("undirected"))
    scored = np.concatenate([pairs[has_score], pairs[both_ways, ::-1]])
    graph = Graph(names, directed, undirected, scored, np.concatenate([scores[has_score], scores[both_ways]]))

    is_loop = pairs[:, 0] == pairs[:, 1]
    others = pairs[~is_loop & (kinds == _KINDS.index("none"))]
    distinct = len(graph) + len(np.setdiff1d(others @ (len(names), 1), graph.arcs @ (len(names), 1)))
    dropped = {"self-loop": int(is_loop.sum()), "duplicate": int((~is_loop).sum()) - distinct}
    counted = [f"{count:,} {what}{'s' * (count > 1)}" for what, count in dropped.items() if count]
    notes = (f"Dropped {' and '.join(counted)} from {Path(table.origin).name}.",) if counted else ()
    return graph, table.notes + name_notes + score_notes + notes


def write_edges(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a table such as `Graph.to_frame` gives, whole or not at all."""
    if "score" in frame:
        largest = np.finfo(np.float64).max
        frame = frame.assign(score=frame["score"].astype(np.float64).clip(-largest, largest))
    write_csv(frame, path)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _may_hold_names(name: str) -> bool:
    return _key(name) not in ("", "score", *_WEIGHTS)


def _ends(header: Sequence[str]) -> tuple[int, int] | None:
    """The columns of the cause and the effect."""
    keys = tuple(map(_key, header))
    for cause, effect in _ENDS:
        if cause in keys and effect in keys:
            return keys.index(cause), keys.index(effect)
    return (1, 2) if keys == _CAUSALBENCH else None


def _column(table: Table, *names: str) -> int | None:
    keys = list(map(_key, table.header))
    if twice := [name for name in names if keys.count(name) > 1]:
        raise UserError(f"{table.origin} has more than one column {twice[0]!r}. Keep one.")
    return next((keys.index(name) for name in names if name in keys), None)


def _pairs(table: Table, nodes: Sequence[str] | None) -> tuple[tuple[str, ...], Ints, tuple[str, ...]]:
    """The nodes, each row's two positions in them, and notes on spelling."""
    ends = _ends(table.header)
    if ends is None:
        if not table.header and table.frame.empty:  # CausalBench writes an empty network as ""
            return tuple(nodes or ()), np.empty((0, 2), np.int64), ()
        raise UserError(
            f"{table.origin} needs a header with the columns source and target, and a row per edge. "
            f"Its first row: {some(table.header)}."
        )
    for column in ends:
        _column(table, _key(table.header[column]))
    cells = [table.names(column) for column in ends]
    for column, end in zip(ends, cells, strict=True):
        table.refuse(end == "", column, "Every row needs a source and a target.")
    occurring = sorted({name for end in cells for name in end.categories})
    names = tuple(occurring if nodes is None else nodes)
    spellings = GeneIndex.of(names, [list(map(tidy, names))])
    position = {name: node for name in occurring if (node := spellings.find(name)) is not None}
    if unknown := [name for name in occurring if name not in position]:
        raise UserError(
            f"{table.origin} names variables that the data lack: {some(unknown)}."
            + (did_you_mean(unknown[0], names) or f" The data have {some(names)}.")
        )
    positions = [np.array([position[name] for name in end.categories], np.int64)[end.codes] for end in cells]
    respelt = [
        f"{name} as {names[n]}" for name, n in position.items() if name not in (names[n], tidy(names[n]))
    ]
    alike = [name for name in occurring if nodes is None and spellings.loose.get(name.casefold(), 0) is None]
    found = {"Read the names": respelt, "Kept apart, though they differ only in letter case:": alike}
    notes = tuple(f"{start} {some(listed, 4)}." for start, listed in found.items() if listed)
    return names, np.column_stack(positions), notes


def _scores(table: Table) -> tuple[Floats, tuple[str, ...]]:
    column = _column(table, "score", *_WEIGHTS)
    if column is None:
        known = {_key(table.header[n]) for n in _ends(table.header) or ()} | {"", "type"}
        unused = [name for name in table.header if _key(name) not in known]
        notes = [f"No column is called score, so the edges are tied. Not used: {some(unused)}."] * bool(
            unused
        )
        return np.full(len(table.frame), np.nan), tuple(notes)
    scores, is_text = table.parse(column)
    table.refuse(is_text | np.isinf(scores), column, "A score is a finite number, such as 1234.5, or empty.")
    notes = []
    if _key(table.header[column]) != "score":
        # A regression weight is signed, and a strong repressor is as sure as a strong activator.
        scores = np.abs(scores)
        notes.append(f"The score is the absolute value of the column {table.header[column]!r}.")
    if 0 < (unscored := int(np.isnan(scores).sum())) < len(scores):
        notes.append(f"Rows without a score, which rank after the others: {unscored:,}.")
    return scores, tuple(notes)


def _kinds(table: Table) -> Ints:
    """Per row, a position in `_KINDS`."""
    column = _column(table, "type")
    if column is None:
        return np.zeros(len(table.frame), np.int64)
    cells = table.names(column)
    words = [_key(cell) if cell else "directed" for cell in cells.categories]
    kinds = np.array([_KINDS.index(word) if word in _KINDS else -1 for word in words], np.int64)[cells.codes]
    table.refuse(
        kinds < 0, column, "The type is directed, undirected or none; rename a column of other types."
    )
    return kinds
