"""Put the real tuner on a simulated GPU. This file and `kernels.py` hold all that knows its insides."""

import contextlib
import itertools
import os
import tempfile
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any
from unittest import mock

import optuna
import torch

from autotune.accuracy import AccuracyChecker
from autotune.accuracy import graphs as accuracy_graphs
from autotune.accuracy.layer_call import LayerCall
from autotune.accuracy.model import ModelComparison
from autotune.accuracy.observed_step import ObservedStep
from autotune.confirm import step_timer
from autotune.core.timing import Candidate
from autotune.graphs import WARM_UP_STEPS
from autotune.measure.timer import OpTimer
from autotune.measure.workload import Workload
from autotune.pipeline import repair, session
from autotune.recording import Player
from autotune.search import solver
from autotune.torch_utils import device
from autotune.torch_utils.device import Work
from autotune.torch_utils.tensors import map_tensors, tensors_in
from benchmarks.simulation.cuda import simulated_cuda
from benchmarks.simulation.dispatch import Dispatch
from benchmarks.simulation.gpu import Charge, Gpu, Record
from benchmarks.simulation.graphs import simulated_graphs
from benchmarks.simulation.kernels import around, simulated_triton


class SimulatedDevice(device._Cuda):
    """The package's own GPU device, on CPU tensors and with the simulated clock."""

    def __init__(self, gpu: Gpu, where: torch.device) -> None:
        super().__init__(where)
        self._gpu = gpu

    def clock(self) -> float:
        return self._gpu.now

    def keeping_cache(self) -> contextlib.AbstractContextManager[object]:
        return contextlib.nullcontext()

    def emulated_dtypes(self) -> set[torch.dtype]:
        return set()


@contextlib.contextmanager
def simulated(dispatch: Dispatch) -> Iterator[None]:
    """Within this block, tuning a model on the CPU tunes it on the simulated GPU, with cold caches."""
    gpu, seams = dispatch.gpu, _Seams(dispatch)
    with contextlib.ExitStack() as stack:
        cache = stack.enter_context(tempfile.TemporaryDirectory())
        for manager in (
            mock.patch.dict(os.environ, AUTOTUNE_CACHE_DIR=cache),
            mock.patch.object(device, "device_at", partial(SimulatedDevice, gpu)),
            around(session, "record_example", seams.trace),
            around(step_timer.ModelStepTimer, "_running", seams.running),
            around(OpTimer, "compare", seams.compare),
            around(Workload, "run", seams.run),
            around(AccuracyChecker, "check_layers", seams.check_layers),
            around(LayerCall, "fault", seams.layer_fault),
            around(LayerCall, "fault_of_rounding", seams.layer_fault),
            around(ModelComparison, "fault", seams.model_fault),
            around(ModelComparison, "_stock_step", seams.stock_step),
            around(ObservedStep, "_record", seams.take_sample),
            around(repair, "obstacles", seams.obstacles),
            simulated_graphs(dispatch),
            around(solver, "milp", partial(seams.on_host, "solver")),
            around(optuna.Study, "ask", partial(seams.on_host, "trial")),
            simulated_cuda(gpu),
            simulated_triton(dispatch),
            dispatch.installed(),
        ):
            stack.enter_context(manager)
        yield


def step_key(candidate: Candidate, convert_weights: bool, inputs: Any) -> Hashable:
    """Under this key, a model's records hold the candidate's steps. The last of them repeats."""
    return "step", candidate.key, convert_weights and candidate.plan is not None, _shapes(inputs)


class _Seams:
    """Each method stands around one of the package's, and mostly replaces it by a record of its charges."""

    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch, self._gpu, self._records = dispatch, dispatch.gpu, dispatch.records

    def on_host(self, cost: str, original: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self._gpu.charge(Charge({cost: 1}))
        return original(*args, **kwargs)

    def trace(self, original: Callable[..., Any], *args: Any) -> Any:
        with self._dispatch.counting_python():
            return original(*args)

    @contextlib.contextmanager
    def running(self, original: Callable[..., Any], timer: Any, candidate: Candidate) -> Iterator[Work]:
        """Record the candidate's steps before its first turn."""
        key, records = step_key(candidate, timer._convert_weights, _inputs(timer._player)), self._records
        graphed = candidate.plan is not None and candidate.plan.cuda_graphs
        is_captured = candidate.key in timer._graphed
        if key not in records:
            with self._gpu.recording_aside(), original(timer, candidate) as step:
                # The first eager step fills caches, which later ones only read.
                steps = [self._record_step(step) for _ in range(2 + graphed * WARM_UP_STEPS)]
                timer.close()
            for each in steps[1:]:
                each.rebase(steps[0].base)
            records[key] = steps[1:] if not graphed else steps
        charges = itertools.chain(() if is_captured else records[key], itertools.repeat(records[key][-1]))
        with original(timer, candidate):
            yield lambda: self._dispatch.replay(next(charges))

    def _record_step(self, step: Work) -> Record:
        with self._gpu.recording_aside() as record, self._dispatch.counting_python():
            step()
        return record

    def compare(self, original: Callable[..., Any], timer: Any, key: str, *args: Any, **kwargs: Any) -> Any:
        """Label each workload, so that it has the same record in every run."""
        *args, make = args

        def labelled(option: Hashable) -> Workload:
            workload = make(option)
            vars(workload)["label"] = key, option
            return workload

        return original(timer, key, *args, labelled, **kwargs)

    def run(self, original: Callable[..., Any], workload: Workload, op: Callable[[], Any]) -> None:
        def run() -> Any:
            original(workload, op)
            return workload.gives

        label = vars(workload).setdefault("label", next(_labels))
        is_first = workload.gives is None
        workload.gives = self._dispatch.once(("op", label, is_first), run)

    def check_layers(self, original: Callable[..., Any], *args: Any) -> None:
        with self._dispatch.computing(), self._dispatch.counting_python():
            original(*args)

    def layer_fault(self, original: Callable[..., Any], subject: LayerCall, *args: Any) -> Any:
        """Layers of equal shapes and settings share a verdict."""
        with self._dispatch.uncharged():
            way = map_tensors(lambda t: (t.shape, t.dtype, t.requires_grad), (subject.x, subject.call))
        key = original.__name__, repr(way), subject.activation, *args
        return self._dispatch.once(key, partial(original, subject, *args))

    def model_fault(self, original: Callable[..., Any], comparison: Any) -> Any:
        key = "model", comparison._plan.key, _shapes(_inputs(comparison._player))
        with self._dispatch.computing():
            record, fault = self._dispatch.recorded(key, partial(original, comparison))
            if self._gpu.allocated + record.peak <= self._gpu.capacity:
                self._dispatch.replay(record)
                return fault
            with self._dispatch.counting_python():  # How it copes with too little memory cannot be recorded.
                return original(ModelComparison(comparison._player, comparison._placement, comparison._plan))

    def stock_step(self, original: Callable[..., Any], comparison: Any, conditions: Hashable) -> Any:
        key = "stock samples", conditions, _shapes(_inputs(comparison._player))
        if conditions not in comparison._stock_samples:
            samples = self._dispatch.once(key, partial(original, comparison, conditions))
            comparison._stock_samples[conditions] = samples
        return comparison._stock_samples[conditions]

    def take_sample(self, original: Callable[..., Any], *args: Any) -> None:
        """A sample is as small on a GPU as it is here, so it must not count as a feature map."""
        self._dispatch.charge(Charge({"op": 2, "view": 2, "kernel": 2}))
        with self._dispatch.uncharged():
            original(*args)

    def obstacles(self, original: Callable[..., Any], model: Any, player: Player, *args: Any) -> Any:
        """A simulated graph computes nothing, so its results are taken to agree with eager's."""
        with around(accuracy_graphs, "_agree", lambda original, *samples: original(*samples) or True):
            key = "graphs", args[-1].key, _shapes(_inputs(player))
            return self._dispatch.once(key, partial(original, model, player, *args))


_labels = itertools.count()


def _inputs(player: Player) -> Any:
    return [(call.args, call.kwargs) for call in player.recording.calls]


def _shapes(inputs: Any) -> Hashable:
    return tuple(tensor.shape for tensor in tensors_in(inputs))
