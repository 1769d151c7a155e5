"""Each behaviour of PyTorch's internals that the package relies on. A new version may break one."""

from unittest import mock

import torch
import torch.nn.functional as F

from autotune.torch_utils import private


class Marked(torch.Tensor):
    pass


def test_a_twin_has_other_data_and_the_same_place_in_the_graph():
    x = torch.ones(3, requires_grad=True)
    y = x * 2
    earlier = (y * 3).sum()
    twin = private.twin(y, torch.full((3,), 7.0))
    assert twin.tolist() == [7, 7, 7]
    assert torch.autograd.grad(earlier + twin.sum(), twin)[0].tolist() == [4, 4, 4]


def test_a_swap_exchanges_tensors_that_autograd_holds():
    first, x = private.new_handle(Marked, torch.empty(0)), torch.ones(3, requires_grad=True)
    second = x.exp()
    loss = second.square().sum()
    private.swap(first, torch.Tensor, second, Marked)
    assert (type(first), type(second), first.shape, second.shape) == (torch.Tensor, Marked, (3,), (0,))
    assert torch.equal(torch.autograd.grad(loss, first)[0], 2 * first)


def test_a_gradient_hook_runs_and_takes_no_number():
    y, number = torch.ones(3, requires_grad=True) * 2, torch.utils.hooks.RemovableHandle.next_id
    private.add_gradient_hook(y, "twice", lambda gradient: gradient * 2)
    assert torch.autograd.grad(y.sum(), y)[0].tolist() == [2, 2, 2]
    assert torch.utils.hooks.RemovableHandle.next_id == number


def test_the_forward_of_a_function_and_a_backward_pass_can_be_told():
    seen = []

    class Noting(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            seen.append((private.is_outside_functions(), private.is_in_backward()))
            return x * 1

        @staticmethod
        def backward(ctx, gradient):
            seen.append((private.is_outside_functions(), private.is_in_backward()))
            return gradient

    Noting.apply(torch.ones((), requires_grad=True)).backward()
    assert seen == [(False, False), (True, True)]


def test_hooks_on_saved_tensors_can_be_left_for_a_while():
    outer, inner = (torch.autograd.graph.saved_tensors_hooks(lambda x: x, lambda x: x) for _ in range(2))
    with outer:
        hooks = private.saved_tensor_hooks(True)
        with inner:
            with private.back_under_hooks(hooks):
                assert private.saved_tensor_hooks(True) == hooks
            assert private.saved_tensor_hooks(True) == (inner.pack_hook, inner.unpack_hook)


def test_a_wrapper_of_a_function_is_not_mistaken_for_that_function():
    class Passing(torch.Tensor):
        @classmethod
        def __torch_function__(cls, func, types, args=(), kwargs=None):
            return call(func, args[0].as_subclass(torch.Tensor), kwargs)

    def call(func, x, kwargs):
        return private.calling_function(func)(x, **kwargs)

    relu = F.relu
    with mock.patch.object(F, "relu", lambda x, inplace=False: relu(x) + 1):
        assert F.relu(torch.ones(1).as_subclass(Passing)).item() == 2


def test_compiled_code_can_be_told():
    torch.compiler.reset()
    assert not private.has_compiled() and not private.is_under_dynamo()
    torch.compile(lambda x: x + 1, backend="eager")(torch.ones(1))
    assert private.has_compiled()
