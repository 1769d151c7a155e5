import math

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from autotune.kernels import KERNELS, Activation
from autotune.kernels.norm.nhwc.cpu import job, launch
from autotune.kernels.norm.nhwc.cpu.steps import TILE_LINES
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
    nhwc,
    results,
    textbook,
)
from tests.kernels.guards import check_within_bounds

run = KERNELS["numba"].run


@st.composite
def cases(draw):
    groups = draw(st.integers(1, 9))
    channels = groups * draw(st.integers(1, 12))
    space = [draw(st.integers(8, 23)), *draw(st.lists(st.integers(1, 5), min_size=1, max_size=2))]
    kind, activation = draw(st.sampled_from(KINDS)), draw(st.sampled_from((None, *ACTIVATIONS)))
    return Case(
        kind,
        (draw(st.integers(1, 5)), channels, *space),
        draw(st.sampled_from(DTYPES)),
        activation,
        groups,
        *(draw(st.booleans()) for _ in ("weight", "bias", "running")),
        pre=draw(st.sampled_from((None, "channel") if kind == "batch" else (None, "channel", "sample"))),
        residual=draw(st.booleans()) and activation in (None, ACTIVATIONS[0], ACTIVATIONS[2]),
        sliced=draw(st.booleans()),
    )


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(cases())
def test_any_case_matches_fp64(case):
    case.check("numba")


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("kind", KINDS)
def test_fused_activations_match_fp64(kind, activation):
    Case(kind, (3, 24, 9, 7), activation=activation).check("numba")


@pytest.mark.parametrize(
    "shape", [(9, 6, 1, 1), (3, 1, 5, 7), (2, 1001, 3, 1), (16, 960, 2, 2), (2, 3, 1, 1, 9)]
)
def test_ambiguous_strides_and_awkward_channel_counts(shape):
    Case("batch", shape).check("numba")
    Case("group", shape, groups=1).check("numba")


@pytest.mark.parametrize("channels", [3, 16, 24])
def test_every_way_for_the_data_to_end_near_the_end_of_a_tile(channels):
    folds = job.split(channels * 1000, 1, channels, 0, 1).folds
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


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_activations_over_their_whole_range(activation):
    z = torch.cat([torch.linspace(-80, 80, 4001), torch.tensor([-1e30, -200.0, -3.0, 0.0, 3.0, 6.0, 1e30])])
    x, bias = nhwc(torch.zeros(1, len(z), 2, 1)), z.clone().requires_grad_()
    call = Case(running=False).tensors()[2]._replace(weight=None, bias=bias)
    y = run(x, call, activation)[0, :, 0, 0]
    wide = z.double().requires_grad_()
    exact = activate(wide, activation)
    torch.testing.assert_close(
        y.double(), exact, rtol=5e-7, atol=1e-30 if activation.name == "silu" else 1e-6
    )
    gradient, exact_gradient = (
        torch.autograd.grad(y.sum(), bias)[0],
        torch.autograd.grad(exact.sum(), wide)[0],
    )
    torch.testing.assert_close(gradient.double(), exact_gradient, rtol=0, atol=2e-6)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
def test_16_bit_outputs_are_the_fp32_ones_rounded_to_the_nearest(dtype):
    x, _, call = Case(shape=(4, 40, 9, 9), dtype=dtype).tensors()
    assert torch.equal(run(x, call, None), run(x.float(), call, None).to(dtype))


@pytest.mark.parametrize("poison", [math.nan, math.inf])
@pytest.mark.parametrize("where", ["input", "gradient"])
@pytest.mark.parametrize("activation", [None, *ACTIVATIONS])
@pytest.mark.parametrize("dtype", DTYPES)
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


def test_fp16_on_a_processor_that_cannot_convert_it(monkeypatch):
    monkeypatch.setattr(launch, "converts", lambda dtype: dtype != torch.float16)
    case = Case(
        "group", (2, 16, 5, 3), torch.float16, ACTIVATIONS[0], pre="sample", residual=True, sliced=True
    )
    case.check("numba")
    check_add_bias(case)


def test_an_unknown_activation_is_refused():
    with pytest.raises(ValueError, match="gelu"):
        run(*Case().tensors()[::2], Activation("gelu"))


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
