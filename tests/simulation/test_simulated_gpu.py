"""The simulation itself: its clock, its memory, CUDA's dispatch, and its fit to an H200."""

import pytest
import torch
import torch.nn.functional as F

from benchmarks.simulation import fit
from benchmarks.simulation.costs import H200
from benchmarks.simulation.gpu import COMPILER_THREADS, Charge, Gpu
from benchmarks.simulation.networks import group_block, network

NHWC = torch.channels_last


def launch(device_seconds):
    return Charge({"op": 1, "byte": device_seconds / H200["byte"]})


@pytest.mark.parametrize("device_seconds", [H200["op"] / 4, H200["op"] * 4])
def test_work_takes_the_longer_of_host_and_device_also_when_it_is_replayed(device_seconds):
    gpu = Gpu(noise=0)
    with gpu.recording_aside() as record:
        for _ in range(1000):
            gpu.charge(launch(device_seconds))
    assert gpu.now == 0
    for turn in (1, 2):  # The second takes the shortcut.
        gpu.replay(record)
        gpu.synchronize()
        assert gpu.now == pytest.approx(turn * 1000 * max(device_seconds, H200["op"]), rel=0.002)


@pytest.mark.parametrize(("searches", "cost"), [(True, "search"), (False, "heuristic")])
def test_each_layout_of_a_convolution_is_paid_for_once(searches, cost):
    gpu, case = Gpu(searches=searches), network()
    model, (x,) = case.built
    with case.on(gpu).installed(), torch.no_grad():
        for data in (x, x, x.contiguous(memory_format=NHWC)):
            model(data)
    assert gpu.first_use_seconds == pytest.approx(2 * H200[cost])


def test_programs_compile_in_parallel_only_when_they_are_compiled_ahead():
    gpu = Gpu()
    with gpu.compiling_in_parallel():
        for program in range(2 * COMPILER_THREADS):
            gpu.charge(Charge({}, first_use=("compilation", program)))
    assert gpu.now == pytest.approx(2 * H200["compilation"])
    for program in (0, "new", "another"):
        gpu.charge(Charge({}, first_use=("compilation", program)))
    assert gpu.now == pytest.approx(4 * H200["compilation"])


def test_memory_is_that_of_the_gpu_size_and_runs_out():
    case, one_map = network(batch=8, side=256), 8 * 64 * 256 * 256 * 4
    gpu = Gpu(capacity=2.5 * one_map)
    model, (x,) = case.built
    with case.on(gpu).installed(), torch.no_grad():
        kept = [model(x), model(x)]
        assert gpu.allocated == pytest.approx(2 * one_map, rel=0.001)
        with pytest.raises(torch.OutOfMemoryError):
            model(x)
        kept.clear()
        model(x)


def test_ops_follow_cudas_rules_inside_and_the_cpus_afterwards():
    def forms():
        x = torch.ones(2, 8, 4, 4, dtype=torch.bfloat16).contiguous(memory_format=NHWC)
        with torch.autocast("cpu", torch.bfloat16):
            results = F.group_norm(x, 2), F.interpolate(x, scale_factor=2), F.pad(x, (1, 1, 1, 1), "reflect")
        return [(y.dtype, y.is_contiguous()) for y in results]

    before = forms()
    with network(group_block()).on(Gpu()).installed():
        assert forms() == [(torch.float32, True), (torch.float32, False), (torch.bfloat16, True)]
    assert forms() == before == [(torch.bfloat16, False), (torch.bfloat16, False), (torch.float32, False)]


def test_the_constants_fit_the_profiles():
    for row, record in fit.profiles(["resnet50"]):
        totals = Gpu().totals(record)
        assert 1000 * totals.host == pytest.approx(float(row["host_ms"]), rel=0.15)
        assert 1000 * totals.device == pytest.approx(float(row["device_ms"]), rel=0.1)
        assert totals.peak / 2**20 == pytest.approx(float(row["peak_mb"]), rel=0.05)
