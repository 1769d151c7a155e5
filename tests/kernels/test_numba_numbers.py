import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from autotune.kernels import KERNELS, Activation
from autotune.kernels.fused import function
from autotune.kernels.fused.cpu import backend
from autotune.kernels.fused.cpu.lines import TILE_LINES
from autotune.kernels.simd import threads
from tests.kernels.cases import (
    ACTIVATIONS,
    DTYPES,
    KINDS,
    Case,
    activate,
    assert_matches,
    check_add_bias,
    error,
    results,
    textbook,
)
from tests.kernels.guards import check_within_bounds

run = KERNELS["numba"].run


@st.composite
def shapes(draw):
    groups = draw(st.integers(1, 9))
    space = [draw(st.integers(8, 23)), *draw(st.lists(st.integers(1, 5), max_size=2))]
    return groups, (draw(st.integers(2, 5)), groups * draw(st.integers(2, 12)), *space)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(KINDS), shapes(), st.booleans(), st.booleans())
def test_any_shape_matches_fp64(kind, grouped, running, sliced):
    """Random chains are in test_chains.py, where each needs a compilation of its own."""
    groups, shape = grouped
    Case(kind, shape, activation=Activation("silu"), groups=groups, running=running, sliced=sliced).check(
        "numba"
    )


@pytest.mark.parametrize(
    "shape", [(9, 6, 1, 1), (3, 1, 5, 7), (2, 1001, 3, 1), (16, 960, 2, 2), (2, 3, 1, 1, 9), (2, 3, 2)]
)
def test_ambiguous_strides_and_awkward_channel_counts(shape):
    Case("batch", shape).check("numba")
    Case("group", shape, groups=1).check("numba")


@pytest.mark.parametrize(("channels", "folds"), [(3, 32), (16, 4), (24, 4)])
def test_every_way_for_the_data_to_end_near_the_end_of_a_tile(channels, folds):
    for pixels in range((TILE_LINES - 1) * folds, (TILE_LINES + 3) * folds + 1):
        check_within_bounds("numba", Case(shape=(1, channels, 1, pixels), activation=Activation("silu")))


@pytest.mark.parametrize("dtype", DTYPES)
def test_parameters_and_buffers_in_16_bits(dtype):
    Case(dtype=dtype, parameters=torch.bfloat16).check("numba")


@pytest.mark.parametrize("kind", KINDS)
def test_a_mean_of_1000_deviations_costs_no_digits(kind):
    case = Case(kind, (2, 6, 20, 21, 22), mean=1000)
    x, dy, call = case.tensors()
    x = x.detach().contiguous().requires_grad_()
    stock = results(KERNELS["stock"].run(x, call, None), x, dy.contiguous(), call)
    own, exact = case.solve("numba"), case.exact()
    assert_matches(own, exact, case.dtype)
    for name in exact:
        assert error(own[name], exact[name]) <= 10 * max(error(stock[name], exact[name]), 2**-24), name


@pytest.mark.parametrize("corner", [0.0, 700.0])
def test_a_nearly_constant_image_whose_first_pixel_may_be_an_outlier(corner):
    case = Case("instance", (1, 4, 150, 150))
    (x, dy, call), (wide, wide_dy, wide_call) = case.tensors(), case.tensors(wide=True)
    x.data.mul_(1e-3).add_(700)[:, :, 0, 0] = corner
    wide.data.copy_(x)
    exact = results(textbook(wide, wide_call), wide, wide_dy, wide_call)
    assert_matches(results(run(x, call, None), x, dy, call), exact, case.dtype)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_16_bit_outputs_are_the_fp32_ones_rounded_to_the_nearest(dtype):
    x, _, call = Case(shape=(4, 40, 9, 9), dtype=dtype).tensors()
    assert torch.equal(run(x, call, None), run(x.float(), call, None).to(dtype))


@pytest.mark.parametrize("poison", [math.nan, math.inf])
@pytest.mark.parametrize("where", ["input", "gradient"])
@pytest.mark.parametrize(
    ("activation", "dtype"),
    [*((None, dtype) for dtype in DTYPES), *((activation, torch.float32) for activation in ACTIVATIONS)],
)
def test_nan_and_inf_spread_to_the_channels_that_they_reach_in_stock(dtype, activation, where, poison):
    def spoiled(layer):
        x, dy, call = Case(dtype=dtype, bias=False).tensors()
        (x if where == "input" else dy).data[1, 2] = poison
        found = results(layer(x, call), x, dy, call)
        per_channel = {k: v.transpose(0, 1) if v.dim() > 1 else v for k, v in found.items()}
        return {name: value.reshape(6, -1).isfinite().all(1).tolist() for name, value in per_channel.items()}

    own = spoiled(lambda x, call: run(x, call, activation))
    assert own == spoiled(lambda x, call: activate(KERNELS["stock"].run(x, call, None), activation))
    assert not own["dx"][2]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(1, 1, 1, 3), (3, 5, 7, 3), (2, 17, 3, 3, 3), (1, 24, 45, 47)])
@pytest.mark.parametrize("kind", ["batch", "instance"])
def test_nothing_outside_the_buffers_is_used(kind, shape, dtype):
    check_within_bounds("numba", Case(kind, shape, dtype, Activation("silu"), running=kind == "batch"))


def test_fp16_is_left_to_stock_on_a_processor_that_cannot_convert_it(monkeypatch):
    monkeypatch.setattr(backend, "converts", lambda dtype: dtype != torch.float16)
    monkeypatch.setattr(function, "_norms", {})
    case = Case("group", (2, 16, 5, 3), torch.float16, ACTIVATIONS[0], pre="sample", residual=True)
    assert function.try_run(*case.tensors()[::2]) is None
    case.check("numba")


def test_an_unknown_activation_is_refused():
    with pytest.raises(ValueError, match="swish"):
        run(*Case().tensors()[::2], Activation("swish"))


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(
    "case",
    [
        Case("batch", (3, 32, 25, 27), activation=ACTIVATIONS[0], pre="channel", residual=True, sliced=True),
        Case("group", (2, 16, 11, 13, 15), activation=ACTIVATIONS[2], pre="sample", residual=True),
        Case("group", (4, 48, 19, 17), mean=1000, pre="sample", sliced=True),
        Case("instance", (2, 24, 33, 35), running=False, mean=1000, pre="channel", sliced=True),
    ],
)
def test_fused_terms_and_sliced_gradients_on_several_threads(case, count, monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: count)
    check_within_bounds("numba", case)
    check_add_bias(case)
