import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy
import pytest
import torch
from packaging.version import Version

from autotune.kernels import gpu
from autotune.kernels.norm.pixelwise import cpu
from tests.kernels.pixelwise_cases import ALL, BF16, CASES, FIRST_OF_EACH, FP16, RELU, Case

IN_FP32 = [case for case in CASES if case.dtype == torch.float32]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_numba_matches_fp64(case, monkeypatch):
    monkeypatch.setattr(cpu.threads, "count", lambda: 2)
    monkeypatch.setattr(cpu, "converts", lambda dtype: dtype != FP16)  # As on a processor without fp16.
    case.check("numba")


@pytest.mark.parametrize("case", IN_FP32, ids=str)
def test_second_derivatives_match_fp64(case):
    case.check("numba", second_order=True)


@pytest.mark.parametrize("case", FIRST_OF_EACH, ids=str)
def test_nan_stays_in_its_pixel(case):
    case.check_that_nan_stays_in_its_pixel("numba")


@pytest.mark.parametrize(("activation", "saved"), [(None, 0), (RELU, 1)])
def test_a_frozen_norm_saves_no_more_than_stock(activation, saved):
    case, maps = Case("frozen", "frozen_batch", activation=activation, tensors=ALL), []
    inputs, _ = case.inputs("cpu")
    inputs["x"].requires_grad_()
    with torch.autograd.graph.saved_tensors_hooks(lambda t: maps.append(t), lambda t: t):
        y = case.on("numba")(**inputs)
    assert [t.data_ptr() for t in maps if t.dim() > 1] == [y.data_ptr()] * saved


@pytest.mark.parametrize("case", FIRST_OF_EACH, ids=str)
def test_the_compiler_gets_ordinary_operators(case):
    inputs, _ = case.inputs("cpu")
    compiled = torch.compile(case.on("numba"), backend="eager", fullgraph=True)
    torch.testing.assert_close(compiled(**inputs), case.on("numba")(**inputs))


def test_triton_matches_fp64_in_the_interpreter():
    triton = pytest.importorskip("triton")
    if Version(triton.__version__) < Version("3.7") and Version(numpy.__version__) >= Version("2.4"):
        pytest.skip("this Triton's interpreter cannot run a loop on this NumPy")
    command = [sys.executable, "-m", "tests.kernels.pixelwise_cases"]
    subprocess.run(
        command, env={**os.environ, "TRITON_INTERPRET": "1"}, cwd=Path(__file__).parents[2], check=True
    )


@pytest.mark.parametrize("target", ["sm_80", "sm_90", "gfx942"])
@pytest.mark.parametrize("case", FIRST_OF_EACH, ids=str)
def test_two_programs_compile_and_serve_every_size(case, target):
    pytest.importorskip("triton")
    from autotune.kernels.gpu import build
    from benchmarks.null_driver import null_driver

    with null_driver(target) as driver:
        for shape in ((2, 96, 5, 7), (1, 128, 16, 16)):
            sized = replace(case, shape=shape, dtype=BF16)
            sized.results(sized.on("triton"), *sized.inputs("cpu"))
    assert driver.launches == 2 * driver.programs == 2 * [f"{case.method}_forward", f"{case.method}_backward"]
    for compiled in (compiled for variant, compiled in build.built.items() if variant.index == driver.device):
        assert re.search(r"ld\.global\S*\.v4|load_dwordx4", compiled.asm.get("ptx") or compiled.asm["amdgcn"])


@pytest.mark.parametrize("failing", ["forward", "backward"])
def test_ordinary_operators_run_if_a_program_cannot_be_built(failing, monkeypatch):
    def fail(*arguments):
        raise gpu.BuildError("no compiler")

    case = IN_FP32[1]
    inputs, dy = case.inputs("cpu")
    expected = case.results(case.on("numba"), inputs, dy)
    monkeypatch.setattr(f"autotune.kernels.norm.{case.method}.cpu.{failing}", fail)
    torch.testing.assert_close(case.results(case.on("numba"), inputs, dy), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
@pytest.mark.parametrize("case", CASES, ids=str)
def test_triton_matches_fp64_on_a_gpu(case):
    case.check("triton", "cuda")
