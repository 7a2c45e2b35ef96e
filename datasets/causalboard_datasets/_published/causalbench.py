"""CausalBench's preprocessing and split of Replogle's screens, value for value, in one pass over the file."""

from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from causalboard import Bools, Floats, Ints, UserError
from causalboard.files.reading import reading
from causalboard_datasets._screens.annotated import Annotated, open_h5ad
from causalboard_datasets._screens.matrix import gather

NON_TARGETING, EXCLUDED = "non-targeting", "excluded"
MOST_CELLS_EXCLUDED = 100
KNOCK_DOWN_PERCENTILE = 10


def strong_perturbations(workbook: Path, sheet: str) -> set[str]:
    """The symbols of the targets that pass CausalBench's filter on the paper's summary statistics."""
    with reading(workbook):
        table = pd.read_excel(workbook, sheet, engine="calamine")
        is_strong = (
            (table["Number of DEGs (anderson-darling)"] > 50)
            & (table["percent knockdown"] <= -0.3)
            & (table["number of cells (filtered)"] > 25)
        )
        return set(table["genetic perturbation"][is_strong].str.split("_").str[1])


def preprocess(path: Path, strong: Collection[str] | None) -> dict[str, ArrayLike]:
    """`values`, `ids`, `symbols`, `labels` and `held_out`. With `strong`, weak perturbations and cells go."""
    with open_h5ad(path) as data:
        ids, symbols = _gene_names(data)
        target, target_id = _targets(data)
        rows = np.arange(len(target))
        if strong is not None:
            rows = np.flatnonzero(target.isin([*strong, NON_TARGETING]))
        first_column = {symbol: column for column, symbol in reversed(list(enumerate(symbols)))}
        own_column = target.iloc[rows].map(first_column).fillna(-1).to_numpy(np.int64)
        is_needed = np.isin(ids, _frequent(target_id.iloc[rows]))
        if strong is not None:
            is_needed[own_column[own_column >= 0]] = True
        columns, totals = np.flatnonzero(is_needed), np.zeros(len(target))
        counts = gather(data.matrix, rows, columns, lambda tile: tile.add_row_sums(totals))

    kept = np.arange(len(rows))
    if strong is not None:
        is_control = (target.iloc[rows] == NON_TARGETING).to_numpy()
        own = np.where(own_column >= 0, np.searchsorted(columns, own_column), -1)
        # CausalBench regroups the cells by target, and its split depends on their order.
        kept = np.argsort(pd.factorize(target.iloc[rows])[0], kind="stable")
        kept = kept[_is_knocked_down(counts, own, is_control)[kept]]
    kept = kept[totals[rows[kept]] >= 1]

    labels = target_id.iloc[rows[kept]]
    frequent = _frequent(labels[labels.isin([*ids, NON_TARGETING])])
    is_variable = np.isin(ids[columns], frequent)
    if NON_TARGETING not in frequent or is_variable.sum() < 2:
        raise UserError(
            f"{path.name} has too few cells: the controls and at least two measured targets each need "
            f"more than {MOST_CELLS_EXCLUDED}. Give other screens as a file, not through replogle_*."
        )
    names = labels.where(labels.isin(frequent), EXCLUDED).to_numpy().astype(str)
    return {
        "values": _normalised(counts[np.ix_(kept, is_variable)], totals[rows[kept]]),
        "ids": ids[columns[is_variable]],
        "symbols": symbols[columns[is_variable]],
        "labels": names,
        "held_out": _test_rows(names),
    }


def _gene_names(data: Annotated) -> tuple[NDArray[np.str_], NDArray[np.str_]]:
    """Ensembl ids and symbols. The original is indexed by the first, scPerturb's copy by the second."""
    if not {"gene_name", "ensembl_id"} & set(data.var):
        raise UserError("Replogle's screens have gene_name or ensembl_id in var, and this file has neither.")
    ids, symbols = (data.var.get(column, data.var.index) for column in ("ensembl_id", "gene_name"))
    return ids.to_numpy().astype(str), symbols.to_numpy().astype(str)


def _targets(data: Annotated) -> tuple[pd.Series, pd.Series]:
    """Each cell's target, by symbol and by Ensembl id."""
    if not {"gene", "gene_id"} <= set(data.obs):
        raise UserError("Replogle's screens have gene and gene_id in obs, and this file lacks one.")
    is_control = data.obs.get("perturbation", data.obs["gene"]).isin(["control", NON_TARGETING])
    symbol, ensembl = (
        data.obs[part].astype(str).mask(is_control, NON_TARGETING) for part in ("gene", "gene_id")
    )
    return symbol, ensembl


def _frequent(labels: pd.Series) -> list[str]:
    cells = labels.value_counts()
    return list(cells.index[cells > MOST_CELLS_EXCLUDED])


def _is_knocked_down(counts: Floats, own: Ints, is_control: Bools) -> Bools:
    """Whether a cell's count of its target is low among the controls'; true if it has none."""
    if not is_control.any() or not counts.size:
        return np.ones(len(counts), bool)
    thresholds = np.percentile(counts[is_control], KNOCK_DOWN_PERCENTILE, axis=0)
    return (own < 0) | (counts[np.arange(len(counts)), own] <= thresholds[own])


def _normalised(counts: Floats, totals: Floats) -> Floats:
    """In float32 and in scanpy's order of operations: rounding decides the rank test's ties."""
    values, depths = counts.astype(np.float32, copy=False), totals.astype(np.float32)
    values /= (depths / np.median(depths))[:, None]
    return np.log1p(values, out=values)


def _test_rows(labels: NDArray[np.str_]) -> Bools:
    from sklearn.model_selection import train_test_split

    _, test = train_test_split(np.arange(len(labels)), test_size=0.2, random_state=0, stratify=labels)
    return np.isin(np.arange(len(labels)), test)
