"""`export` from every dataset and format of file, at its usual size and, where it has a size, at ten times.

Replogle's screens have a topic of their own.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from perf.interfaces import both_ways
from perf.timing import Row

PUBLISHED = ("gauss_anm", "papalexi", "sachs", "sachs_interventional", "syntren", "tapseq")
SIMULATED = {
    "er": "nodes={nodes},samples=10000",
    "scale_free": "nodes={nodes},samples=10000",
    "power_law": "nodes={nodes},samples=10000",
    "custom_graph": "edges=graph.csv,samples=10000",
    "syntren_like": "nodes={nodes},samples=10000",
    "perturbseq_sim": "genes={nodes},cells=20000",
}
USUAL_NODES, USUAL_CELLS, GENES = 100, 2000, 100


def _exported(work: str, folder: str, data: str) -> Row:
    return both_ways(work, folder, f"export {data} -o out.h5ad", data, "out.h5ad")


def _write_files(folder: Path, cells: int) -> list[Path]:
    import numpy as np

    import causalboard

    screen = causalboard.export(f"perturbseq_sim:seed=5,genes={GENES},cells={cells}")
    screen.X = screen.layers.pop("counts")
    table = screen.obs[["perturbation"]].join(screen.to_df().astype(int))
    screen.write_h5ad(folder / "screen.h5ad")
    table.to_csv(folder / "screen.csv", index=False)
    table.to_csv(folder / "screen.tsv.gz", sep="\t", index=False)
    table.to_parquet(folder / "screen.parquet", index=False)
    table.to_excel(folder / "screen.xlsx", index=False)
    names, labels = (np.array(part.tolist()) for part in (screen.var_names, table["perturbation"]))
    np.savez(folder / "screen.npz", expression_matrix=screen.X, var_names=names, interventions=labels)
    return sorted(folder.glob("screen.*"))


def rows() -> Iterator[Row]:
    import causalboard

    with tempfile.TemporaryDirectory() as folder:
        for name in PUBLISHED:
            yield _exported(f"`{name}`", folder, name)
        for factor in (1, 10):
            nodes, cells = factor * USUAL_NODES, factor * USUAL_CELLS
            causalboard.export(f"er:seed=5,nodes={nodes}", truth=Path(folder, "graph.csv"))
            for name, size in SIMULATED.items():
                data = f"{name}:seed=5,{size.format(nodes=nodes)}"
                yield _exported(f"`{data}`, {nodes:,} variables", folder, data)
            for file in _write_files(Path(folder), cells):
                yield _exported(f"`{file.name}`, {cells:,} cells × {GENES} genes", folder, file.name)
