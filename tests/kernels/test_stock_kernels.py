import dataclasses
import pickle
import subprocess
import sys

import pytest
import torch
from torch._subclasses import FakeTensorMode

from autotune.kernels import KERNELS, NormCall
from autotune.kernels.norm import stock
from tests.kernels.cases import DTYPES, KINDS, Case, error


@pytest.mark.parametrize("parameters", DTYPES)
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("kind", KINDS)
def test_stock_takes_parameters_of_any_dtype(kind, dtype, parameters):
    Case(kind, (3, 6, 11), dtype, parameters=parameters).check("stock")


@pytest.mark.parametrize("kind", ["batch", "instance"])
def test_stock_never_rounds_running_statistics_to_the_dtype_of_the_input(kind):
    Case(kind, dtype=torch.bfloat16, weight=False, bias=False, training=False).check("stock")
    x, _, call = Case(kind, dtype=torch.bfloat16, weight=False, bias=False).tensors()
    before = call.running_var.clone()
    KERNELS["stock"].run(x, call._replace(momentum=0.0), None)
    torch.testing.assert_close(call.running_var, before, rtol=1e-6, atol=0)


def test_stock_group_norm_hands_a_gpu_parameters_in_the_dtype_of_the_input(monkeypatch):
    seen = []
    monkeypatch.setattr(stock, "_GROUP_NORM", lambda x, _, w, b, eps: seen.extend([w, b]))
    with FakeTensorMode():
        x, weight = torch.empty(2, 4, 3, 3, dtype=torch.float16, device="cuda"), torch.empty(4, device="cuda")
        KERNELS["stock"].run(x, NormCall("group", weight, weight, None, None, True, 0.0, 1e-5, 2), None)
    assert [parameter.dtype for parameter in seen] == [torch.float16, torch.float16]


@pytest.mark.parametrize("training", [True, False])
def test_native_matches_fp64(training):
    Case(training=training).check("native")


@pytest.mark.parametrize("kernel", ["cudnn", "miopen"])
def test_vendor_kernels_take_only_an_affine_batch_norm_on_a_gpu(kernel):
    with FakeTensorMode():
        x, ones = torch.empty(2, 4, 3, 3, device="cuda"), torch.empty(4, device="cuda")
        call = NormCall("batch", ones, ones, ones, ones, True, 0.1, 1e-5)
        assert KERNELS[kernel].takes(x, call)
        assert KERNELS[kernel].run(x, call, None).shape == x.shape
        assert not KERNELS[kernel].takes(x, call._replace(bias=None))
        assert not KERNELS[kernel].takes(x, call._replace(kind="instance"))
    assert not KERNELS[kernel].takes(*Case().tensors()[::2])


def test_group_norm_stands_in_for_an_instance_norm_without_running_statistics():
    Case("instance", running=False).check("group_norm")
    assert not KERNELS["group_norm"].takes(*Case("instance").tensors()[::2])


@pytest.mark.parametrize("shape", [(5, 6), (3, 6, 7), (3, 6, 5, 7), (2, 6, 3, 4, 5)])
@pytest.mark.parametrize("affine", [True, False])
@pytest.mark.parametrize("dtype", DTYPES)
def test_affine_matches_fp64_at_any_rank(shape, affine, dtype):
    Case(shape=shape, dtype=dtype, training=False, weight=affine, bias=affine).check("affine")


@pytest.mark.parametrize(
    ("dtype", "mean"), [(torch.float32, 1000), (torch.bfloat16, 100), (torch.float16, 100)]
)
def test_affine_keeps_its_digits_at_a_large_mean(dtype, mean):
    Case(dtype=dtype, mean=mean, training=False).check("affine")


def test_affine_reads_live_parameters_and_only_in_eval_mode():
    x, _, call = Case(training=False).tensors()
    before = KERNELS["affine"].run(x, call, None)
    call.bias.data += 1
    assert error(KERNELS["affine"].run(x, call, None), before.double() + 1) < 1e-6
    assert not KERNELS["affine"].takes(x, call._replace(use_input_stats=True))


@pytest.mark.parametrize(
    ("case", "change"),
    [
        (Case(shape=(1, 6, 1, 1)), {}),
        (Case("instance", (3, 6, 1, 1), running=False), {}),
        (Case(), {"weight": torch.ones(5)}),
        (Case(), {"running_var": None}),
        (Case(training=False, running=False), {}),
        (Case("group", groups=4), {}),
    ],
)
def test_what_stock_refuses_is_left_to_stock(case, change):
    x, _, call = case.tensors()
    call = call._replace(**change)
    assert [name for name, kernel in KERNELS.items() if kernel.takes(x, call)] == ["stock"]
    with pytest.raises((ValueError, RuntimeError)):
        KERNELS["stock"].run(x, call, None)


def test_an_empty_batch_is_left_to_stock():
    x, _, call = Case(shape=(0, 6, 5, 7)).tensors()
    assert [name for name, kernel in KERNELS.items() if kernel.takes(x, call)] == ["stock"]


def test_an_unavailable_kernel_says_why(monkeypatch):
    monkeypatch.setitem(sys.modules, "triton", None)
    monkeypatch.setattr(torch.version, "hip", None)
    assert "triton cannot be imported" in KERNELS["triton"].unavailable(torch.device("cuda"))
    assert "ROCm" in KERNELS["miopen"].unavailable(torch.device("cuda"))
    assert KERNELS["numba"].unavailable(torch.device("cpu")) is None


def test_kernels_can_be_pickled():
    for name, kernel in KERNELS.items():
        assert dataclasses.asdict(pickle.loads(pickle.dumps(kernel)))["name"] == name


def test_importing_the_kernels_imports_no_compiler():
    code = "import sys, autotune.kernels; print({'numba', 'triton', 'torch._dynamo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
