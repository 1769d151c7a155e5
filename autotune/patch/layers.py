"""The forward of a patched convolution or norm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.modules.batchnorm import _BatchNorm
from torch.nn.modules.instancenorm import _InstanceNorm
from torch.overrides import TorchFunctionMode

from autotune.kernels import KERNELS, Activation, NormCall
from autotune.layers import ops
from autotune.patch import fusion
from autotune.patch.boundaries import BoundarySpec, restore
from autotune.patch.wrappers import Inner, Switch, attach, call_inner
from autotune.plan import STOCK, Kind, Layout, Precision
from autotune.torch_utils.device import current_autocast
from autotune.torch_utils.tensors import DTYPES, PRECISION_OF, convert


@dataclass(frozen=True)
class LayerSpec:
    switch: Switch
    kind: Kind
    layout: Layout
    dtype: torch.dtype
    kernel: str
    activation: Activation | None
    training: bool
    under: tuple[Precision, ...]  # Under any other autocast setting, precision is left to the caller.
    stock_input: BoundarySpec  # What to undo of a neighbour's changes, when this layer runs stock.


def patch_layer(module: nn.Module, spec: LayerSpec) -> None:
    cls = type(module)
    direct = _DIRECT.get(cls.forward) if "forward" not in vars(module) else None
    for helper in ("_conv_forward", "_apply_instance_norm"):
        if not getattr(getattr(cls, helper, nn.Module), "__module__", "").startswith("torch.nn."):
            direct = None
    plain = direct is _conv and module.padding_mode == "zeros" and cls.forward is not nn.Conv1d.forward
    plain = plain and spec.kernel == STOCK
    attach(module, "forward", _plain_conv if plain else _forward if direct else _overridden_forward, spec)


def _plain_conv(module: Any, spec: LayerSpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    """The usual call, flat for speed: the input arrives in NHWC, and the dtype needs no help.

    Only the weight is then treated otherwise than by stock, and the result is stock's in any mode.
    """
    x = args[0] if len(args) == 1 and not kwargs else None
    weight = module._parameters.get("weight")
    if type(x) is Tensor and weight is not None and spec.layout == "nhwc" and x.dtype is spec.dtype:
        strides, where = x.stride(), "cuda" if x.is_cuda else "cpu" if x.is_cpu else None
        if where and len(strides) == weight.dim() and strides[1] == 1 and strides[2] > 1:
            dtype = torch.get_autocast_dtype(where) if torch.is_autocast_enabled(where) else weight.dtype
            if dtype is spec.dtype and module.padding_mode == "zeros":
                op = torch.conv2d if len(strides) == 4 else torch.conv3d
                weight, bias = ops.nhwc_weight(weight, dtype), module.bias
                return op(x, weight, bias, module.stride, module.padding, module.dilation, module.groups)
    return _forward(module, spec, inner, *args, **kwargs)


def _forward(module: nn.Module, spec: LayerSpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    """Stands in for one of PyTorch's own forward methods."""
    if kwargs or len(args) != 1:
        return _overridden_forward(module, spec, inner, *args, **kwargs)
    x = args[0]
    if module.training != spec.training or spec.switch.is_off():
        return _stock(module, spec, inner, args, kwargs)
    if not isinstance(x, Tensor) or x.dtype not in PRECISION_OF or x.is_meta:
        return call_inner(module, "forward", inner, args, kwargs)
    return _DIRECT[type(module).forward](module, spec, x)


def _overridden_forward(module: nn.Module, spec: LayerSpec, inner: Inner, *args: Any, **kwargs: Any) -> Any:
    """Runs a subclass's forward and changes only the layer's own op within it."""
    unsuited = torch.compiler.is_compiling() or isinstance(module, nn.SyncBatchNorm)
    if module.training != spec.training or spec.switch.is_off() or unsuited:
        return _stock(module, spec, inner, args, kwargs)
    with _Intercept(module, spec):
        return call_inner(module, "forward", inner, args, kwargs)


def _stock(
    module: nn.Module, spec: LayerSpec, inner: Inner, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    if args and not spec.switch.is_off():
        args = (restore(args[0], spec.stock_input), *args[1:])
    return call_inner(module, "forward", inner, args, kwargs)


class _Intercept(TorchFunctionMode):
    def __init__(self, module: nn.Module, spec: LayerSpec) -> None:
        super().__init__()
        self.module, self.spec = module, spec

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if self.spec.kind == "conv" and func in ops.CONVOLUTIONS:
            x, weight, bias, settings = ops.conv_arguments(func, args, kwargs)
            if x.dtype in PRECISION_OF:
                return _convolve(self.spec, func, x, weight, bias, tuple(settings.values()))
        elif ops.NORMS.get(func) == self.spec.kind:
            x, call = ops.norm_arguments(self.spec.kind, args, kwargs)
            if x.dtype in PRECISION_OF and current_autocast(x.device.type) in self.spec.under:
                return _normalise(self.module, self.spec, x, call)
        return func(*args, **kwargs)


def _convolve(
    spec: LayerSpec, op: Callable[..., Tensor], x: Tensor, weight: Tensor, bias: Tensor | None, settings: Any
) -> Tensor:
    setting = current_autocast(x.device.type)
    dtype = spec.dtype if setting in spec.under else weight.dtype if setting == "fp32" else DTYPES[setting]
    return ops.run_conv(op, x, weight, bias, settings, spec.layout, dtype, spec.kernel)


def _normalise(module: nn.Module, spec: LayerSpec, x: Tensor, call: NormCall) -> Tensor:
    converted = convert(x, spec.layout, spec.dtype)
    kernel = ops.resolve_kernel(spec.kernel, converted, call)
    if kernel != spec.kernel:
        # The stock kernel was never checked for accuracy in this layout.
        converted = convert(x, "nchw", spec.dtype)
    elif spec.activation is not None and KERNELS[kernel].fuses and fusion.can_fuse(module):
        return fusion.run_fused(kernel, converted, call, spec.activation)
    return ops.run_norm(kernel, converted, call)


def _foreign(spec: LayerSpec, x: Tensor) -> bool:
    return current_autocast(x.device.type) not in spec.under


def _unchanged(module: nn.Module, spec: LayerSpec, x: Tensor) -> Tensor:
    """Stock's own norm, in a layout that is known to be accurate."""
    layout = spec.layout if spec.kernel == "stock" else "nchw"
    return type(module).forward(module, convert(x, layout, x.dtype))


def _conv(module: Any, spec: LayerSpec, x: Tensor) -> Tensor:
    padding = module.padding
    if module.padding_mode != "zeros":
        x, padding = F.pad(x, module._reversed_padding_repeated_twice, mode=module.padding_mode), 0
    op = (F.conv1d, F.conv2d, F.conv3d)[len(module.kernel_size) - 1]
    settings = (module.stride, padding, module.dilation, module.groups)
    return _convolve(spec, op, x, module.weight, module.bias, settings)


def _transposed_conv(module: Any, spec: LayerSpec, x: Tensor) -> Tensor:
    op = (F.conv_transpose1d, F.conv_transpose2d, F.conv_transpose3d)[len(module.kernel_size) - 1]
    settings = (module.stride, module.padding, module.output_padding, module.groups, module.dilation)
    return _convolve(spec, op, x, module.weight, module.bias, settings)


def _batch_norm(module: Any, spec: LayerSpec, x: Tensor) -> Tensor:
    if _foreign(spec, x):
        return _unchanged(module, spec, x)
    module._check_input_dim(x)
    momentum = module.momentum
    mean, var = module.running_mean, module.running_var
    if module.training and not module.track_running_stats:
        mean = var = None
    elif module.training and (count := module.num_batches_tracked) is not None:
        count.add_(1)
        if momentum is None:
            momentum = 1.0 / float(count)
    from_input = module.training or mean is None
    call = NormCall("batch", module.weight, module.bias, mean, var, from_input, momentum or 0.0, module.eps)
    return _normalise(module, spec, x, call)


def _instance_norm(module: Any, spec: LayerSpec, x: Tensor) -> Tensor:
    if x.dim() != module._get_no_batch_dim() + 1 or x.shape[1] != module.num_features:
        return type(module).forward(module, x)  # Unbatched, or a mistake that stock reports.
    if _foreign(spec, x):
        return _unchanged(module, spec, x)
    from_input = module.training or not module.track_running_stats
    statistics = (module.running_mean, module.running_var, from_input, module.momentum or 0.0)
    return _normalise(
        module, spec, x, NormCall("instance", module.weight, module.bias, *statistics, module.eps)
    )


def _group_norm(module: Any, spec: LayerSpec, x: Tensor) -> Tensor:
    if _foreign(spec, x):
        return _unchanged(module, spec, x)
    call = NormCall("group", module.weight, module.bias, None, None, True, 0.0, module.eps, module.num_groups)
    return _normalise(module, spec, x, call)


_DIRECT: dict[Callable[..., Any], Callable[[Any, LayerSpec, Tensor], Tensor]] = {
    nn.Conv1d.forward: _conv,
    nn.Conv2d.forward: _conv,
    nn.Conv3d.forward: _conv,
    nn.ConvTranspose1d.forward: _transposed_conv,
    nn.ConvTranspose2d.forward: _transposed_conv,
    nn.ConvTranspose3d.forward: _transposed_conv,
    _BatchNorm.forward: _batch_norm,
    _InstanceNorm.forward: _instance_norm,
    nn.GroupNorm.forward: _group_norm,
}
