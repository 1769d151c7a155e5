import re

import pytest
import torch

from autotune import AutotuneWarning
from autotune.kernels import spatial
from autotune.kernels.spatial import resample
from tests.kernels.spatial.cases import CASES, SPECIAL, Case, nhwc

triton = pytest.importorskip("triton")

from autotune.kernels.spatial import gpu  # noqa: E402
from tests.mock_gpu.driver import machine_code, mock_driver  # noqa: E402

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture(autouse=True)
def fresh_launches():
    resample._launcher.cache_clear()


def _step(case, dtype=torch.bfloat16):
    x = nhwc(torch.zeros(case.shape, dtype=dtype)).requires_grad_()
    y = case.ours(x)
    y.backward(y.detach())


@pytest.mark.parametrize(
    ("target", "dtype"),
    [("sm_80", torch.float16), ("sm_90", torch.float32), ("gfx942", torch.bfloat16)],
    ids=str,
)
def test_every_mode_compiles_to_wide_loads_in_a_loop_that_never_stalls(target, dtype):
    with mock_driver(target) as driver:
        _step(Case("pad", (1, 8, 2, 2), ((0, 1, 0, 1),)), dtype)
        x = nhwc(torch.zeros(1, 8, 2, 2, dtype=dtype)).requires_grad_()
        y = spatial.max_pool(x, 2)
        (dx,) = torch.autograd.grad(y, x, y, create_graph=True)
        torch.autograd.grad(dx, y, dx)
    assert len(driver.compiled) == 5
    for code in driver.compiled:
        assert machine_code.has_wide_loads(code) and not machine_code.spilled_bytes(code)
        assert target == "gfx942" or (machine_code.streaming_loops(code) and not machine_code.stalls(code))


def test_new_shapes_need_no_new_program_and_warm_calls_no_new_table():
    def steps():
        for size in (3, 8, 16, 37):
            _step(Case("pad", (size, 8 * size, size, size + 1), ((1, 1, 1, 1), "reflect")))
            _step(Case("interpolate", (1, 8, size, size), ((20, 33),)))

    with mock_driver() as driver:
        steps()
        tables = dict(gpu._tables)
        resample._launcher.cache_clear()
        steps()
    assert len(driver.compiled) == 2 and len(driver.launches) == 32
    assert all(tables[key] is table for key, table in gpu._tables.items())


def test_a_sliced_gradient_is_read_in_place():
    x, joined = nhwc(torch.zeros(1, 8, 2, 2)).requires_grad_(), nhwc(torch.zeros(1, 24, 4, 4))
    seen = []
    with mock_driver() as driver:
        y = spatial.interpolate(x, 4)
        driver.on_launch = lambda code, grid, arguments: seen.extend(arguments)
        y.backward(joined[:, 16:])
    assert joined[:, 16:].data_ptr() in seen


def test_new_sizes_are_left_to_stock_once_the_tables_are_full(monkeypatch):
    x = nhwc(torch.zeros(1, 8, 2, 2, dtype=torch.bfloat16))
    with mock_driver():
        spatial.pad(x, (0, 1, 0, 1))
        monkeypatch.setattr(gpu, "TABLE_BYTES", gpu._table_bytes)
        assert spatial.pad(torch.cat([x, x]), (0, 1, 0, 1)) is not None
        with pytest.warns(AutotuneWarning, match="tables are full") as said:
            assert spatial.pad(x, (0, 97, 0, 1)) is None
            assert spatial.pad(x, (0, 98, 0, 1)) is None
    assert len(said) == 1


def test_offsets_past_2_to_the_31_are_64_bit_or_left_to_stock(monkeypatch):
    monkeypatch.setattr(resample, "backend", lambda x: "gpu")
    monkeypatch.setattr(resample, "_compute", _compute_without_data)

    def pad(*shape):
        x = torch.empty(shape, dtype=torch.bfloat16, device="meta", memory_format=torch.channels_last)
        return spatial.pad(x, (1, 1, 1, 1))

    with mock_driver() as driver:
        assert pad(4, 1024, 2048, 1024) is not None
        assert pad(1, 2**20, 1, 2048) is None  # One row alone is too long.
    (binary,) = driver.compiled
    scalar_offsets = re.findall(r"tt\.addptr %[xy]\b.*, (i\d+)", binary.asm["ttir"])
    assert scalar_offsets == ["i64", "i64"]


def _compute_without_data(x, resampling, winners):
    launch = gpu.launcher(resampling, x.stride(), x.dtype, torch.device("cpu"))
    launch(x, x, winners)
    return x.new_empty(resampling.output_shape)


def test_a_program_that_cannot_be_built_is_left_to_stock(monkeypatch):
    with mock_driver(), pytest.warns(match="cannot build"):
        monkeypatch.setattr(gpu.resample.jit, "warmup", None)
        assert spatial.pad(nhwc(torch.zeros(1, 8, 2, 2)), (1, 1, 1, 1)) is None
        assert "resample" in spatial.unavailable(torch.device("cpu"))


@pytest.mark.gpu
@needs_gpu
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16], ids=str)
@pytest.mark.parametrize("case", CASES, ids=str)
def test_matches_fp64_on_a_gpu(case, dtype, monkeypatch):
    monkeypatch.setattr(resample, "with_stock_operators", None)
    case.check(dtype, "cuda")
    case.check(dtype, "cuda", special=case in SPECIAL)


@pytest.mark.gpu
@needs_gpu
def test_a_warm_step_can_be_captured_in_a_cuda_graph():
    x = nhwc(torch.randn(2, 8, 9, 9, device="cuda")).requires_grad_()

    def step():
        y = spatial.max_pool(spatial.pad(x, (1, 1, 1, 1), "reflect"), 2)
        return torch.autograd.grad(y, x, y.detach())[0]

    step()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        captured = step()
        assert spatial.pad(x, (0, 89, 0, 1)) is None  # Its table is not on the device yet.
    x.detach().normal_()
    graph.replay()
    assert torch.equal(captured, step())


@pytest.mark.gpu
@needs_gpu
def test_an_output_of_more_than_2_to_the_31_elements():
    if torch.cuda.mem_get_info()[0] < 12 * 2**30:
        pytest.skip("needs 12 GB")
    x = torch.randn(9, 1024, 1024, 64, device="cuda", dtype=torch.bfloat16).movedim(-1, 1).requires_grad_()
    y = spatial.interpolate(x, scale_factor=2)
    assert y.numel() > 2**31 and torch.equal(y[-1, :, 1::2, 1::2], x[-1])
    assert torch.equal(torch.autograd.grad(y, x, y.detach())[0][-1], 4 * x[-1])
