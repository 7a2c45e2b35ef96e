"""From a request for data to its case, without loading again what has not changed."""

import json
import os
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

from causalboard.core.errors import Unavailable
from causalboard.core.results import DatasetFacts
from causalboard.files.atomic import replacing
from causalboard.files.folders import cache_folder, data_folder
from causalboard.plugins import parameters
from causalboard.protocol.knockdowns import describe_knockdowns
from causalboard.protocol.request import DataRequest
from causalboard.protocol.trial import Briefing, Trial, make_trial
from causalboard.run.case import Case, write_case
from causalboard.run.digests import digest, files_named
from causalboard.run.fingerprint import fingerprint, harness_digest
from causalboard.run.privacy import without_paths

KEPT_DAYS = 14
_MOST_DRAWN_EDGES = 2000


@dataclass(frozen=True)
class Prepared:
    case: Case | None
    """None when the data are unavailable."""
    facts: DatasetFacts


@cache
def scoring_digest() -> str:
    """All that a score depends on, besides the graph and the case."""
    sources = harness_digest("metrics/**/*.py", "dags/**/*.py", "core/graph.py", "run/case.py", "run/job.py")
    return digest(sources, version("gadjid"))


def cases_folder() -> Path:
    return cache_folder().resolve() / "cases"


def recipe(request: DataRequest) -> str:
    """A digest of all that goes into a built-in dataset. Any other is recalled only for the same request."""
    module = request.loader.load.__module__
    if not module.startswith("causalboard_datasets.") or not isinstance(request.source, Path | None):
        return request.token
    settings = request.params | vars(request.common) | {"replicate": None}
    if not all(isinstance(value, str | int | float | os.PathLike | None) for value in settings.values()):
        return request.token
    published = sorted(data_folder().iterdir()) if data_folder().is_dir() else []
    inputs = [*files_named([request.source, *settings.values()]), *filter(Path.exists, published)]
    states = [(str(p), s.st_size, s.st_mtime_ns, s.st_ctime_ns) for p in inputs for s in [p.stat()]]
    sources = fingerprint([module, f"causalboard_datasets.{request.loader.name}"]).digest
    protocol = harness_digest("core/*.py", "protocol/*.py", "run/preparation.py")
    return digest(request.loader.name, settings, states, sources, protocol, scoring_digest())


def recall(known_recipe: str, replicate: int) -> Prepared | None:
    index = _index(known_recipe, replicate)
    try:
        stored = json.loads(index.read_text())
        briefing = stored["case"].pop("briefing")
        folder = cases_folder() / stored["case"].pop("folder")
        case = Case(
            folder, briefing=Briefing(**briefing | {"tested": tuple(briefing["tested"])}), **stored["case"]
        )
        for used in (index, folder):
            os.utime(used)
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return Prepared(case, stored["facts"]) if case.is_whole else None


def prepare(request: DataRequest, known_recipe: str, replicate: int) -> Prepared:
    from threadpoolctl import threadpool_limits

    # One thread, so that simulated data do not depend, in their last bits, on the number of cores.
    with threadpool_limits(1):
        try:
            trial = make_trial(request.load(replicate, split=True))
        except Unavailable as reason:
            return Prepared(None, _facts(request) | {"unavailable": without_paths(str(reason))})
        case = write_case(trial, replicate, cases_folder(), scoring_digest())
        facts = _measured(request, trial)
    os.utime(case.folder)
    with replacing(_index(known_recipe, replicate)) as index:
        index.write_text(json.dumps({"case": asdict(case) | {"folder": case.folder.name}, "facts": facts}))
    return Prepared(case, facts)


def prune_cases() -> None:
    """Delete cases that no run has used lately. Preparing one again refits nothing."""
    oldest = time.time() - KEPT_DAYS * 86400
    for entry in cases_folder().glob("*"):
        with suppress(OSError):
            if entry.stat().st_mtime < oldest:
                shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def _index(known_recipe: str, replicate: int) -> Path:
    return cases_folder() / f"{known_recipe}-{replicate}.json"


def _facts(request: DataRequest) -> DatasetFacts:
    loader = request.loader
    return {
        "name": loader.name,
        "params": parameters.portable(request.params),
        "summary": parameters.summary(loader.load),
        "citation": loader.citation,
        "licence": loader.licence,
        "unavailable": None,
        "units": "",
        "nodes": [],
        "rows": 0,
        "held_out_rows": 0,
        "has_truth": False,
        "has_interventions": False,
        "replicates_are": "independent",
        "true_edges": [],
        "sortability": {},
        "notes": [],
    }


def _measured(request: DataRequest, trial: Trial) -> DatasetFacts:
    from causalboard.metrics.sortability import sortability

    dataset, training, truth = trial.dataset, trial.training, trial.dataset.truth
    facts = _facts(request) | {
        "citation": dataset.citation,
        "licence": dataset.licence,
        "units": dataset.units,
        "nodes": list(training.names),
        "rows": len(dataset.samples.values),
        "held_out_rows": len(dataset.samples.values) - len(training.values),
        "has_truth": truth is not None,
        "has_interventions": bool(trial.briefing.tested),
        "notes": [without_paths(note) for note in trial.notes],
    }
    if request.source is not None:
        facts["notes"] += describe_knockdowns(trial)
    if not request.loader.is_family:
        facts["replicates_are"] = "resplit" if request.loader.resplits and trial.held_out else "reseeded"
    if truth is not None:
        facts["sortability"] = sortability(training.values[training.is_control], truth)
        facts["true_edges"] = truth.arcs.tolist() if len(truth) <= _MOST_DRAWN_EDGES else []
    return facts
