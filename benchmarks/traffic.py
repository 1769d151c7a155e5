"""What one step asks of a GPU outside its convolutions and matrix products, counted without a GPU.

    python -m benchmarks.traffic [MODEL ...]
    python -m benchmarks.traffic path/to/file.py:factory --input 16,3,224,224 --json

Each model runs under the plan that a GPU tune tries first: NHWC, bf16, converted weights, every rewrite, and
the fused Triton kernel at each norm. A model is a name from `benchmarks/models.py`, or whatever
`autotune run` takes.
Launches, layout conversions and bytes are exact counts at the GPU sizes, on tensors that are allocated but
never touched. The host time is that of the small models on tiny inputs, with the mock driver and with
convolutions that compute nothing. A model takes about 10 s.

The CPU's autocast rules apply, and stock's operators give the strides of their meta kernels.
"""

import argparse
import contextlib
import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import prod
from typing import Any
from unittest import mock

import torch
from torch import Tensor, nn
from torch.nn.modules.conv import _ConvNd
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

from autotune import rewrites
from autotune.cli.models import load_model
from autotune.core.options import Options
from autotune.errors import AutotuneError
from autotune.kernels.gpu.launch import Launch
from autotune.layers import KINDS
from autotune.patch import forms
from autotune.patch.install import install
from autotune.pipeline.session import session
from autotune.plan import Choice, Plan
from autotune.torch_utils.modules import named_modules
from autotune.torch_utils.tensors import RANKS, layout_of, memory_format, tensors_in
from benchmarks.models import COUNTED_MODELS, INDUCTOR_GB, MODELS, MORE_MODELS, Case, Example, Spec
from tests.mock_gpu.driver import mock_driver

# Faster R-CNN's shapes depend on its data, of which there is none here.
SPECS = {
    name: spec for name, spec in (MODELS | MORE_MODELS | COUNTED_MODELS).items() if name != "faster_rcnn"
}
COMPUTED = 4096  # Ops on tensors up to this size really run, since a model may read their values.
TINY_SIDE = {3: 256, 4: 64, 5: 16}  # By rank. Every norm still gets more than one pixel.
LARGE_LINEAR = 2**17  # With more weights, a linear layer's arithmetic would show in the host time.
HOST_STEPS = 30

aten = torch.ops.aten
_PRODUCTS = ("mm", "bmm", "addmm", "baddbmm", "_scaled_dot_product")
_COPIES = (aten.copy_.default, aten._to_copy.default, aten.clone.default)

Prepare = Callable[[nn.Module, Example], object]


@dataclass
class Traffic:
    """`bytes` has what each kind of launch reads and writes, with every tensor counted once."""

    launches: int = 0
    conversions: int = 0
    bytes: Counter[str] = field(default_factory=Counter)
    programs: set[Any] = field(default_factory=set)  # Triton's.

    def add(self, name: str, *tensors: Any, converts: bool = False) -> None:
        self.launches += 1
        self.conversions += converts
        self.bytes[name] += sum(map(_size, _tensors(tensors)))


def _tensors(tree: Any) -> list[Tensor]:
    return [leaf for leaf in tree_leaves(tree) if isinstance(leaf, Tensor)]


def _size(x: Tensor) -> int:
    return x.element_size() * prod(size for size, stride in zip(x.shape, x.stride(), strict=True) if stride)


def _is_in(layout: str, x: Tensor) -> bool:
    return x.is_contiguous(memory_format=memory_format(layout, x.dim()))


def _conv_layout(x: Tensor, weight: Tensor) -> str:
    return "nhwc" if "nhwc" in (layout_of(x), layout_of(weight)) else "nchw"


def _like(x: Tensor, device: str) -> Tensor:
    return torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device=device)


class Hollow(TorchDispatchMode):
    """Gives each large op's outputs their shapes and strides but no values, and counts its traffic."""

    observes_only = True

    def __init__(self) -> None:
        super().__init__()
        self.traffic = Traffic()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, name = kwargs or {}, func.overloadpacket.__name__
        if func.is_view or "empty" in name or name == "_unsafe_view" or torch.Tag.inplace_view in func.tags:
            return func(*args, **kwargs)
        inputs = _tensors((args, kwargs))
        if name in ("convolution", "convolution_backward"):
            return self._convolution(func, args)
        if torch.Tag.data_dependent_output in func.tags or all(x.numel() <= COMPUTED for x in inputs):
            result = func(*args, **kwargs)
        else:
            result = args[0] if name.endswith("_") else _without_values(func, args, kwargs)
        if not name.startswith(_PRODUCTS) and (outputs := _tensors(result)):
            read = inputs[1:] if name in ("copy_", "fill_", "zero_") else inputs
            converts = func in _COPIES and _converts(read[0], outputs[0])
            self.traffic.add(name, read, outputs, converts=converts)
        return result

    def _convolution(self, func: Any, args: Any) -> Any:
        """cuDNN copies arguments that are not dense in its layout, and the bias is a launch of its own."""
        forward = func is aten.convolution.default
        *maps, weight = args[:2] if forward else args[:3]
        layout = _conv_layout(maps[-1], weight) if weight.dim() > 3 else "nchw"
        for x in (*maps, weight):
            if not _is_in(layout, x):
                self.traffic.add("copy for a convolution", x, x, converts=layout_of(x) != layout)

        def laid_out(x: Tensor) -> Tensor:
            return torch.empty(x.shape, dtype=x.dtype, memory_format=memory_format(layout, x.dim()))

        result = tree_map_only(Tensor, laid_out, _without_values(func, args, {}))
        if forward and args[2] is not None:
            self.traffic.add("bias", result, result)
        elif not forward and args[-1][2]:
            self.traffic.add("bias gradient", maps[0])
        return result


def _converts(source: Tensor, target: Tensor) -> bool:
    is_map = source.dim() in RANKS and source.shape == target.shape and 0 not in source.stride()
    return (
        is_map
        and 1 not in (source.shape[1], prod(source.shape[2:]))
        and layout_of(source) != layout_of(target)
    )


def _without_values(func: Any, args: Any, kwargs: Any) -> Any:
    args, kwargs = tree_map_only(Tensor, partial(_like, device="meta"), (args, kwargs))
    if kwargs.get("device") is not None:
        kwargs["device"] = torch.device("meta")
    return tree_map_only(Tensor, partial(_like, device="cpu"), func(*args, **kwargs))


def first_plan(model: nn.Module, example: Example) -> None:
    """Patch `model` with the plan that a GPU tune tries first."""
    with session(model, example, Options(precision="bf16-mixed")) as traced:
        trace = traced.graph.trace
    choices, modules = {}, named_modules(model)
    for name, layer in trace.layers.items():
        kind = KINDS[layer.kind]
        if any(shape.count("x") + 1 not in RANKS for shape in layer.shapes):
            choices[name] = Choice(*layer.runs)
        elif kind.role == "conv":
            choices[name] = Choice("nhwc", "bf16")
        else:
            kernel = f"triton{kind.kernel_suffix(modules[name], layer.training)}"
            choices[name] = Choice("nhwc", "bf16", kernel, layer.activation is not None)
    plan = Plan(choices)
    plan = replace(plan, rewrites=rewrites.usable(trace, plan, torch.device("cpu")))
    store_in_nhwc(model)
    install(modules, trace, plan, "cpu")


def store_in_nhwc(model: nn.Module, example: Example = ()) -> None:
    for weight in model.parameters():
        weight.data = weight.data.to(memory_format=memory_format("nhwc", weight.dim()))


def _step(model: nn.Module, example: Example, parameters: list[Tensor]) -> None:
    for parameter in parameters:
        parameter.grad = None
    with torch.autocast("cpu", torch.bfloat16):
        output = model(*example)
    outputs = [each for each in tensors_in(output) if each.requires_grad]
    torch.autograd.backward(outputs, [torch.empty_like(each) for each in outputs])


def count(build: Callable[[], Case], prepare: Prepare = first_plan) -> Traffic:
    """One step of the model that `build` gives."""
    with mock_driver(), mock.patch.object(Launch, "build"), Hollow() as mode:
        model, example = build()
        prepare(model, example)
        mode.traffic = traffic = Traffic()

        def counted(launch: Launch, *arguments: Any) -> None:
            traffic.add(f"Triton {launch.program.name}", arguments)
            traffic.programs.add(launch.variant)

        with mock.patch.object(Launch, "__call__", counted):
            _step(model, example, list(model.parameters()))
    return traffic


@contextlib.contextmanager
def idle_convolutions() -> Iterator[None]:
    """CPU convolutions only allocate their outputs, and never look at the weight's second axis."""

    def forward(x: Tensor, weight: Tensor, bias: Any, *settings: Any) -> Tensor:
        stride, padding, dilation, transposed, extra, groups = settings
        axes = zip(x.shape[2:], weight.shape[2:], stride, padding, dilation, extra, strict=False)
        if transposed:
            shape = [
                weight.shape[1] * groups,
                *((n - 1) * s - 2 * p + d * (k - 1) + 1 + e for n, k, s, p, d, e in axes),
            ]
        else:
            shape = [weight.shape[0], *((n + 2 * p - d * (k - 1) - 1) // s + 1 for n, k, s, p, d, _ in axes)]
        return torch.empty(x.shape[0], *shape, dtype=x.dtype, memory_format=memory_format("nhwc", x.dim()))

    def backward(dy: Tensor, x: Tensor, weight: Tensor, *rest: Any) -> tuple[Tensor, ...]:
        return torch.empty_like(x), torch.empty_like(weight), dy.new_empty(dy.shape[1])

    # The runtime would ask stock's convolution for its strides, and that refuses such a weight.
    def strides(func: Any, x: Any, weight: Any, settings: Any, *rest: Any) -> Any:
        whole = weight[0][0], x[0][1] // settings[3], *weight[0][2:]
        return convolved_strides(func, x, (whole, None), settings, *rest)

    convolved_strides = forms.convolved_strides
    with (
        torch.library._scoped_library("aten", "IMPL") as library,
        mock.patch.object(forms, "convolved_strides", strides),
    ):
        library.impl("convolution", forward, "CPU")
        library.impl("convolution_backward", backward, "CPU")
        yield


def tiny_step(spec: Spec, prepare: Prepare = first_plan) -> Callable[[], None]:
    """A step in which stock's ops have next to nothing to compute. It needs `idle_convolutions`."""
    shape = spec.cpu.shape
    tiny = replace(
        spec.cpu, shape=(2, shape[1], *[min(TINY_SIDE[len(shape)], shape[2] // 2)] * (len(shape) - 2))
    )
    with Hollow():
        model, example = replace(spec, cpu=tiny).build()
        prepare(model, example)
    for module in model.modules():
        if isinstance(module, _ConvNd):  # Casting whole weights would take longer than all the rest.
            kept = module.weight.data[:2] if module.transposed else module.weight.data[:, :2]
            module.weight.data = torch.zeros_like(kept, memory_format=memory_format("nhwc", kept.dim()))
        elif isinstance(module, nn.Linear) and module.weight.numel() > LARGE_LINEAR:
            module.weight.data = torch.zeros(module.out_features, 2)
            vars(module)["forward"] = partial(_narrow_linear, module)
    return partial(_step, model, example, list(model.parameters()))


def _narrow_linear(module: nn.Linear, x: Tensor) -> Tensor:
    return nn.functional.linear(x[..., :2], module.weight, module.bias)


def host_ms(*steps: Callable[[], None]) -> list[float]:
    """The least processor time of each step. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in steps]
    with idle_convolutions():
        for _ in range(HOST_STEPS):
            for step, own in zip(steps, times, strict=True):
                start = time.thread_time()
                step()
                own.append(time.thread_time() - start)
    return [1e3 * min(own) for own in times]


def _at_gpu_size(name: str, inputs: list[str] | None) -> Case:
    if name in SPECS and not inputs:
        return replace(SPECS[name], cpu=SPECS[name].gpu).build()
    loaded = load_model(name, inputs=inputs, args=None, device=torch.device("cpu"))
    example = loaded.example
    return loaded.model.train(), example if isinstance(example, tuple) else (example,)


def _row(name: str, options: argparse.Namespace) -> dict[str, Any]:
    traffic = count(partial(_at_gpu_size, name, options.input))
    row = {"model": name, "bytes": traffic.bytes.total(), "launches": traffic.launches}
    row |= {"conversions": traffic.conversions, "programs": len(traffic.programs)}
    if name in INDUCTOR_GB and not options.input:
        row["inductor_bytes"] = round(INDUCTOR_GB[name] * 1e9)
    if options.host_time and name in SPECS:
        with mock_driver():
            (row["host_ms"],) = host_ms(tiny_step(SPECS[name]))
    return row | {"by_op": dict(traffic.bytes.most_common())}


def _print(row: dict[str, Any], by_op: bool) -> None:
    compiler = f"{row['inductor_bytes'] / 1e9:.1f}" if "inductor_bytes" in row else ""
    host = f"{row['host_ms']:.1f}" if "host_ms" in row else ""
    counts = " | ".join(str(row[key]) for key in ("model", "launches", "conversions", "programs"))
    print(f"| {counts} | {row['bytes'] / 1e9:.2f} | {compiler} | {host} |", flush=True)
    for op, size in row["by_op"].items() if by_op else ():
        print(f"| ... {op} | | | | {size / 1e9:.2f} | | |")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"default: {', '.join(INDUCTOR_GB)}")
    parser.add_argument("--input", action="append", metavar="SHAPE", help="as for autotune run")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each model")
    parser.add_argument("--by-op", action="store_true", help="also list the bytes of each kind of launch")
    parser.add_argument("--host-time", action="store_true", help="also time the host, for the named models")
    options = parser.parse_args(argv)
    if not options.json:
        print("| Model | Launches | Conversions | Triton programs | Moved, GB | Inductor, GB | Host, ms |")
        print("|---" * 7 + "|")
    ratios = []
    for name in options.models or INDUCTOR_GB:
        try:
            with contextlib.redirect_stdout(sys.stderr):
                row = _row(name, options)
        except AutotuneError as error:
            parser.error(str(error))
        print(json.dumps(row)) if options.json else _print(row, options.by_op)
        ratios += [row["inductor_bytes"] / row["bytes"]] if "inductor_bytes" in row else []
    if len(ratios) > 1 and not options.json:
        print(f"\nInductor moves {statistics.geometric_mean(ratios):.2f} times the bytes (geometric mean).")


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Outputs that nothing wrote hold any bits.
    main()
