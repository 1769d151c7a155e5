"""Replace torch's CUDA kernels by their CPU twins, which work on the same memory."""

import contextlib
import sys
import types
import warnings
from functools import partial

import torch
from torch import Tensor

from tests.mock_gpu import runtime
from tests.mock_gpu.libraries import DRY, TWINS

_CPU = torch.device("cpu")
# These launch no kernel, so torch's own code can run.
_NO_KERNEL = {
    *("empty", "empty_strided", "resize_", "resize_as_", "set_", "is_set_to", "_efficientzerotensor"),
    *("as_strided", "view", "_reshape_alias", "unfold", "view_as_real", "view_as_complex"),
    *("record_stream", "is_pinned", "_pin_memory"),
}
# These have one kernel for all devices, which branches inside.
_BRANCHING = {"aten::copy_", "aten::convolution", "aten::convolution_backward"}
_WAITING = {
    "_local_scalar_dense",
    "nonzero",
    "masked_select",
    "_unique2",
    "unique_consecutive",
    "equal",
    "bincount",
}
_MIXING_DEVICES = {"copy_", "_foreach_copy_", "index", "_index_put_impl_"}
_DIVIDING = {"div", "remainder", "floor_divide", "fmod"}
_UNDECLARED_WRITES = {"native_batch_norm", "cudnn_batch_norm"}  # To their running statistics.
_Key = torch._C.DispatchKey
_ABOVE_KERNELS = torch._C.DispatchKeySet(_Key.AutocastCPU).add(_Key.AutocastCUDA).add(_Key.Python)

_library = None


def install(dry):
    """In a dry run torch's own CUDA code runs, with launches that do nothing, so real sizes are cheap."""
    global _library
    if _library is not None:
        if bool(runtime.card.dry) == dry:
            return
        _library._destroy()
    _library, runtime.card.dry = torch.library.Library("aten", "IMPL"), dry
    runtime.card.reset()
    torch.backends.cuda.enable_flash_sdp(dry)  # Only plain attention has a twin.
    torch.backends.cuda.enable_mem_efficient_sdp(dry)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # torch warns of a kernel that is overridden.
        for name, op in _cuda_ops():
            if not dry:
                _library.impl(op, partial(_as_compiled_code, _Kernel(name, op)), "CUDA")
            elif name in DRY:
                _library.impl(op, partial(_as_compiled_code, _allocate_only, DRY[name]), "CUDA")


def _call_unprofiled(function, /, *args, **kwargs):
    profiler = sys.getprofile()
    if not callable(profiler):
        return function(*args, **kwargs)
    sys.setprofile(None)
    try:
        return function(*args, **kwargs)
    finally:
        sys.setprofile(profiler)


# A real kernel runs no Python. So a profile hook sees only this one frame, and takes it for torch's.
_as_compiled_code = types.FunctionType(_call_unprofiled.__code__, {"__name__": "torch", "sys": sys})


def _cuda_ops():
    for full_name in torch._C._dispatch_get_all_op_names():
        namespace, _, rest = full_name.partition("::")
        name, _, overload = rest.partition(".")
        has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key(full_name, "CUDA")
        if namespace == "aten" and name not in _NO_KERNEL and (has_kernel or full_name in _BRANCHING):
            yield name, getattr(getattr(torch.ops.aten, name), overload or "default")


@contextlib.contextmanager
def _inside_a_kernel():
    """No mode, autocast or autograd sees what a kernel does."""
    with torch._C.DisableTorchFunction(), torch._C._ExcludeDispatchKeyGuard(_ABOVE_KERNELS), torch.no_grad():
        yield


def _allocate_only(results_of, *args, **kwargs):
    with _inside_a_kernel():
        runtime.launch(runtime.current_stream(), lambda: None, 0)
        return kwargs["out"] if "out" in kwargs else results_of(*args, **kwargs)


class _Kernel:
    def __init__(self, name, op):
        self.name, self.op, self.twin = name, op, TWINS.get(name, op)
        arguments = op._schema.arguments
        self.names = [argument.name for argument in arguments]
        self.written = [each.name for each in arguments if each.alias_info and each.alias_info.is_write]
        self.changed = self.written + ["running_mean", "running_var"] * (name in _UNDECLARED_WRITES)
        self.outs = [argument.name for argument in arguments if argument.is_out]
        self.returns_argument = [result.alias_info is not None for result in op._schema.returns]
        self.reads = 2 if "_norm" in name else 1  # A norm takes its sums in a pass of their own.
        self.is_random = torch.Tag.nondeterministic_seeded in op.tags

    def __call__(self, *args, **kwargs):
        with _inside_a_kernel():
            given = dict(zip(self.names, args, strict=False)) | kwargs
            tensors, stream = _tensors(list(given.values())), runtime.current_stream()
            self._check_devices(tensors, given.get("generator"))
            if self.name in _WAITING or (self.name == "copy_" and any(tensor.is_cpu for tensor in tensors)):
                runtime.wait(stream)
            for name in self.outs:
                if isinstance(given[name], Tensor) and given[name].numel() == 0:
                    self._resize(given, name, len(args))
            compute = partial(self._compute, _on_host(given), len(args))
            # A capture computes nothing, so the results' shapes come from a run on stand-ins.
            capturing = runtime.is_capturing(stream)
            found = self._rehearse(_on_host(given), len(args)) if capturing else compute()
            results = _map(_room_on_device, self._new(found))
            targets = _map(_host_view, _tensors(results))

            def kernel():
                with _inside_a_kernel():
                    values = _tensors(self._new(compute() if capturing else first.pop()))
                    for target, value in zip(targets, values, strict=True):
                        target.copy_(value)

            first = [] if capturing else [found]
            runtime.launch(stream, kernel, sum(tensor.nbytes for tensor in self.reads * tensors + targets))
            if self.name.startswith("_foreach"):  # Unlike other kernels, these count their own writes.
                torch.autograd.graph.increment_version(_tensors([given[name] for name in self.written]))
            return self._returned(given, results)

    def _check_devices(self, tensors, generator):
        if self.name not in _MIXING_DEVICES and any(tensor.is_cpu and tensor.dim() for tensor in tensors):
            raise RuntimeError(f"Expected all tensors to be on the same device, but found two ({self.op})")
        if generator is not None and generator.device.type != "cuda":
            raise RuntimeError("Expected a 'cuda' device type for generator but found 'cpu'")

    def _call_twin(self, arguments, positional):
        keywords = dict(list(arguments.items())[positional:])
        keywords.pop("generator", None)
        return self.twin(*list(arguments.values())[:positional], **keywords)

    def _compute(self, arguments, positional):
        if not self.is_random:
            return self._call_twin(arguments, positional)
        # As on a GPU, the numbers follow from the seed and the offset of the device's generator.
        generator = arguments.get("generator") or torch.cuda.default_generators[0]
        offset = generator.get_offset()
        generator.set_offset(offset + 4)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(hash((generator.initial_seed(), offset)))
            return self._call_twin(arguments, positional)

    def _rehearse(self, arguments, positional):
        """Run on copies of what the op writes, and on harmless integers, since memory may hold anything."""

        def harmless(tensor):
            return torch.full_like(tensor, self.name in _DIVIDING) if tensor.dtype == torch.int64 else tensor

        stand_ins = {
            name: _map(Tensor.clone if name in self.changed else harmless, value)
            for name, value in arguments.items()
        }
        with torch.random.fork_rng(devices=[]):
            return self._call_twin(stand_ins, positional)

    def _resize(self, given, name, positional):
        found = self._rehearse(_on_host(given), positional)
        result = found[self.outs.index(name)] if len(self.returns_argument) > 1 else found
        given[name].resize_(result.shape)

    def _new(self, found):
        """Those of the op's results that are none of its arguments."""
        results = found if len(self.returns_argument) > 1 else [found]
        return [result for result, old in zip(results, self.returns_argument, strict=False) if not old]

    def _returned(self, given, new):
        written, new = (given[name] for name in self.written), iter(new)
        results = [next(written if old else new) for old in self.returns_argument]
        return tuple(results) if len(results) > 1 else next(iter(results), None)


def _map(change, value):
    if isinstance(value, list | tuple):
        return [_map(change, item) for item in value]
    return change(value) if isinstance(value, Tensor) else value


def _tensors(value):
    if isinstance(value, list | tuple):
        return [tensor for item in value for tensor in _tensors(item)]
    return [value] if isinstance(value, Tensor) else []


def _on_host(arguments):
    return {
        name: _CPU if isinstance(value, torch.device) else _map(_host_view, value)
        for name, value in arguments.items()
    }


def _host_view(tensor):
    """A CPU tensor on the same memory. Like a kernel's argument, it keeps nothing alive."""
    if tensor.is_cpu:
        return tensor
    if tensor.numel() == 0:
        return torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype)
    storage = tensor.untyped_storage()
    memory = torch._C._construct_storage_from_data_pointer(storage.data_ptr(), _CPU, storage.nbytes())
    return torch.empty(0, dtype=tensor.dtype).set_(
        memory, tensor.storage_offset(), tensor.shape, tensor.stride()
    )


def _room_on_device(result):
    return torch.empty_strided(result.shape, result.stride(), dtype=result.dtype, device="cuda")
