"""Made-up screens in the layouts of Replogle's files, written block by block."""

from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd

BLOCK_CELLS = 2000


def _target_names(targets: int) -> tuple[list[str], list[str]]:
    """Symbols and ids: every other gene from the first, then one that is not measured, then the controls."""
    numbers = [*range(0, 2 * (targets - 1), 2), 10**6]
    return [f"GENE{n}" for n in numbers] + ["non-targeting"], [f"ENSG{n:011}" for n in numbers] + [
        "non-targeting"
    ]


def _write_old_frame(group: h5py.Group, index: str, names: list[str], columns: dict[str, np.ndarray]) -> None:
    """A data frame as anndata 0.7 wrote it."""
    group.attrs.update({"_index": index, "column-order": list(columns)})
    group.attrs.update({"encoding-type": "dataframe", "encoding-version": "0.1.0"})
    group.create_dataset(index, data=names, dtype=h5py.string_dtype())
    for name, cells in columns.items():
        column = pd.Categorical(cells)
        levels = group.create_dataset(
            f"__categories/{name}", data=list(column.categories), dtype=h5py.string_dtype()
        )
        levels.attrs["ordered"] = False
        group.create_dataset(name, data=column.codes).attrs["categories"] = levels.ref


def write_original(path: Path, *, cells: int, genes: int, targets: int) -> None:
    """Dense float32 counts with uneven groups, partial knock-downs, an empty cell and a repeated symbol."""
    random = np.random.default_rng(0)
    shares = np.append(random.gamma(4, 1, targets), 0.3 * targets + 6)
    target = random.choice(targets + 1, cells, p=shares / shares.sum())
    symbols, ids = map(np.array, _target_names(targets))
    gene_names = np.array([f"GENE{n}" for n in range(genes - 1)] + ["GENE0"])
    # Drawing every count would take longer than the work that is timed, so blocks shuffle one pool.
    pool = random.poisson(random.gamma(2, 2, genes) * random.lognormal(0, 0.3, (BLOCK_CELLS, 1))).astype("f4")
    with h5py.File(path, "w") as file:
        obs = {"gene": symbols[target], "gene_id": ids[target]}
        _write_old_frame(file.create_group("obs"), "cell_barcode", [f"cell{n}" for n in range(cells)], obs)
        var = {"gene_name": gene_names}
        _write_old_frame(file.create_group("var"), "gene_id", [f"ENSG{n:011}" for n in range(genes)], var)
        counts = file.create_dataset("X", (cells, genes), np.float32)
        for start in range(0, cells, BLOCK_CELLS):
            own = target[start : start + BLOCK_CELLS]
            block = pool[random.integers(BLOCK_CELLS, size=len(own))]
            rows = np.flatnonzero(own < targets - 1)
            block[rows, 2 * own[rows]] = random.binomial(block[rows, 2 * own[rows]].astype(int), 0.1)
            counts[start : start + len(own)] = block
        counts[int(np.argmax(target == targets))] = 0


def write_scperturb(original: Path, path: Path) -> None:
    data = anndata.read_h5ad(original)
    data.obs["perturbation"] = data.obs["gene"].astype(str).replace("non-targeting", "control")
    data.var = pd.DataFrame({"ensembl_id": list(data.var_names)}, index=list(data.var["gene_name"]))
    data.var_names_make_unique()
    data.write_h5ad(path, compression="gzip")


def write_summary(path: Path, *, targets: int, sheet: str = "TabB_K562_day6_summary_stat") -> None:
    """Three targets in eight each miss one of the filter's thresholds by the least amount."""
    symbols, ids = _target_names(targets)
    kind = np.arange(targets) % 8
    table = {
        "genetic perturbation": [f"{n}_{symbols[n]}_P1P2_{ids[n]}" for n in range(targets)],
        "Number of DEGs (anderson-darling)": np.where(kind == 5, 50, 51),
        "percent knockdown": np.where(kind == 6, -0.29, -0.3),
        "number of cells (filtered)": np.where(kind == 7, 25, 26),
    }
    pd.DataFrame(table).to_excel(path, sheet_name=sheet, index=False)
