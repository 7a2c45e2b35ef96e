"""Loading a user's screen, at a usual size and at ten times its cells."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from perf.timing import Row, timed

POOL_CELLS, TARGETS = 1000, 50


def _screen(cells: int, genes: int) -> anndata.AnnData:
    random = np.random.default_rng(0)
    pool = sparse.csr_matrix(
        random.poisson(random.lognormal(-3, 1.5, genes), (POOL_CELLS, genes)), dtype="f4"
    )
    names = [f"GENE{n}" for n in range(genes)]
    labels = pd.Categorical(random.choice(["control"] * 5 + names[:TARGETS], cells))
    obs = pd.DataFrame({"perturbation": labels}, index=np.arange(cells).astype(str))
    return anndata.AnnData(pool[random.integers(POOL_CELLS, size=cells)], obs, pd.DataFrame(index=names))


def load(path: str) -> Callable[[], tuple[int, ...]]:
    import scanpy  # noqa: F401 (imports are not timed)

    from causalboard.protocol.split import held_out_rows
    from causalboard_datasets.file import file

    return lambda: file(source=path, hold_out=partial(held_out_rows, replicate=0)).samples.values.shape


def rows(cells: int = 16_000) -> Iterator[Row]:
    from causalboard.files.delimited import write_csv

    def write_table(data: anndata.AnnData, path: Path) -> None:
        write_csv(data.obs.join(data.to_df().astype(np.int32)), path)

    for suffix, genes, write in ((".h5ad", 10_000, anndata.AnnData.write_h5ad), (".csv", 300, write_table)):
        with tempfile.TemporaryDirectory() as folder:
            path, runs = Path(folder, f"screen{suffix}"), []
            for size in (cells, 10 * cells):
                write(_screen(size, genes), path)
                runs.append(timed(load, str(path)))
        usual, large = runs
        yield Row(
            f"Load {suffix}, {10 * cells:,} cells × {genes:,} genes, keeping {large.result[1]:,}",
            large,
            "linear in cells",
            remark=f"against a tenth of the cells: {large.seconds / usual.seconds:.1f}× the time, "
            f"{large.peak_mb / usual.peak_mb:.1f}× the memory",
        )
