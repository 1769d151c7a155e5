"""The fused programs as Triton compiles them for real GPUs."""

import math
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import torch

from autotune.kernels import KERNELS, fused
from tests.kernels.cases import Case, problem
from tests.kernels.chains import CONVNEXT, DROP_PATH, FILM, GATE, SMOOTH_SUM, SQUEEZED
from tests.kernels.triton_cases import RELU

pytest.importorskip("triton")

from autotune.kernels.fused.gpu.tiles import tiling
from tests.mock_gpu.driver import machine_code, mock_driver, triton_on_the_host
from tests.mock_gpu.driver.emulator import COMPILER, DeviceFault, emulated

pytestmark = pytest.mark.filterwarnings("error::autotune.errors.AutotuneWarning")
needs_a_compiler = pytest.mark.skipif(not shutil.which(COMPILER), reason="the emulator needs a C compiler")
BF16, FP16 = torch.bfloat16, torch.float16

ALIGNED = replace(DROP_PATH, shape=(3, 24, 23, 19), dtype=BF16, sliced=True)
ODD = replace(FILM, shape=(2, 3, 37, 29), dtype=BF16)
MIXED = replace(SMOOTH_SUM, shape=(2, 40, 9, 7), dtype=BF16, wide=True)
BY_PIXEL = replace(CONVNEXT, shape=(2, 96, 5, 7), dtype=BF16, offset=0.5)


@pytest.mark.parametrize(
    ("target", "chain"),
    [
        *(("sm_90", chain) for chain in (ALIGNED, ODD, MIXED, BY_PIXEL)),
        ("sm_80", replace(SQUEEZED, dtype=FP16, pre=True)),
        ("sm_80", replace(CONVNEXT, shape=(2, 256, 3), steps=("gelu",))),
        ("gfx942", replace(FILM, shape=(2, 72, 3, 3), mean=True)),
        ("gfx942", replace(CONVNEXT, dtype=BF16, steps=GATE.steps)),
    ],
)
def test_no_program_spills_and_no_loop_stalls(target, chain):
    with mock_driver(target) as driver:
        chain.solve(chain.by_kernels, *chain.tensors())
    assert len(driver.compiled) == len(driver.launches) >= 3
    for code in driver.compiled:
        assert not machine_code.spilled_bytes(code), code.name
        assert "pointer_range" not in code.asm["ttir"], "code that is only right for tensors under 2 GiB"
        if "finish" not in code.name and code.name != "norm_parameters":
            assert machine_code.has_wide_loads(code) or chain is ODD, code.name
            assert target == "gfx942" or (
                machine_code.streaming_loops(code) and not machine_code.stalls(code)
            )
            starts = re.findall(r"tt\.addptr %(?:x|dy|y|dx)\b\S*, \S+ : \S+, (\w+)", code.asm["ttir"])
            assert starts and set(starts) == {"i64"}, code.name


@pytest.mark.parametrize("kind", ["batch", "instance"])
@pytest.mark.parametrize("dtype", [BF16, torch.float32])
@pytest.mark.parametrize("sums", [True, False])
def test_nine_lanes_in_ten_carry_data_at_every_multiple_of_8_channels(kind, dtype, sums):
    for channels in range(8, 257, 8):
        given = problem((128, channels, 56, 56), kind, dtype)
        with triton_on_the_host():
            cut = tiling(given, given.segments, sums)
        last = cut.pixels - (cut.splits - 1) * cut.span
        tiles = sum(
            math.ceil(span / (cut.rows * cut.folds)) for span in [cut.span] * (cut.splits - 1) + [last]
        )
        lanes = cut.programs // cut.splits * tiles * cut.rows * cut.columns
        assert 0.9 <= given.shape.numel() / lanes <= 1, channels


@pytest.mark.parametrize("sums", [True, False])
def test_one_sample_with_16_channels_fills_a_device(sums):
    with triton_on_the_host(processors=132):
        cut = tiling(problem((1, 16, 48, 48, 48), "instance"), 1, sums)
    assert cut.programs >= 132
    assert (cut.splits - 1) * cut.span < cut.pixels <= cut.splits * cut.span


def test_a_split_of_a_huge_instance_is_counted_in_32_bits():
    with triton_on_the_host():
        cut = tiling(problem((1200, 1, 2**16, 2**16), "instance"), 1200, sums=True)
    assert cut.span < 2**31 and cut.splits * cut.span >= 2**32 and cut.span % (cut.rows * cut.folds) == 0


@needs_a_compiler
@pytest.mark.parametrize("chain", [ALIGNED, ODD, MIXED, BY_PIXEL])
def test_the_ptx_matches_fp64_without_a_race_or_a_stray_access(chain):
    with emulated() as driver:
        chain.check()
    assert len(driver.launches) >= 3


@needs_a_compiler
@pytest.mark.parametrize(
    ("planted", "fault"),
    [(None, None), (r"bar\.sync\s+0;", "race"), (r"@%p\d+ (?=ld\.global\.v4)", "out of bounds")],
)
def test_running_statistics_move_without_a_race_and_the_emulator_finds_planted_faults(planted, fault):
    case = Case(shape=(2, 8, 3, 3), dtype=BF16, activation=RELU)
    x, _, call = case.tensors()
    with emulated(change=lambda ptx: re.sub(planted, "", ptx) if planted else ptx):
        if fault:
            with pytest.raises(DeviceFault, match=fault):
                fused.begin(x, call)
        else:
            assert KERNELS["triton"].begin(x, call) is not None
            torch.testing.assert_close(call.running_var, case.exact()["running_var"].float())


@needs_a_compiler
@pytest.mark.skipif(torch.cuda.is_available(), reason="the mock of CUDA's driver would hide the real one")
def test_a_direct_launch_hands_the_driver_the_bytes_of_an_ordinary_one():
    command, root = [sys.executable, "-m", "tests.mock_gpu.driver.launcher"], Path(__file__).parents[2]
    assert subprocess.check_output(command, cwd=root, text=True).strip() == "6 programs"
