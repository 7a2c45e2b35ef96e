"""Names and numbers as a reader sees them."""

import math
from collections.abc import Sequence

import numpy as np

from causalboard.core.arrays import Floats
from causalboard.report.statistics.board import EXCESS, OMISSION, shares

MISSING = "–"
STATUSES = {
    "timeout": "timed out",
    "out_of_memory": "out of memory",
    "error": "failed",
    "not_applicable": "not applicable",
    "unavailable": "unavailable",
    "": "not run",
}
_TITLES = {
    "shd": "SHD",
    "shd_cpdag": "CPDAG SHD",
    "sid": "SID",
    "sid_low": "Least SID",
    "sid_high": "Greatest SID",
    "parent_aid": "Parent AID",
    "ancestor_aid": "Ancestor AID",
    "f1": "F1",
    "skeleton_f1": "Skeleton F1",
    "reference_f1": "Reference F1",
    "auprc": "AUPRC",
    "auroc": "AUROC",
    "effect_auroc": "Effect AUROC",
    "false_omission_rate": "FOR",
    "wasserstein_at_k": "Wasserstein@k",
    "excess_wasserstein": "Excess W",
    EXCESS: "Excess W@k",
    OMISSION: "FOR@k",
    f"{EXCESS}_seen": "Excess W@k, seen",
    f"{EXCESS}_unseen": "Excess W@k, unseen",
    f"{OMISSION}_seen": "FOR@k, seen",
    f"{OMISSION}_unseen": "FOR@k, unseen",
    "fit_seconds": "Time (s)",
    "peak_mb": "Memory (MB)",
}


def title_of(key: str) -> str:
    return _TITLES.get(key, key.replace("_", " ").capitalize())


def regime_title(regime: str) -> str:
    kind, targets, rows = shares(regime)
    title = f"{100 * targets:g}% of targets" if kind == "partial" else kind.capitalize()
    if rows is None:
        return f"{title}, equal rows"
    return title if rows == 1 else f"{title}, {100 * rows:g}% of rows"


def decimals_for(values: Floats) -> int:
    """Enough to show a fiftieth of a column's range, and tenths unless most values reach 100."""
    values = values[np.isfinite(values)]
    if (values % 1 == 0).all():
        return 0
    size = float(np.abs(values).max())
    span = max(float(np.ptp(values)) or size, size / 200)
    return min(max(math.ceil(-math.log10(span / 50)), int(np.median(np.abs(values)) < 100)), 8)


def number(value: float, decimals: int, signed: bool = False) -> str:
    if math.isnan(value):
        return MISSING
    return f"{value:{'+' * signed}z,.{decimals}f}".replace("-", "−")


def cost(value: float) -> str:
    """Time or memory, to two significant digits."""
    if value < 0.001:
        return "<0.001"
    return number(value, 0 if math.isnan(value) or value >= 10 else min(1 - math.floor(math.log10(value)), 3))


def p_value(p: float) -> str:
    return "<0.001" if p < 0.001 else number(p, 3)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(names: Sequence[str], most: int = 4) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def shortened(text: str, most: int) -> str:
    """On one line, keeping the end, which is where the points of a sweep differ."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return text if len(text) <= most else f"{text[: most // 2]}…{text[most // 2 + 1 - most :]}"
