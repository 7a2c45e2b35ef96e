"""Each command as a Python call and as a whole process, on a usual input and on ten times its rows."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from perf.interfaces import both_ways
from perf.timing import Row

USUAL_CELLS = 20_000
METHOD = "mean_difference"


def _on_a_screen(cells: int, folder: str) -> Iterator[Row]:
    def row(command: str, *arguments: object, **options: object) -> Row:
        work = f"`{command.replace(data, 'DATA')}`: {cells:,} cells × 300 genes"
        return both_ways(work, folder, command, *arguments, **options)

    data = f"perturbseq_sim:seed=5,genes=300,cells={cells},controls={cells // 10}"
    yield row(f"export {data} -o x.h5ad", data, "x.h5ad")
    yield row("export x.h5ad -o x.csv", "x.h5ad", "x.csv")
    yield row(f"fit {METHOD} x.h5ad -o e.csv", METHOD, "x.h5ad", output="e.csv")
    yield row(f"debug {METHOD} x.h5ad", METHOD, "x.h5ad")
    yield row("score e.csv --data x.h5ad", "e.csv", data="x.h5ad")
    yield row(f"run -d x.h5ad -m {METHOD} --out cli", data="x.h5ad", methods=METHOD, out="api")
    yield row(f"compare x.h5ad -m {METHOD} --out cli2", "x.h5ad", methods=METHOD, out="api2")
    yield row("report cli", "api")
    yield row("merge cli --out cli3", ["api"], "api3")
    record = str(next(Path(folder).glob("api/runs/*.zip")).relative_to(folder))
    yield row(f"log {record}", record)


def rows() -> Iterator[Row]:
    for cells in (USUAL_CELLS, 10 * USUAL_CELLS):
        with tempfile.TemporaryDirectory() as folder:
            yield from _on_a_screen(cells, folder)
    with tempfile.TemporaryDirectory() as folder:
        yield both_ways("`list datasets`", folder, "list datasets", "datasets")
        yield both_ways("`new-method`", folder, "new-method mine", "other")
        yield both_ways("`check-method`", folder, "check-method mine.py", "mine.py")
