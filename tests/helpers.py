"""Small models, forced plans, and comparisons with stock."""

import copy

import torch
from torch import nn

import autotune

NHWC = {"*": {"layout": "nhwc"}}
FUSED = {"*": {"layout": "nhwc", "kernel": "numba", "fuse": True}}


def small_net(norm=nn.BatchNorm2d, width=8):
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Conv2d(3, width, 3, padding=1),
        norm(width),
        nn.ReLU(inplace=True),
        nn.Conv2d(width, width, 3, padding=1, groups=width, bias=False),
        norm(width),
        nn.SiLU(),
        nn.Conv2d(width, 4, 1),
    )
    if model[1].bias is not None:  # Otherwise the second norm undoes the first one's scale.
        nn.init.uniform_(model[1].bias, 0.5, 1)
    return model


def images(*shape, seed=1):
    return torch.randn(shape or (4, 3, 12, 12), generator=torch.Generator().manual_seed(seed))


def forced(model, example, pin=NHWC, **options):
    """A recipe that changes something whatever the timings say, with no time spent on a search."""
    recipe = autotune.tune(model, example, pin=pin, **{"budget": 1e-6, **options})
    assert recipe.evidence.status == "tuned"
    return recipe


def patched_copy(model, example, pin=NHWC, **options):
    return autotune.apply(copy.deepcopy(model), forced(model, example, pin, **options))


def is_nhwc(tensor):
    return not tensor.is_contiguous() and tensor.movedim(1, -1).is_contiguous()


class Convolutions(torch.utils._python_dispatch.TorchDispatchMode):
    """What the convolutions really ran with: (layout, dtype) of each output."""

    observes_only = True

    def __init__(self):
        super().__init__()
        self.ran = []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **(kwargs or {}))
        if func is torch.ops.aten.convolution.default:
            self.ran.append(("nhwc" if is_nhwc(result) else "nchw", result.dtype))
        return result

    @property
    def layouts(self):
        return [layout for layout, _ in self.ran]


def step(model, x, autocast=None):
    """Everything that one forward and backward pass produces, by name."""
    model.zero_grad()
    x = x.detach().requires_grad_()
    with torch.autocast(x.device.type, autocast, enabled=autocast is not None):
        output = model(x)
    weights = torch.linspace(-1, 2, output.numel(), device=x.device).view(output.shape).sin()
    (output * weights.to(torch.promote_types(output.dtype, torch.float32))).sum().backward()
    found = {"output": output.detach(), "input gradient": x.grad}
    found |= {name: p.grad for name, p in model.named_parameters() if p.grad is not None}
    return found | {name: buffer.clone() for name, buffer in model.named_buffers()}


def assert_same_step(patched, stock, x, tolerance=2e-4, autocast=None):
    """The patched model really runs NHWC somewhere, and nothing that comes out of it shows it."""
    with Convolutions() as seen:
        ours = step(patched, x, autocast)
    assert "nhwc" in seen.layouts
    theirs = step(stock, x, autocast)
    assert ours.keys() == theirs.keys()
    # A bias ahead of a norm has a gradient of zero, so errors are judged against the largest gradient.
    floor = (
        max(theirs[name].abs().max() for name, _ in stock.named_parameters() if name in theirs)
        if any(p.requires_grad for p in stock.parameters())
        else 0
    )
    for name, expected in theirs.items():
        assert (ours[name].dtype, ours[name].stride()) == (expected.dtype, expected.stride()), name
        scale = max(expected.abs().max(), floor if name.endswith("bias") else 0)
        assert (ours[name].double() - expected.double()).abs().max() <= tolerance * scale, name
