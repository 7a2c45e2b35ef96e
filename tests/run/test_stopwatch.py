import time

import jax
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from causalboard.run.stopwatch import Stopwatch, covered


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 10))))
def test_overlapping_spans_count_once(starts_and_lengths):
    spans = [(start, start + length) for start, length in starts_and_lengths]
    assert covered(spans) == len({tick for span in spans for tick in range(*span)})


def test_tracing_is_left_out_and_other_work_is_not():
    @jax.jit
    def inner(values):
        time.sleep(0.3)
        return values + 1

    start = time.perf_counter()
    with Stopwatch() as watch:
        jax.jit(lambda values: inner(values) * 2)(np.ones(3))
        time.sleep(0.2)
    assert 0.19 < watch.seconds < time.perf_counter() - start - 0.29
