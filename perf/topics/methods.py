"""`fit` with every method, on a usual simulation and on ten times its rows. JAX's compilation is included."""

import tempfile
from collections.abc import Iterator

from perf.interfaces import both_ways
from perf.timing import Row

USUAL_CONTROLS = 1000
NODES = {"dgp_cde": 3}
"""For a method that cannot take 20."""


def rows() -> Iterator[Row]:
    from causalboard.plugins.discovery import find_method, names

    for name in names("methods"):
        find_method(name).warm_up()  # numba compiles once per installation
        for controls in (USUAL_CONTROLS, 10 * USUAL_CONTROLS):
            nodes = NODES.get(name, 20)
            data = (
                f"er:seed=5,nodes={nodes},intervened=1,samples={controls},samples_per_target={controls // 20}"
            )
            with tempfile.TemporaryDirectory() as folder:
                work = f"`{name}`: {nodes} nodes, {controls:,} controls"
                yield both_ways(work, folder, f"fit {name} {data} -o e.csv", name, data, output="e.csv")
