import json
import os
import re
import subprocess
import sys
import types
from pathlib import Path

import numpy
import pytest
import torch
from packaging.version import Version

from autotune.kernels.norm.nhwc import passes
from autotune.kernels.norm.nhwc.gpu.settings import SETTINGS
from autotune.kernels.norm.nhwc.spec import Running, Spec
from tests.kernels.interpret import CHECKS

triton = pytest.importorskip("triton")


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


@pytest.fixture
def compile_for(monkeypatch):
    """Go through the real launch code with the real arguments, but stop each launch after compiling."""

    def compile_passes(target, x, affine, spec):
        binaries = []
        driver = types.SimpleNamespace(
            get_current_target=lambda: triton.backends.compiler.GPUTarget(*target),
            get_current_device=lambda: str(target),
            get_current_stream=lambda device: 0,
        )
        monkeypatch.setattr(triton.runtime.jit, "driver", types.SimpleNamespace(active=driver))
        monkeypatch.setattr(
            triton.runtime.jit.JITFunction,
            "__getitem__",
            lambda self, grid: lambda *a, **k: binaries.append(self.run(*a, grid=grid, warmup=True, **k)),
        )
        monkeypatch.setattr(passes.backend(spec.kernel), "_processors", lambda device: 108)
        ones = x.new_ones(x.shape[1], dtype=torch.float32) if affine else None
        y, stats = passes.forward(x, ones, ones, Running(ones, ones, 0.1) if affine else None, spec)
        passes.backward(y, x, ones, ones, stats, spec)
        return binaries

    return compile_passes


def _input(shape, dtype):
    return torch.empty(shape, dtype=dtype, device="meta", memory_format=torch.channels_last)


@pytest.mark.parametrize(
    ("target", "binary", "dtype", "affine", "spec"),
    [
        (("cuda", 80, 32), "cubin", torch.float16, True, Spec("triton_wide", 0, 1e-5, "hardswish")),
        (("cuda", 90, 32), "cubin", torch.bfloat16, False, Spec("triton", 3, 1e-5, "leaky_relu", 0.1)),
        (("hip", "gfx942", 64), "hsaco", torch.float32, True, Spec("triton_fine", 0, 1e-5, "silu")),
    ],
    ids=["sm_80", "sm_90", "gfx942"],
)
def test_every_program_compiles(compile_for, target, binary, dtype, affine, spec):
    # More than 2^31 pixels, so that the sizes arrive as 64-bit numbers.
    shape = (2, 24, 2**16, 2**16) if spec.groups else (2, 24, 33, 35)
    binaries = compile_for(target, _input(shape, dtype), affine, spec)
    assert len(binaries) == 6
    assert all(compiled.asm[binary] for compiled in binaries)
    for compiled in (binaries[i] for i in (0, 2, 3, 5)):
        assert not re.search(r"tt\.addptr.*, tensor<\d+x\d+xi32>", compiled.asm["ttir"]), "32-bit offsets"
        wide_load = r"ld\.global\S*\.v4" if binary == "cubin" else r"load_dwordx4"
        assert re.search(wide_load, compiled.asm["ptx" if binary == "cubin" else "amdgcn"])


@pytest.mark.parametrize("kernel", SETTINGS)
def test_one_sample_with_16_channels_fills_a_device(kernel):
    split = passes.backend(kernel).split(16 * 48**3, 1, 16, 16, kernel, 132)
    pixels, _, splits, span = split.sizes
    assert split.programs >= 132
    assert (splits - 1) * span < pixels <= splits * span
