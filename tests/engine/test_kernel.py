import gc

import numpy as np
import pytest

from engine.kernel import below, new_stream, uniform


def test_a_step_without_an_entry_from_python_refuses_to_be_called():
    stream = new_stream(np.random.default_rng(0))
    assert 0 <= uniform(stream) < 1
    with pytest.raises(TypeError, match="Only kernels can call below"):
        below(stream, 3)


@pytest.mark.parametrize("collecting", [False, True])
def test_compiling_leaves_the_garbage_collector_as_it_was(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        uniform.compile("(uint64[::1],)")
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
