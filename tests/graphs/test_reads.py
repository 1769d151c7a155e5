"""What counts as the code of a forward pass."""

import gc
import time

from torch import nn

from autotune.graphs.reads import recording
from autotune.graphs.state import State


class Garbage:
    def __init__(self):
        self.itself = self

    def __del__(self):
        time.time()


def test_the_finalizers_of_other_objects_do_not_count():
    state, network = State(), nn.ReLU()
    gc.collect()
    Garbage()
    with recording(state, network):
        lists = [[] for _ in range(10 * gc.get_threshold()[0])]
    assert lists and state.obstacle is None and gc.isenabled()
