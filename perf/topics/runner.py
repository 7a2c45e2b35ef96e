"""What the runner itself costs: start-up, overhead per job, recognising finished work, and scaling."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from perf.interfaces import as_command
from perf.timing import Row, Timing, timed

TRIVIAL = "def fit(samples, seed, variant: int = 0):\n    return [samples.names[:2]]\n"
BUSY = "def fit(samples, seed):\n    sum(i * i for i in range(40_000_000))\n    return []\n"


def command(*arguments: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return Timing(median(as_command(folder, *arguments) for _ in range(7)), 0)


def suite(
    folder: str, source: str, variants: int, replicates: int, options: dict[str, Any]
) -> Callable[[], Any]:
    """With the two baselines, (variants + 2) × replicates jobs. The report's pages are timed elsewhere."""
    import causalboard.commands.run as command

    command.write_report = lambda *_: None
    adapter = Path(folder, "adapter.py")
    adapter.write_text(source)
    methods = [f"{adapter}:variant={n}" if n else adapter for n in range(variants)]
    out = Path(folder, f"{len(source)}-{variants}-{options.get('jobs', 2)}")
    return lambda: len(command.run(data="er", methods=methods, replicates=replicates, out=out, **options))


def rows() -> Iterator[Row]:
    yield Row("`causalboard --help`", command("--help"), "< 0.5 s", remark="median of 7")
    yield Row("`causalboard list methods`", command("list", "methods"), "< 0.5 s", remark="median of 7")
    with tempfile.TemporaryDirectory() as folder:
        timed(suite, folder, TRIVIAL, 1, 20, {"jobs": 2})  # prepares the data, and compiles the metrics
        few = timed(suite, folder, TRIVIAL, 48, 20, {"jobs": 1})
        yield Row(
            "a trivial job, with scoring, on one worker",
            few.times(1 / few.result),
            "≤ 50 ms",
            remark=f"mean of {few.result:,}",
        )

        few = timed(suite, folder, TRIVIAL, 48, 20, {"jobs": 2})
        many = timed(suite, folder, TRIVIAL, 498, 20, {"jobs": 2})
        remark = f"{few.peak_mb:.0f} MB for {few.result:,} jobs"
        yield Row(
            f"the runner's own process, {many.result:,} trivial jobs", many, "flat memory", remark=remark
        )
        recognised = timed(suite, folder, TRIVIAL, 498, 20, {"jobs": 2, "dry_run": True})
        yield Row(
            f"recognising {many.result:,} finished jobs",
            recognised,
            "< 5 s",
            remark=f"{recognised.result} to do",
        )

        one, two = (timed(suite, folder, BUSY, 1, 20, {"jobs": jobs}) for jobs in (1, 2))
        yield Row("20 CPU-bound jobs on two workers", two, "≥ 1.8×", "one worker", one)
