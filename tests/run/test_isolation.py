import shlex
import sys
from functools import partial

import pytest

import causalboard
from causalboard.run.store import Store

HEAD = "import ctypes, os, signal, subprocess, sys, time\nimport numpy as np"
DETACHED = "subprocess.run(['sh', '-c', 'sleep 600 &'], start_new_session=True)"
HOG = "import time; x = b'x' * 300_000_000; time.sleep({})"

FAULTS = {
    "hangs_in_c": ("ctypes.PyDLL(None).sleep(600)", "timeout", "did not finish"),
    "ignores_signals": (
        "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); time.sleep(600)",
        "timeout",
        "did not finish",
    ),
    "segfaults": ("ctypes.string_at(0)", "error", "signal 11"),
    "calls_exit": ("sys.exit(0)", "error", "SystemExit"),
    "exits_hard": ("os._exit(0)", "error", "status 0"),
    "raises": ("1 / 0", "error", "ZeroDivisionError"),
    "returns_nonsense": ("return 'graph'", "error", "returned str"),
    "floods": ("[print('x' * 999) for _ in iter(int, 1)]", "timeout", "did not finish"),
    "leaks": (
        "[np.ones(10**6) for _ in range(250)], time.sleep(600)",
        "out_of_memory",
        "more than the limit",
    ),
    "killed_by_the_kernel": ("os.kill(os.getpid(), 9)", "out_of_memory", "signal 9"),
    "leaves_a_daemon": (f"{DETACHED}; return []", "ok", ""),
    "hangs_with_a_daemon": (f"{DETACHED}; time.sleep(600)", "timeout", "did not finish"),
}


def row_and_record(out, method):
    results = causalboard.read_results(out)
    (at,) = results.scores.index[results.scores["method"] == method]
    details = results.details["runs"][at]
    return results.scores.loc[at], details, Store(out / "runs").record(details["provenance"]["job"])


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_a_row_with_its_status_and_log(fault, run, out, counting, survivors):
    body, status, message = FAULTS[fault]
    path, _ = counting(fault, f"print('last words'); {body}", HEAD)
    scores = run(path, timeout=1 if status == "timeout" else 60, memory="400MB")
    row, details, record = row_and_record(out, fault)
    assert row["status"] == status
    assert message in details["message"]
    assert record.log.startswith("last words")
    assert len(record.log) < 70_000
    assert str(path.parent) not in record.log
    assert set(scores.query("method != @fault")["status"]) == {"ok"}
    assert survivors() == []


def test_a_fault_in_a_spawned_child_is_contained_too(run, out, write, survivors):
    path = write(
        "spawned.py",
        """
        import os, time
        from causalboard import method

        LOADED_IN = os.getpid()

        @method(fork_safe=False)
        def spawned(samples, hang: bool = False):
            assert LOADED_IN == os.getpid()
            time.sleep(600 * hang)
            return []
        """,
    )
    scores = run(path, f"{path}:hang=true", timeout=1)
    assert scores.query("method == 'spawned'")["status"].tolist() == ["ok", "timeout"]
    assert survivors() == []


def test_peak_memory_counts_children(run, out, counting):
    path, _ = counting(
        "parent", f"subprocess.run([sys.executable, '-c', {HOG.format(2)!r}]); return []", HEAD
    )
    run(path)
    assert row_and_record(out, "parent")[0]["peak_mb"] > 280


def test_only_the_fit_is_timed_and_threads_are_pinned(run, out, write):
    path = write(
        "slow_start.py",
        """
        import os, time
        from causalboard import method

        @method(prepare=lambda: time.sleep(2))
        def slow_start(samples):
            assert os.environ["OMP_NUM_THREADS"] == "1"
            return []
        """,
    )
    run(path, timeout=1.5)
    assert row_and_record(out, "slow_start")[0]["status"] == "ok"


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("def fit(:", "error"),
        ("raise SystemExit(1)", "error"),
        ("import not_installed_anywhere", "unavailable"),
        (
            "import causalboard\n@causalboard.method(requires=('absent',))\ndef fit(samples): ...",
            "unavailable",
        ),
        ("import os, causalboard\n@causalboard.method(prepare=os.abort)\ndef fit(samples): ...", "error"),
    ],
)
def test_an_adapter_that_cannot_start_spoils_only_its_row(run, write, source, status):
    scores = run(write("unfit.py", source))
    is_baseline = scores["method"].isin(["empty", "random"])
    assert scores["status"][is_baseline].tolist() == ["ok", "ok"]
    assert scores["status"][~is_baseline].tolist() == [status]


def test_a_method_may_start_a_process_pool(run, write):
    path = write(
        "pooled.py",
        """
        import multiprocessing

        def square(x):
            return x * x

        def fit(samples):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                return [(samples.names[0], samples.names[pool.apply(square, [2])])]
        """,
    )
    assert run(path).query("method == 'pooled'")["edges"].tolist() == [1]


def test_the_summary_gives_commands_for_the_log_and_a_debugger(cli, write):
    write("my method.py", "def fit(samples, seed):\n    raise KeyError(f'{seed} {len(samples.values)}')")
    told = cli("run", "-d", "er:nodes=4,intervened=1", "-m", "my method.py", "--replicates", 1).stderr
    message = next(line for line in told.splitlines() if "KeyError" in line).split("error. ")[1]
    log, debug = (
        shlex.split(line.split("causalboard ")[1]) for line in told.splitlines() if ": causalboard " in line
    )
    assert "Traceback" in cli(*log).stdout
    assert message in cli(*debug, status=1).stderr


def test_a_plain_function_runs_with_what_it_closes_over(run):
    column = 3

    def notebook(samples):
        return [(samples.names[0], samples.names[column])] if "pytest" not in sys.argv[0] else None

    scores = run(notebook, partial(notebook))
    assert scores.query("method in ['notebook', 'partial']")["edges"].tolist() == [1, 1]


@pytest.mark.parametrize(("at_import", "is_forked"), [("", True), ("jnp.ones(3).sum()", False)])
def test_jax_is_forked_only_until_it_has_computed(run, out, write, at_import, is_forked):
    path = write(
        "on_jax.py",
        f"""
        import sys
        import jax.numpy as jnp
        {at_import}

        def fit(samples):
            print("forked" if "causalboard.run.isolation.template" in sys.modules else "spawned")
            return [samples.names[:2]] * int(jnp.ones((50, 50)).mean())
        """,
    )
    run(path, timeout=60)
    row, _, record = row_and_record(out, "on_jax")
    assert (row["status"], row["edges"]) == ("ok", 1)
    assert record.log.strip() == ("forked" if is_forked else "spawned")
