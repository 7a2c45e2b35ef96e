import errno
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import causalboard
from causalboard.run.store import Store

TIMINGS = ["fit_seconds", "peak_mb"]


def start(*arguments):
    command = [sys.executable, "-m", "causalboard", "run", *map(str, arguments)]
    return subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell's background job ignores SIGINT, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def wait_until(condition, process):
    while not condition() and process.poll() is None:
        time.sleep(0.01)


def test_a_second_run_refits_nothing(run, counting):
    path, fits = counting("once")
    first = run(path, data="er:nodes=5,intervened=1", replicates=2)
    assert fits() == 2  # one fit serves the three regimes
    pd.testing.assert_frame_equal(run(path, data="er:nodes=5,intervened=1", replicates=2), first)
    assert fits() == 2
    assert run(path, data="er:nodes=5,intervened=1", replicates=3, dry_run=True)["replicate"].unique() == [2]
    assert fits() == 2


def test_errors_are_retried_and_timeouts_only_under_a_higher_limit(run, counting):
    (failing, failures), (slow, attempts) = counting("failing", "1 / 0"), counting("slow", "while True: pass")
    for timeout, expected in [(0.5, (1, 1)), (0.5, (2, 1)), (0.3, (3, 1)), (0.7, (4, 2))]:
        run(failing, slow, timeout=timeout)
        assert (failures(), attempts()) == expected


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b"", lambda b: b[:99] + b"?!" + b[101:]]
)
def test_a_damaged_record_is_reported_and_recomputed(run, out, counting, caplog, damage):
    path, fits = counting("sound")
    first = run(path)
    for record in (out / "runs").glob("*.zip"):
        record.write_bytes(damage(record.read_bytes()))
    pd.testing.assert_frame_equal(run(path).drop(columns=TIMINGS), first.drop(columns=TIMINGS))
    assert fits() == 2
    assert "damaged" in caplog.text


@pytest.mark.parametrize("writes_that_fit", [2, 6, 7])
def test_a_full_disk_loses_no_finished_job(run, out, counting, monkeypatch, writes_that_fit):
    path, fits = counting("patient")
    expected = run(path, replicates=2, out=out.with_name("whole"))
    room, sync = iter(range(writes_that_fit)), os.fsync

    def filling(descriptor):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        with pytest.raises(causalboard.UserError, match="No space"):
            run(path, replicates=2)
    assert len(Store(out / "runs").keys()) == min(writes_that_fit, 6)
    pd.testing.assert_frame_equal(
        run(path, replicates=2).drop(columns=TIMINGS), expected.drop(columns=TIMINGS)
    )
    assert fits() <= 5


def test_results_interrupted_between_their_two_files_still_open(run, out, monkeypatch):
    run("empty")
    replace = Path.replace

    def interrupted(self, target):
        if Path(target).name == "details.json.gz":
            raise KeyboardInterrupt
        return replace(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        with pytest.raises(KeyboardInterrupt):
            run("empty", replicates=2)
    assert len(causalboard.read_results(out).scores) == 4


def test_a_run_killed_at_twenty_random_moments_ends_with_the_same_scores(run, out, counting, survivors):
    path, _ = counting(
        "steady", "time.sleep(0.05); return [(samples.names[0], samples.names[1 + seed % 4])]", "import time"
    )
    arguments = "-d", "er:nodes=5,samples=80", "-m", path, "--replicates", 40, "--out", out
    store, rng = Store(out / "runs"), random.Random(0)
    for kill in range(20):
        goal = len(store.keys()) + rng.choice([0, 1, 2, 4])
        process = start(*arguments, "--jobs", 1 + kill % 2)
        wait_until(lambda goal=goal: len(store.keys()) >= goal, process)
        time.sleep(rng.uniform(0, 0.05 if len(store.keys()) > 0 and goal > 0 and kill % 5 else 0.8))
        (os.kill if kill % 3 else os.killpg)(process.pid, signal.SIGKILL if kill % 4 else signal.SIGINT)
        process.communicate(timeout=60)
    assert survivors() == []
    assert store.keys()
    whole = run(path, replicates=40, out=out.with_name("whole"))
    pd.testing.assert_frame_equal(run(path, replicates=40).drop(columns=TIMINGS), whole.drop(columns=TIMINGS))


@pytest.mark.parametrize(("jobs", "sent"), [(1, signal.SIGKILL), (2, signal.SIGKILL), (2, signal.SIGINT)])
def test_a_hung_fit_does_not_outlive_its_runner(out, counting, survivors, jobs, sent):
    path, fits = counting(
        "hung", "subprocess.run(['sleep', '600'], start_new_session=True)", "import subprocess"
    )
    process = start("-d", "er", "-m", path, "--out", out, "--jobs", jobs)
    wait_until(fits, process)
    process.send_signal(sent)
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert survivors() == []


def test_two_runs_on_one_folder_keep_each_others_rows(out, counting):
    processes = [
        start("-d", "er:nodes=5", "-m", counting(name)[0], "--out", out, "--jobs", 1)
        for name in ("left", "right")
    ]
    assert [process.communicate() and process.returncode for process in processes] == [0, 0]
    scores = causalboard.read_results(out).scores
    assert scores.groupby("method").size().to_dict() == {"empty": 5, "left": 5, "random": 5, "right": 5}
    assert set(scores["status"]) == {"ok"}
