"""The convolution kernels against fp64."""

import math

import pytest
import torch
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from torch.profiler import profile

from autotune.kernels.conv import Geometry, depthwise, depthwise_launch, geometry_of
from autotune.kernels.simd import threads
from autotune.layers import ops
from autotune.torch_utils.tensors import layout_of, memory_format

TOLERANCES = {torch.float32: 3e-6, torch.bfloat16: 6e-3, torch.float16: 1e-3}
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]


def tensors(kernel, shape, taps, dtype=torch.float32, device="cpu"):
    torch.manual_seed(0)
    weight = (shape[1], 1, *taps) if kernel == "depthwise" else (5, shape[1], *taps)
    made = (torch.randn(size).to(device, dtype) for size in (shape, weight, weight[:1]))
    return [tensor.requires_grad_() for tensor in made]


def convolve(kernel, x, weight, bias, *geometry):
    op = torch.conv2d if weight.dim() == 4 else torch.conv3d
    groups = x.shape[1] // weight.shape[1]
    return ops.run_conv(op, x, weight, bias, (*geometry, groups), "nhwc", x.dtype, kernel)


def results(y, leaves):
    dy = torch.linspace(0, 50, y.numel(), device=y.device).view(y.shape).sin().add(0.5).bfloat16().to(y.dtype)
    return y, *torch.autograd.grad(y, [leaf for leaf in leaves if leaf.requires_grad], dy)


def check(kernel, leaves, *geometry):
    y = convolve(kernel, *leaves, *geometry)
    assert type(y.grad_fn).__name__ == "_ConvolutionBackward"
    assert not y._is_view()
    assert y.is_contiguous(memory_format=memory_format("nhwc", y.dim()))
    wide = [leaf.detach().cpu().double().requires_grad_(leaf.requires_grad) for leaf in leaves]
    exact = results(convolve("stock", *wide, *geometry), wide)
    for found, truth in zip(results(y, leaves), exact, strict=True):
        assert found.dtype == y.dtype
        assert (found.cpu() - truth).norm() <= TOLERANCES[y.dtype] * (truth.norm() + 1)


@st.composite
def cases(draw, most_taps, most_padding):
    rank = draw(st.sampled_from([2, 3]))

    def each(low, high):
        return draw(st.tuples(*[st.integers(low, high)] * rank))

    shape = (draw(st.integers(1, 3)), draw(st.sampled_from([2, 15, 16, 17, 40])), *each(1, 9))
    geometry = (each(1, 3), each(0, most_padding), each(1, 2))
    return shape, each(1, most_taps), geometry, draw(st.sampled_from(list(TOLERANCES)))


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(cases(4, 3))
def test_depthwise_matches_fp64(case):
    shape, taps, geometry, dtype = case
    assume(geometry_of(shape, (shape[1], 1, *taps), (*geometry, shape[1])))
    check("depthwise", tensors("depthwise", shape, taps, dtype), *geometry)


@pytest.mark.parametrize("device", DEVICES)
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(cases(1, 0))
def test_matmul_matches_fp64(device, case):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    shape, taps, geometry, dtype = case
    check("matmul", tensors("matmul", shape, taps, dtype, device), *geometry)


@pytest.mark.parametrize(("kernel", "taps"), [("depthwise", (3, 5)), ("matmul", (1, 1))])
class TestEachKernel:
    @pytest.mark.parametrize("frozen", [0, 1, 2])
    def test_frozen_inputs(self, kernel, taps, frozen):
        leaves = tensors(kernel, (2, 6, 7, 8), taps)
        leaves[frozen].requires_grad_(False)
        check(kernel, leaves, 1, "same", 1)

    def test_double_backward(self, kernel, taps):
        leaves = tensors(kernel, (2, 6, 7, 8), taps)

        def penalty_gradients(name):
            (dx,) = torch.autograd.grad(
                convolve(name, *leaves, 2, 0, 1).square().sum(), leaves[0], create_graph=True
            )
            return torch.autograd.grad(dx.square().sum(), leaves)

        torch.testing.assert_close(penalty_gradients(kernel), penalty_gradients("stock"), rtol=1e-4, atol=0.1)

    def test_jacobians_and_vmap(self, kernel, taps):
        x, weight, bias = tensors(kernel, (1, 2, 4, 5), taps)

        def jacobians(name):
            def f(x):
                return convolve(name, x, weight, bias, 1, 0, 1)

            return torch.autograd.functional.jacobian(f, x, vectorize=True), torch.func.jacrev(f)(x)

        torch.testing.assert_close(jacobians(kernel), jacobians("stock"))

    def test_backward_inside_autocast_keeps_fp32(self, kernel, taps):
        leaves = tensors(kernel, (2, 6, 7, 8), taps)
        with torch.autocast("cpu"):
            check(kernel, leaves, 1, 0, 1)

    def test_saved_tensors_may_come_back_in_another_layout(self, kernel, taps):
        with torch.autograd.graph.saved_tensors_hooks(lambda t: t.detach().contiguous(), lambda t: t):
            check(kernel, tensors(kernel, (2, 6, 7, 8), taps), 1, 0, 1)

    @pytest.mark.parametrize("stored", ["nchw", "nhwc"])
    @pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
    def test_the_weights_gradient_has_its_strides(self, kernel, taps, stored, dtype):
        x, weight, _ = tensors(kernel, (2, 6, 7, 8), taps)
        weight = weight.detach().to(memory_format=memory_format(stored, 4), copy=True).requires_grad_()
        convolve(kernel, x.to(dtype), weight, None, 1, 0, 1).sum().backward()
        assert weight.grad.stride() == weight.stride()

    def test_a_gradient_that_is_not_finite_stays_so(self, kernel, taps):
        leaves = tensors(kernel, (2, 6, 7, 8), taps, torch.bfloat16)
        y = convolve(kernel, *leaves, 1, 0, 1)
        dy = torch.ones_like(y)
        dy[1, 2, 3, 3] = math.inf
        assert not any(gradient.isfinite().all() for gradient in torch.autograd.grad(y, leaves, dy))

    def test_mistakes_get_stocks_error(self, kernel, taps):
        x, weight, bias = tensors(kernel, (2, 6, 7, 8), taps)
        settings = (1, 0, 1, 6 // weight.shape[1])
        with pytest.raises(RuntimeError, match="channels"):
            ops.run_conv(torch.conv2d, x[:, :5], weight, bias, settings, "nhwc", x.dtype, kernel)
        with pytest.raises(RuntimeError, match="bias"):
            convolve(kernel, x, weight, bias[:2], 1, 0, 1)
        assert convolve(kernel, x[:0], weight, bias, 1, 0, 1).shape[0] == 0

    @pytest.mark.parametrize("dynamic", [False, True])
    def test_compiles_to_one_graph(self, kernel, taps, dynamic):
        leaves = tensors(kernel, (2, 6, 7, 8), taps)
        torch.compiler.reset()
        compiled = torch.compile(convolve, fullgraph=True, backend="aot_eager", dynamic=dynamic)
        with profile() as run:
            found = results(compiled(kernel, *leaves, 1, 0, 1), leaves)
        torch.testing.assert_close(found, results(convolve(kernel, *leaves, 1, 0, 1), leaves))
        assert any("depthwise_backward" in event.name for event in run.events()) == (kernel == "depthwise")


@pytest.mark.parametrize("kernel", ["depthwise", "matmul"])
def test_another_kind_of_convolution_runs_stock(kernel):
    x, weight = torch.randn(2, 4, 6, 6), torch.randn(4, 2, 3, 3, requires_grad=True)
    assert torch.equal(
        convolve(kernel, x, weight, None, 1, 1, 1), convolve("stock", x, weight, None, 1, 1, 1)
    )


@pytest.mark.parametrize("count", [2, 3, 8])
def test_any_thread_count_is_right_and_repeatable(count, monkeypatch):
    monkeypatch.setattr(threads, "count", lambda: count)
    leaves = tensors("depthwise", (3, 40, 37, 41), (3, 3))
    check("depthwise", leaves, 2, 1, 1)
    first, second = (results(convolve("depthwise", *leaves, 2, 1, 1), leaves) for _ in range(2))
    assert all(map(torch.equal, first, second))


def test_fp16_on_a_processor_that_cannot_convert_it(monkeypatch):
    monkeypatch.setattr(depthwise_launch, "converts", lambda dtype: dtype != torch.float16)
    check("depthwise", tensors("depthwise", (2, 6, 7, 8), (3, 3), torch.float16), 1, 1, 1)


def test_depthwise_stays_within_its_buffers():
    """A stray read meets NaN, and a stray write replaces one."""
    x, weight, bias = (leaf.detach() for leaf in tensors("depthwise", (2, 19, 5, 7), (3, 3)))
    dy, buffers = torch.randn(2, 19, 3, 4), []

    def guarded(tensor):
        buffers.append(torch.full((tensor.numel() + 128,), math.nan))
        return buffers[-1][64:-64].view(tensor.movedim(1, -1).shape).movedim(-1, 1).copy_(tensor)

    dx, dweight, geometry = guarded(x), torch.empty_like(weight), Geometry((2, 2), (1, 1), (1, 1), 19)
    depthwise_launch.backward(guarded(dy), guarded(x), weight, geometry, dx, dweight, bias)
    exact = torch.ops.aten.convolution_backward(
        dy, x, weight, [19], *geometry[:3], False, [0, 0], 19, [True] * 3
    )
    torch.testing.assert_close((dx, dweight, bias), exact)
    assert layout_of(dx) == "nhwc"
    assert all(buffer[:64].isnan().all() and buffer[-64:].isnan().all() for buffer in buffers)


def test_the_operators_pass_opcheck_and_check_their_arguments():
    x, weight, _ = (leaf.detach() for leaf in tensors("depthwise", (2, 6, 7, 8), (3, 3)))
    for taps, bias in (((3, 3), True), ((7, 8), False)):
        leaves = tensors("depthwise", (2, 6, 7, 8), taps)
        torch.library.opcheck(
            depthwise.depthwise, (*leaves[:2], leaves[2] if bias else None, [1, 1], [0, 0], [1, 1])
        )
    torch.library.opcheck(depthwise.depthwise_backward, (x, x, weight, [1, 1], [1, 1], [1, 1], True))
    with pytest.raises(ValueError, match="not this convolution's"):
        depthwise.depthwise_backward(x, x, weight, [2, 2], [1, 1], [1, 1], True)
    with pytest.raises(ValueError, match="no depthwise convolution"):
        depthwise.depthwise_backward(x, x, weight[:3], [1, 1], [1, 1], [1, 1], True)
