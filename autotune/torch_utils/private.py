"""What the package needs of PyTorch that has no public name. Each behaviour has a test.

No other module names a private function, class or module of PyTorch. They do read the private fields of
single objects, such as a module's `_parameters` and hooks, or a tensor's `_version`.
"""

import contextlib
import sys
from collections import OrderedDict
from collections.abc import Callable, Iterator
from datetime import timedelta
from types import FunctionType
from typing import Any

import torch

# Leaving the modes would import this in mid-step, where an import hook looks like the model reading a file.
import torch._subclasses.schema_check_mode
import torch.nn.functional as F
from torch import Tensor
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.autograd import forward_ad
from torch.utils import _python_dispatch, _pytree
from torch.utils.hooks import unserializable_hook

# Modules and containers.

ConvBase = torch.nn.modules.conv._ConvNd
BatchNormBase = torch.nn.modules.batchnorm._BatchNorm
InstanceNormBase = torch.nn.modules.instancenorm._InstanceNorm
CALL_SLOT = "_compiled_call_impl"  # A module's call runs the function in this attribute, if there is one.
MODULE_CALL = torch.nn.Module._wrapped_call_impl.__code__
GLOBAL_HOOKS = [
    getattr(torch.nn.modules.module, f"_global_{name}_hooks")
    for name in ("forward_pre", "forward", "backward", "backward_pre")
]
tree_leaves, tree_map, tree_map_only = _pytree.tree_leaves, _pytree.tree_map, _pytree.tree_map_only


def caches_parametrizations() -> bool:
    return bool(torch.nn.utils.parametrize._cache_enabled)


# Modes, which see the ops that run under them.

TorchDispatchMode = _python_dispatch.TorchDispatchMode
dispatch_modes = torch._C._len_torch_dispatch_stack  # How many are on.
dispatch_mode_at = torch._C._get_dispatch_stack_at
function_modes = torch._C._len_torch_function_stack  # How many are on.
is_function_mode_on = torch._C._is_torch_function_mode_enabled
push_function_mode, pop_function_mode = torch.overrides._push_mode, torch.overrides._pop_mode
with_torch_function, without_torch_function = torch._C._EnableTorchFunction, torch._C.DisableTorchFunction
without_subclasses = torch._C.DisableTorchFunctionSubclass


def default_device_mode() -> Any:
    """The function mode through which `torch.set_default_device` works, or None."""
    return getattr(torch._GLOBAL_DEVICE_CONTEXT, "device_context", None)


def unobserved() -> contextlib.AbstractContextManager[None]:
    """No mode, hook or profiler of ops counts what runs within this block as the model's work."""
    # Ctrl-C can stop a generator half way, but not PyTorch's guard.
    return _without_modes() if dispatch_modes() else without_torch_function()


@contextlib.contextmanager
def _without_modes() -> Iterator[None]:
    with _python_dispatch._disable_current_modes(), without_torch_function():
        yield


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


class FakeMode(FakeTensorMode):
    """Fake tensors on a device that exists.

    Without a GPU, PyTorch's own mode pretends to have one. In torch 2.11 it keeps that pretence in the memory
    of the current thread, and the process crashes once that thread has ended.
    """

    avoid_device_init = False


# Tensors.

has_storage = torch._C._has_storage
is_alias_of = torch._C._is_alias_of  # type: ignore[attr-defined]
is_view = Tensor._is_view
is_symbolic_zero = Tensor._is_zerotensor  # Such a gradient has no memory to read.
new_handle: Callable[[type, Tensor], Any] = Tensor._make_subclass
_set_class = object.__dict__["__class__"].__set__


def address(tensor: Tensor) -> int:
    """Equal for tensors that share memory."""
    return tensor.untyped_storage()._cdata


def is_held_in_cpp(tensor: Tensor) -> bool:
    """Whether anything but its Python object holds it, as autograd or a view does."""
    return tensor._use_count() > 1  # type: ignore[attr-defined]


def wraps_tensors(tensor: Tensor) -> bool:
    """Whether it is of a subclass that has its own `__torch_dispatch__`."""
    return torch._C._dispatch_keys(tensor).has(torch._C.DispatchKey.Python)


def data_of(tensor: Tensor) -> Tensor:
    """A plain alias without a history."""
    with without_subclasses():
        return tensor.detach()


def swap(first: Tensor, first_class: type, second: Tensor, second_class: type) -> None:
    """Exchange the tensors that two Python objects stand for, and give the objects these classes.

    No op may have taken either as an input, because the profiler holds weak references to those.
    """
    torch._C._swap_tensor_impl(first, second)
    _set_class(first, first_class)
    _set_class(second, second_class)


# Autograd.

_autograd = torch._C._autograd
# With True, the innermost pair of saved-tensor hooks or None.
saved_tensor_hooks = _autograd._top_saved_tensors_default_hooks
# False within the forward of an `autograd.Function`, and in inference mode.
is_outside_functions = torch._C._is_fwd_grad_enabled
is_under_torch_func = torch._C._are_functorch_transforms_active
keeps_graph = _autograd._get_current_graph_task_keep_graph  # Whether this backward pass has `retain_graph`.


def is_in_backward() -> bool:
    return torch._C._current_graph_task_id() != -1


def is_in_forward_mode() -> bool:
    return forward_ad._current_level >= 0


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


def add_gradient_hook(tensor: Tensor, name: str, hook: Callable[[Any], Any]) -> None:
    """Like `register_hook` for a tensor with a history, but this is not counted among the user's hooks."""
    if tensor._backward_hooks is None:
        tensor._backward_hooks = OrderedDict()
        tensor.grad_fn._register_hook_dict(tensor)  # type: ignore[union-attr]
    tensor._backward_hooks[name] = unserializable_hook(hook)  # type: ignore[index]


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
        with unobserved(), torch.inference_mode(False), torch.enable_grad():
            # The twin of a leaf would be a new leaf, and would keep the gradient to itself.
            source = tensor.view_as(tensor) if tensor.is_leaf else tensor
            try:  # Ctrl-C could leave the hooks of PyTorch's own context manager on.
                _autograd._push_saved_tensors_default_hooks(lambda _: data, lambda packed: packed)
                holder = _Saving.apply(source)  # Before torch 2.14, its node lives only as long as it does.
            finally:
                _autograd._pop_saved_tensors_default_hooks()
            return holder.grad_fn.saved_tensors[0]


# Operators.

OPERATOR_CLASSES = (torch._ops.OperatorBase, torch._ops.OpOverloadPacket)
BUILT_IN = torch._VF  # The functions of `torch` as they were before anybody replaced one.
linear = torch._C._nn.linear
multiply_each, norm_of_each, copy_each = torch._foreach_mul, torch._foreach_norm, torch._foreach_copy_
conv_backend = torch._C._select_conv_backend


def schema_of(operator: Any) -> Any:
    return operator._schema


def has_native_convolutions(dtype: torch.dtype) -> bool:
    """Whether oneDNN has instructions for this 16-bit dtype on this CPU."""
    if dtype == torch.bfloat16:
        return torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.ops.mkldnn._is_mkldnn_fp16_supported()


# The compiler. None of these but `dynamo_config` imports it.

WRAPPED = "_orig_mod"  # The name of the user's module within the wrapper that `torch.compile` makes.
dynamo_callback = torch._C._dynamo.eval_frame.get_eval_frame_callback


def is_under_dynamo() -> bool:
    """Whether the next Python function may be compiled, although this one runs eagerly."""
    return bool(dynamo_callback())


def is_dynamo_imported() -> bool:
    return "torch._dynamo" in sys.modules


def dynamo_config() -> Any:
    return torch._dynamo.config


def compiled_graphs() -> int:
    """How many graphs `torch.compile` has captured in this process. A reset does not lower the count."""
    module = sys.modules.get("torch._dynamo.utils")
    return module.counters["stats"]["unique_graphs"] if module else 0


def has_compiled() -> bool:
    """Whether `torch.compile` has compiled anything in this process."""
    module = sys.modules.get("torch._dynamo.convert_frame")
    return module is not None and bool(module.input_codes.seen)


def is_compiler_at_work() -> bool:
    """Whether the compiler itself is the caller, as it inspects the objects that some code uses."""
    return torch._guards.CompileContext.try_get() is not None


def is_compiled_function(value: object) -> bool:
    """`torch.compiler.disable` marks its functions in the same way, and once more."""
    marks = vars(value) if isinstance(value, FunctionType) else {}
    return "_torchdynamo_orig_callable" in marks and not marks.get("_torchdynamo_disable")


def is_exporting() -> bool:
    """In torch 2.11, `torch.compiler.is_exporting()` also holds under `torch.compile`."""
    return torch.compiler._is_exporting_flag


def assume_constant_result(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like the function of this name in `torch.compiler`, which imports the compiler."""
    function._dynamo_marked_constant = True  # type: ignore[attr-defined]
    return function


# CUDA. A build without it lacks these functions, so none is required at import.

Stream = tuple[int, int, int]
# Of a CUDA device, by its index. A build without CUDA has neither this function nor a tensor to ask about.
current_stream: Callable[[int], Stream] = getattr(torch._C, "_cuda_getCurrentStream", None)  # type: ignore[assignment]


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


def pause_gpu(cycles: int) -> None:
    torch.cuda._sleep(cycles)


def clear_cublas_workspaces() -> None:
    torch._C._cuda_clearCublasWorkspaces()


def abandon_pool(device_index: int, pool: Any) -> None:
    """Stop allocating from the pool of a capture that has failed, and give up the capture's share of it."""
    torch._C._cuda_endAllocateToPool(device_index, pool)
    torch._C._cuda_releasePool(device_index, pool)


# Process groups.


def default_store() -> Any:
    return torch.distributed.distributed_c10d._get_default_store()


def group_timeout(group: Any, device: torch.device | None) -> timedelta:
    return group._get_backend(device).options._timeout


def set_group_timeout(group: Any, device: torch.device | None, timeout: timedelta) -> None:
    group._get_backend(device)._set_default_timeout(timeout)


def is_joined(wrapper: Any) -> bool:
    """Whether this `DistributedDataParallel` runs under `join`, where ranks take unequal numbers of steps."""
    return wrapper._join_config.enable


# Places in PyTorch that are recognised or wrapped by name.

LIBRARY_PATH = torch._C.__file__
OPS_MODULE, SUBCLASSES_MODULE = "torch._ops", "torch._subclasses"
# These keep no state of a model.
PURE_MODULES = ("torch._tensor", "torch._VF", "torch.utils._contextlib", "torch._subclasses.fake_tensor")
# A module and a function in it, which is called as a transform or a compiled function starts.
TORCH_FUNC_ENTRIES = (
    ("torch._functorch.vmap", "_vmap_increment_nesting"),
    ("torch._functorch.eager_transforms", "_grad_increment_nesting"),
    ("torch._functorch.eager_transforms", "_jvp_increment_nesting"),
)
DYNAMO_ENTRY = ("torch._dynamo.eval_frame", "_callback_from_stance")
# The parts of a checkpoint that is not reentrant.
CHECKPOINT_FUNCTION = "torch.utils.checkpoint._NoopSaveInputs"
CHECKPOINT_GENERATOR = "_checkpoint_without_reentrant_generator"
