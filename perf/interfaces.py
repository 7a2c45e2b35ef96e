"""Timing one command both ways: as a Python call, and as a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from perf.timing import SINGLE_THREADED, Row, timed


def in_python(folder: str, name: str, arguments: list[str], options: dict[str, Any]) -> Callable[[], Any]:
    import causalboard

    os.chdir(folder)
    os.environ["CAUSALBOARD_CACHE"] = tempfile.mkdtemp(dir=folder)
    function = getattr(causalboard, name)
    return lambda: function(*arguments, **options) is None


def as_command(folder: str, *words: str) -> float:
    """The seconds from the start of the process to its end."""
    start = time.perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name("causalboard"), *words],
        cwd=folder,
        env=os.environ | SINGLE_THREADED | {"CAUSALBOARD_CACHE": tempfile.mkdtemp(dir=folder)},
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start


def both_ways(work: str, folder: str, command: str, *arguments: str, **options: Any) -> Row:
    """`arguments` and `options` are the Python form of `command`. Each side starts with an empty cache."""
    name, *words = command.split()
    call = timed(in_python, folder, name.replace("-", "_"), arguments, options)
    return Row(work, call, "", remark=f"{as_command(folder, name, *words):.2f} s as a command")
