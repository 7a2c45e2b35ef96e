"""The runner: it prepares cases, finds what the store lacks, and has that done."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain

from causalboard.protocol.request import DataRequest
from causalboard.run.executors.local import run_locally
from causalboard.run.job import Job, run_job
from causalboard.run.plan import Block, Slot, job_for
from causalboard.run.preparation import Prepared, prepare, recall, recipe
from causalboard.run.progress import tracked
from causalboard.run.record import Limits
from causalboard.run.schedule import History, longest_first, worker_count
from causalboard.run.store import Store


@dataclass(frozen=True)
class Pending:
    """Jobs still to do, each as the slots that it fills."""

    to_fit: list[list[Slot]]
    to_score: list[list[Slot]]
    stored: int


@dataclass(frozen=True)
class Runner:
    store: Store
    limits: Limits
    workers: int | None = None
    scheduler: str | None = None
    history: History = field(default_factory=History)
    prepared: dict[tuple[DataRequest, int], Prepared] = field(default_factory=dict)

    def prepare(self, blocks: Iterable[Block]) -> None:
        """Fill `prepared` for these blocks. Bad data stop the run here, before anything is fitted."""
        for block in blocks:
            request = block.request
            missing = [r for r in block.replicates if (request, r) not in self.prepared]
            if not missing:
                continue
            known = recipe(request)
            self.prepared.update({(request, r): found for r in missing if (found := recall(known, r))})
            missing = [r for r in missing if (request, r) not in self.prepared]
            for replicate in tracked(missing, len(missing), "Preparing data") if missing else ():
                prepared = self.prepared[request, replicate] = prepare(request, known, replicate)
                if prepared.case is None:  # the other replicates would fail alike, and as slowly
                    self.prepared.update({(request, r): prepared for r in block.replicates})
                    break

    def pending(self, slots: Iterable[Slot]) -> Pending:
        by_key = defaultdict(list)
        for slot in slots:
            if slot.key:
                by_key[slot.key].append(slot)
        to_fit, to_score = [], []
        for key, sharing in by_key.items():
            record = self.store.record(key)
            if record is None or not record.is_final(self.limits):
                to_fit.append(sharing)
                continue
            self.history.add(sharing[0].dataset, sharing[0].entrant.label, record.fit_seconds, record.peak_mb)
            if record.status == "ok" and any(slot.scoring not in record.scorecards for slot in sharing):
                to_score.append(sharing)
        return Pending(
            longest_first(to_fit, self.history), to_score, len(by_key) - len(to_fit) - len(to_score)
        )

    def complete(self, pending: Pending) -> None:
        jobs = [*pending.to_fit, *pending.to_score]
        if not jobs:
            return
        workers = worker_count([self.history.memory_mb(slots[0]) for slots in jobs], self.workers)
        calls = chain(self._calls(pending.to_fit, refit=True), self._calls(pending.to_score, refit=False))
        if self.scheduler:
            from causalboard.run.executors.cluster import run_on_cluster

            finished = run_on_cluster(calls, self.scheduler, workers)
        else:
            finished = run_locally(run_job, calls, workers)
        with closing(finished):
            for (job, *_), record in tracked(finished, len(jobs), "Running jobs"):
                self.store.write(job.blank.key, record)

    def _calls(
        self, jobs: Sequence[list[Slot]], *, refit: bool
    ) -> Iterator[tuple[Job, Limits, bytes | None]]:
        for slots in jobs:
            yield job_for(slots), self.limits, None if refit else self.store.read(slots[0].key)
