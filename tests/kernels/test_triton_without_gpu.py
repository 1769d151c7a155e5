"""The Triton programs: their numbers in the interpreter, and their compilation for real GPUs."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
import torch
from packaging.version import Version

from autotune.kernels import KERNELS, add_bias
from autotune.kernels.norm.nhwc.spec import Problem, Spec
from tests.kernels.cases import Case
from tests.kernels.triton_cases import CHECKS, HARDSWISH, LEAKY_RELU, SILU

triton = pytest.importorskip("triton")

from autotune.kernels.gpu import build  # noqa: E402
from autotune.kernels.norm.nhwc.gpu import grid  # noqa: E402
from benchmarks.null_driver import null_driver  # noqa: E402


@pytest.fixture(scope="module")
def interpreted():
    if Version(triton.__version__) < Version("3.7") and Version(numpy.__version__) >= Version("2.4"):
        pytest.skip("this Triton's interpreter cannot run a loop on this NumPy")
    output = subprocess.check_output(
        [sys.executable, "-m", "tests.kernels.interpret"],
        env={**os.environ, "TRITON_INTERPRET": "1", "OMP_NUM_THREADS": "1"},
        cwd=Path(__file__).parents[2],
    )
    return json.loads(output)


@pytest.mark.parametrize("name", CHECKS)
def test_in_the_interpreter(interpreted, name):
    assert interpreted[name] == "passed", interpreted[name]


@pytest.mark.filterwarnings("error::autotune.errors.AutotuneWarning")
@pytest.mark.parametrize(
    ("target", "case"),
    [
        ("sm_80", Case("batch", (2, 24, 3, 5), torch.float16, HARDSWISH, pre="channel", sliced=True)),
        ("sm_90", Case("group", (2, 24, 3, 5), torch.bfloat16, LEAKY_RELU, pre="sample", residual=True)),
        ("gfx942", Case("batch", (2, 24, 3, 5), activation=SILU, weight=False, bias=False)),
    ],
)
def test_every_program_compiles_with_wide_loads_and_64_bit_offsets(target, case):
    (x, dy, call), (pre, residual) = case.tensors(), case.terms()
    with null_driver(target) as driver:
        call = call._replace(batches=torch.tensor(0) if case.kind == "batch" else None)
        y = KERNELS["triton"].run(x, call, case.activation, pre, residual)
        add_bias(y, torch.ones(24, requires_grad=True), residual).backward(dy)
    built = {each.program.name: code.asm for each, code in build.built.items() if each.index == driver.device}
    assert len(built) == len(driver.launches) == 8
    text, wide_load = ("amdgcn", r"load_dwordx4") if target == "gfx942" else ("ptx", r"ld\.global\S*\.v4")
    for name, asm in built.items():
        assert "pointer_range" not in asm["ttir"], "code that is only right for tensors under 2 GiB"
        if "finish" not in name:
            assert re.search(wide_load, asm[text]), name
            data = re.findall(r"tt\.addptr %(?:x|dy|y|dx|residual), \S+ : \S+, (\w+)", asm["ttir"])
            assert data and set(data) == {"i64"}, name


def test_every_program_compiles_with_the_types_that_inductor_gives_it():
    """Inductor ignores the annotations: a size of 1 becomes a constant, and a float has 64 bits."""
    with null_driver() as driver:
        Case(shape=(2, 8, 2, 2), activation=LEAKY_RELU).solve("triton")
    sources = [code.src for variant, code in build.built.items() if variant.index == driver.device]
    assert len(sources) == 6
    for source in sources:
        kinds = {"i32": "constexpr", "i64": "constexpr", "fp32": "fp64"}
        ones = {(i,): 1 for i, kind in enumerate(source.signature.values()) if kind in ("i32", "i64")}
        signature = {name: kinds.get(kind, kind) for name, kind in source.signature.items()}
        changed = triton.compiler.ASTSource(source.fn, signature, source.constants | ones)
        assert triton.compile(changed, driver.target).asm["cubin"]


def _grid(shape, groups, setting, monkeypatch):
    monkeypatch.setattr(grid, "processors", lambda device: 132)
    return grid.grid_of(Problem(Spec("triton", groups), shape, torch.device("cpu"), ()), setting)


@pytest.mark.parametrize("setting", [grid.SUM, grid.WRITE])
def test_one_sample_with_16_channels_fills_a_device(setting, monkeypatch):
    cut = _grid((1, 16, 48, 48, 48), 16, setting, monkeypatch)
    assert cut.programs >= 132
    assert (cut.splits - 1) * cut.span < cut.pixels <= cut.splits * cut.span


def test_a_split_of_a_huge_instance_is_counted_in_32_bits(monkeypatch):
    cut = _grid((600, 1, 2**16, 2**16), 1, grid.SUM, monkeypatch)
    assert cut.span < 2**31 and cut.splits * cut.span >= 2**32 and cut.span % cut.rows == 0
