"""What the package needs of PyTorch that has no public name. Each behaviour has a test."""

import contextlib
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.utils._python_dispatch import _disable_current_modes
from torch.utils.hooks import unserializable_hook

Stream = tuple[int, int, int]

_autograd = torch._C._autograd

# With True, the innermost pair of saved-tensor hooks or None.
saved_tensor_hooks = _autograd._top_saved_tensors_default_hooks
# False within the forward of an `autograd.Function`, and in inference mode.
is_outside_functions = torch._C._is_fwd_grad_enabled
has_storage = torch._C._has_storage
is_alias_of = torch._C._is_alias_of  # type: ignore[attr-defined]
without_subclasses = torch._C.DisableTorchFunctionSubclass
new_handle: Callable[[type, Tensor], Any] = Tensor._make_subclass
# Of a CUDA device, by its index. A build without CUDA has neither this function nor a tensor to ask about.
current_stream: Callable[[int], Stream] = getattr(torch._C, "_cuda_getCurrentStream", None)  # type: ignore[assignment]

_set_class = object.__dict__["__class__"].__set__


def is_held_in_cpp(tensor: Tensor) -> bool:
    """Whether anything but its Python object holds it, as autograd or a view does."""
    return tensor._use_count() > 1  # type: ignore[attr-defined]


class FakeMode(FakeTensorMode):
    """Fake tensors on a device that exists.

    Without a GPU, PyTorch's own mode pretends to have one. In torch 2.11 it keeps that pretence in the memory
    of the current thread, and the process crashes once that thread has ended.
    """

    avoid_device_init = False


def is_in_backward() -> bool:
    return torch._C._current_graph_task_id() != -1


def is_under_dynamo() -> bool:
    """Whether the next Python function may be compiled, although this one runs eagerly."""
    return bool(torch._C._dynamo.eval_frame.get_eval_frame_callback())


def compiled_graphs() -> int:
    """How many graphs `torch.compile` has captured in this process. A reset does not lower the count."""
    module = sys.modules.get("torch._dynamo.utils")
    return module.counters["stats"]["unique_graphs"] if module else 0


def is_compiler_at_work() -> bool:
    """Whether the compiler itself is the caller, as it inspects the objects that some code uses."""
    return torch._guards.CompileContext.try_get() is not None


def has_compiled() -> bool:
    """Whether `torch.compile` has compiled anything in this process."""
    module = sys.modules.get("torch._dynamo.convert_frame")
    return module is not None and bool(module.input_codes.seen)


@contextlib.contextmanager
def unobserved() -> Iterator[None]:
    """No mode, hook or profiler of ops counts what runs within this block as the model's work."""
    with _disable_current_modes(), torch._C.DisableTorchFunction():
        yield


@contextlib.contextmanager
def back_under_hooks(hooks: object) -> Iterator[None]:
    """Step out of the saved-tensor hooks that have been entered since `hooks` were the innermost."""
    entered = []
    while (top := saved_tensor_hooks(True)) not in (None, hooks):
        entered.append(top)
        _autograd._pop_saved_tensors_default_hooks()
    try:
        yield
    finally:
        for top in reversed(entered):
            _autograd._push_saved_tensors_default_hooks(*top)


@contextlib.contextmanager
def back_on_stream(stream: Stream | None) -> Iterator[None]:
    """Queue this block's work on `stream`, and make the current stream wait for it."""
    if stream is None or stream == current_stream(stream[1]):
        yield
        return
    earlier = torch.cuda.Stream(stream_id=stream[0], device_index=stream[1], device_type=stream[2])
    with torch.cuda.stream(earlier):
        yield
    torch.cuda.current_stream(stream[1]).wait_stream(earlier)


def swap(first: Tensor, first_class: type, second: Tensor, second_class: type) -> None:
    """Exchange the tensors that two Python objects stand for, and give the objects these classes.

    No op may have taken either as an input, because the profiler holds weak references to those.
    """
    torch._C._swap_tensor_impl(first, second)
    _set_class(first, first_class)
    _set_class(second, second_class)


def add_gradient_hook(tensor: Tensor, name: str, hook: Callable[[Any], Any]) -> None:
    """Like `register_hook` for a tensor with a history, but this is not counted among the user's hooks."""
    if tensor._backward_hooks is None:
        tensor._backward_hooks = OrderedDict()
        tensor.grad_fn._register_hook_dict(tensor)  # type: ignore[union-attr]
    tensor._backward_hooks[name] = unserializable_hook(hook)  # type: ignore[index]


def data_of(tensor: Tensor) -> Tensor:
    """A plain alias without a history."""
    with without_subclasses():
        return tensor.detach()


class _Saving(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, tensor: Tensor) -> Tensor:
        ctx.save_for_backward(tensor)
        return torch.empty(0, device="cpu")


def twin(tensor: Tensor, data: Tensor) -> Tensor:
    """A tensor that holds `data`, and has the very place of `tensor` in the autograd graph.

    Autograd makes one whenever it unpacks a saved tensor.
    """
    with without_subclasses():
        if not tensor.requires_grad:
            return data
        with (
            unobserved(),
            torch.inference_mode(False),
            torch.enable_grad(),
            torch.autograd.graph.saved_tensors_hooks(lambda _: data, lambda packed: packed),
        ):
            # The twin of a leaf would be a new leaf, and would keep the gradient to itself.
            source = tensor.view_as(tensor) if tensor.is_leaf else tensor
            holder = _Saving.apply(source)  # Before torch 2.14, its node lives only as long as it does.
            return holder.grad_fn.saved_tensors[0]


def calling_function(func: Callable[..., Any]) -> Callable[..., Any]:
    """The function that has really called `__torch_function__`, which is two frames up.

    A function of `torch.nn.functional` passes itself by its name. While a wrapper stands under that name,
    that is the wrapper, which has run already.
    """
    caller = sys._getframe(2).f_back
    if caller is None or caller.f_code.co_name != "handle_torch_function":
        return func
    caller = caller.f_back
    if caller is None or caller.f_globals is not vars(F):
        return func
    is_own = type(func) is FunctionType and func.__globals__["__name__"].startswith("torch.")
    if is_own:
        return func
    original = FunctionType(caller.f_code, vars(F))
    # It may leave out the arguments that have their defaults, which only the unreachable function knows.
    given = {name: caller.f_locals[name] for name in caller.f_code.co_varnames[: caller.f_code.co_argcount]}
    original.__defaults__ = tuple(given.values())
    return original
