"""The template process: it warms one method up, then starts and supervises a child for each fit."""

import fcntl
import os
import select
import shutil
import signal
import sys
import traceback
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from causalboard.core.errors import UserError, some
from causalboard.run.adapter import Adapter
from causalboard.run.isolation import processes
from causalboard.run.isolation.fitting import failure
from causalboard.run.isolation.supervision import Origin, supervise


def _warm(adapter: Adapter) -> Origin:
    """Do as much for the children as leaves this process safe to fork."""
    if changed := adapter.fingerprint.changed:
        raise UserError(f"{some(path.name for path in changed)} changed during the run. Run again.")
    if sys.platform != "linux" or not (method := adapter.load()).fork_safe:
        return Origin(forks=False)
    for lazy in ("numpy.ma", "numpy.random"):  # or their import would be timed as part of each fit
        import_module(lazy)
    if "jax" in adapter.fingerprint.versions:
        # JAX cannot be forked once its first computation has started its threads, so each child prepares.
        for module in method.requires:
            import_module(module)
        return Origin(forks=psutil.Process().num_threads() == 1)
    method.warm_up()
    return Origin(forks=True, warm=method)


def _leave(scratch: Path) -> None:
    processes.end_descendants()
    shutil.rmtree(scratch, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)


def _leave_with_owner(lifeline: int, scratch: Path) -> None:
    """Leave as soon as the other end of the pipe closes, however its owner ended."""
    me = os.getpid()
    signal.signal(signal.SIGIO, lambda *_: _leave(scratch) if os.getpid() == me else None)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, me)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([lifeline], [], [], 0)[0]:
        _leave(scratch)


def main() -> None:
    connection, lifeline, scratch = Connection(int(sys.argv[1])), int(sys.argv[2]), Path(sys.argv[3])
    processes.adopt_orphans()
    _leave_with_owner(lifeline, scratch)
    os.register_at_fork(after_in_child=connection.close)
    try:
        sys.path[:], adapter = connection.recv()
        try:
            origin = _warm(adapter)
        except BaseException as error:
            connection.send(failure(error))
            return
        spared = processes.descendants()
        connection.send(None)
        while True:
            fit, limits = connection.recv()
            connection.send(supervise(fit, origin, limits, scratch / "answer", spared))
    except (EOFError, ConnectionError):
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        _leave(scratch)
