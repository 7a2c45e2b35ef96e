"""What the gradient methods share.

`acyclicity`, `networks` and `training` import JAX, so a plug-in imports them inside its function.
"""

from importlib import import_module
from typing import Any

# The capabilities of every method on JAX: `@method(**ON_JAX, ...)`.
ON_JAX: dict[str, Any] = {
    "family": "gradient",
    "requires": ("jax", "optax"),
    "install": 'pip install ".[neural]"',
}


def load_engine(*modules: str) -> None:
    """A `prepare` for methods on JAX. Their code is compiled per shape of data, so a rehearsal is no use."""
    import jax
    import numpy as np

    from causalboard_methods._gradient import edges, training

    jax.random.key(training.on_device(0))
    edges.strongest_dag(np.zeros((1, 1)), np.zeros((1, 1), bool))
    for module in modules:
        import_module(module)
