"""The parts that models are drawn from. Each block keeps the shape of its input."""

import dataclasses
import operator
from functools import partial

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.checkpoint import checkpoint

from tests.differential.readers import Reversal, tap

WIDTH = 8
BLOCKS, OPTIONS = {}, {}


def block(**options):
    """Registers a block with the values of each of its options. The simplest value comes first."""

    def register(build):
        name = build.__name__.lower()
        BLOCKS[name], OPTIONS[name] = build, {key: list(values) for key, values in options.items()}
        return build

    return register


def of_rank(name, rank):
    return getattr(nn, f"{name}{rank}d")


def per_channel(values, x):
    return values.view(-1, *[1] * (x.dim() - 2))


class NormAct(nn.modules.batchnorm._BatchNorm):
    """As timm's BatchNormAct2d, whose forward adds an activation."""

    def _check_input_dim(self, x):
        pass

    def forward(self, x):
        return F.silu(super().forward(x))


class WideNorm(nn.GroupNorm):
    def forward(self, x):
        return super().forward(x.float()).to(x.dtype)


class Frozen(nn.Module):
    def __init__(self):
        super().__init__()
        self.eps = 1e-5
        for name in ("weight", "bias", "running_mean", "running_var"):
            self.register_buffer(name, torch.ones(WIDTH))

    def forward(self, x):
        scale = self.weight * (self.running_var + self.eps).rsqrt()
        return x * per_channel(scale, x) + per_channel(self.bias - self.running_mean * scale, x)


class ChannelNorm(nn.LayerNorm):
    def forward(self, x):
        return F.layer_norm(x.movedim(1, -1), (WIDTH,), self.weight, self.bias, self.eps).movedim(-1, 1)


class RMSNorm(nn.Module):
    def __init__(self):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(WIDTH))

    def forward(self, x):
        return x * (x.square().mean(1, keepdim=True) + 1e-6).rsqrt() * per_channel(self.weight, x)


NORMS = {
    "batch": lambda rank: of_rank("BatchNorm", rank)(WIDTH),
    "cumulative": lambda rank: of_rank("BatchNorm", rank)(WIDTH, momentum=None),
    "bare batch": lambda rank: of_rank("BatchNorm", rank)(WIDTH, affine=False, track_running_stats=False),
    "instance": lambda rank: of_rank("InstanceNorm", rank)(WIDTH),
    "tracked": lambda rank: of_rank("InstanceNorm", rank)(WIDTH, affine=True, track_running_stats=True),
    "group": lambda rank: nn.GroupNorm(2, WIDTH),
    "with activation": lambda rank: NormAct(WIDTH),
    "wide": lambda rank: WideNorm(2, WIDTH),
    "frozen": lambda rank: Frozen(),
    "layer": lambda rank: ChannelNorm(WIDTH),
    "rms": lambda rank: RMSNorm(),
}
ACTIVATIONS = {
    "relu": nn.ReLU,
    "relu in place": partial(nn.ReLU, inplace=True),
    "leaky": partial(nn.LeakyReLU, 0.2),
    "leaky in place": partial(nn.LeakyReLU, 0.2, inplace=True),
    "silu": nn.SiLU,
    "hardswish": nn.Hardswish,
    "gelu": nn.GELU,
    "none": nn.Identity,
}
SUMS = {
    "y + x": operator.add,
    "x + y": lambda y, x: x + y,
    "y += x": operator.iadd,
    "torch.add": torch.add,
    "add_": lambda y, x: y.add_(x),
    "divided by 1": lambda y, x: (x + y) / 1.0,
    "divided by 2": lambda y, x: (x + y) / 2,
    "alpha": lambda y, x: torch.add(y, x, alpha=2),
    "broadcast": lambda y, x: y + x[:1],
    "three terms": lambda y, x: y + x + x,
    "y + y": lambda y, x: y + y,
}
COPIES = {
    "contiguous": lambda x: x.contiguous(),
    "float": lambda x: x.float(),
    "view": lambda x: x.view(len(x), -1).view(x.shape),
    "contiguous view": lambda x: x.contiguous().view(len(x), 2, -1).flip(1).view(x.shape),
    "tokens": lambda x: x.flatten(2).transpose(1, 2).softmax(1).transpose(1, 2).reshape(x.shape) + x,
    "chunks": lambda x: torch.cat(x.chunk(2, 1)[::-1], 1),
    "write to an alias": lambda x: (x.contiguous().mul_(2), x)[1],
}
AFTER_THE_SUM = (
    "nothing",
    "write",
    "read the norm",
    "read the convolution",
    "read the sum",
    "change the shortcut",
    "keep the norm",
    "statistics without gradient",
    "custom function",
    "hook on the sum",
    "checkpoint",
    "no autocast",
)
PADDINGS = ("reflect", "replicate", "circular", "zeros")
CONVOLUTIONS = ("3x3", "no bias", "1x1", "depthwise", "transposed", "weight norm", *PADDINGS[:3])


def convolution(rank, kind="3x3", inputs=WIDTH):
    if kind == "transposed":
        return of_rank("ConvTranspose", rank)(inputs, WIDTH, 3, padding=1)
    size, groups = 1 if kind == "1x1" else 3, WIDTH if kind == "depthwise" else 1
    mode = kind if kind in PADDINGS else "zeros"
    conv = of_rank("Conv", rank)(inputs, WIDTH, size, 1, size // 2, 1, groups, kind != "no bias", mode)
    return nn.utils.parametrizations.weight_norm(conv) if kind == "weight norm" else conv


@block(conv=CONVOLUTIONS, norm=NORMS, act=ACTIVATIONS)
def plain(rank, conv, norm, act):
    return nn.Sequential(convolution(rank, conv), NORMS[norm](rank), ACTIVATIONS[act]())


@block(conv=CONVOLUTIONS, norm=NORMS, act=ACTIVATIONS, add=SUMS)
class Basic(nn.Module):
    def __init__(self, rank, conv, norm, act, add):
        super().__init__()
        self.conv, self.norm, self.act = convolution(rank, conv), NORMS[norm](rank), ACTIVATIONS[act]()
        self.add = add

    def forward(self, x):
        y = tap(self, 1, self.norm(tap(self, 0, self.conv(x))))
        y = tap(self, 2, SUMS[self.add](y, x))
        return tap(self, 3, self.act(y))


@block(
    conv=CONVOLUTIONS,
    norm=NORMS,
    act=ACTIVATIONS,
    add=SUMS,
    shortcut=("identity", "conv", "conv and norm", "computed first"),
    then=AFTER_THE_SUM,
)
class Residual(nn.Module):
    """A residual block whose forward method does more than the usual."""

    def __init__(self, rank, conv, norm, act, add, shortcut, then):
        super().__init__()
        self.conv, self.norm, self.act = convolution(rank, conv), NORMS[norm](rank), ACTIVATIONS[act]()
        parts = {"identity": 0, "conv": 1}.get(shortcut, 2)
        self.shortcut = nn.Sequential(*[convolution(rank, "1x1"), NORMS[norm](rank)][:parts])
        self.add, self.first, self.then = add, shortcut == "computed first", then

    def forward(self, x):
        skip = self.shortcut(x) if self.first else None
        convolved = tap(self, 0, self.conv(x))
        y = tap(self, 1, self.norm(convolved))
        skip = tap(self, 2, skip if self.first else self.shortcut(x))
        if self.then == "change the shortcut":
            skip = skip * 1
        total = tap(self, 3, SUMS[self.add](y, skip))
        match self.then:
            case "change the shortcut":
                skip.zero_()
            case "keep the norm":
                self.kept = y
            case "custom function":
                total = Reversal.apply(total)
            case "hook on the sum" if total.requires_grad:
                total.register_hook(torch.neg)
            case "checkpoint":
                return checkpoint(self.act, total, use_reentrant=False)
            case "statistics without gradient":
                with torch.no_grad():
                    scale = total.std()
                return self.act(total) / scale
            case "no autocast":
                with torch.autocast("cpu", enabled=False):
                    return self.act(total)
        out = self.act(total)
        if self.then == "write":
            out *= 2
        read = {"read the norm": y, "read the convolution": convolved, "read the sum": total}
        return out * read[self.then] if self.then in read else out


@block(
    norm=NORMS,
    act=ACTIVATIONS,
    add=SUMS,
    embed=("y + e", "e + y", "y += e", "one for the batch", "scale", "none"),
)
class Diffusion(nn.Module):
    """The norms come first, and an embedding is added between them."""

    def __init__(self, rank, norm, act, add, embed):
        super().__init__()
        self.norm1, self.conv1 = NORMS[norm](rank), convolution(rank)
        self.norm2, self.conv2 = NORMS[norm](rank), convolution(rank)
        self.act, self.project, self.add, self.embed = ACTIVATIONS[act](), nn.Linear(WIDTH, WIDTH), add, embed

    def forward(self, x):
        y = tap(self, 1, self.conv1(self.act(tap(self, 0, self.norm1(x)))))
        e = self.project(x.flatten(2).mean(2))[(..., *[None] * (x.dim() - 2))]
        if self.embed == "y += e":
            y += e
        elif self.embed == "e + y":
            y = e + y
        elif self.embed == "scale":
            y = y * (1 + e) + e
        elif self.embed != "none":
            y = y + (e if self.embed == "y + e" else e[:1])
        y = self.act(self.norm2(tap(self, 2, y)))
        return SUMS[self.add](tap(self, 3, self.conv2(y)), x)


@block(mode=PADDINGS, how=("module", "function", "lopsided", "with ones"))
class Padded(nn.Module):
    def __init__(self, rank, mode, how):
        super().__init__()
        name = {"reflect": "Reflection", "replicate": "Replication", "circular": "Circular", "zeros": "Zero"}
        self.pad, self.conv = of_rank(f"{name[mode]}Pad", rank)(1), of_rank("Conv", rank)(WIDTH, WIDTH, 3)
        if how != "module":
            settings = {"mode": "constant" if mode == "zeros" else mode}
            amounts = ((2, 0) if how == "lopsided" else (1, 1)) * rank
            del self.pad
            self.pad = partial(F.pad, pad=amounts, **({"value": 1.0} if how == "with ones" else settings))

    def forward(self, x):
        return self.conv(self.pad(x))


@block(
    down=("max", "padded max", "max function", "average", "padded average", "average function"),
    up=("nearest", "linear", "aligned", "nearest module", "linear module"),
    join=("cat", "sum"),
    norm=NORMS,
)
class Level(nn.Module):
    """One level of a U-Net."""

    def __init__(self, rank, down, up, join, norm):
        super().__init__()
        kind = "max" if "max" in down else "avg"
        if "function" in down:
            self.down = partial(getattr(F, f"{kind}_pool{rank}d"), kernel_size=2)
        else:
            self.down = of_rank(f"{kind.title()}Pool", rank)(*((3, 2, 1) if "padded" in down else (2,)))
        mode = "nearest" if "nearest" in up else {2: "bilinear", 3: "trilinear"}[rank]
        settings = {"scale_factor": 2, "mode": mode, "align_corners": up == "aligned" or None}
        self.up = nn.Upsample(**settings) if "module" in up else partial(F.interpolate, **settings)
        self.inner, self.join = plain(rank, "3x3", norm, "relu"), join
        self.out = convolution(rank, "1x1", 2 * WIDTH if join == "cat" else WIDTH)

    def forward(self, x):
        y = tap(self, 0, self.down(x if x.dim() == 4 else x.float()))  # 3D pools lack 16 bits.
        y = tap(self, 2, self.up(tap(self, 1, self.inner(y))))
        return self.out(tap(self, 3, torch.cat([y, x], 1) if self.join == "cat" else y + x))


@block(copy=COPIES, at=(0, 1, 2), norm=NORMS, act=ACTIVATIONS)
class Copying(nn.Module):
    def __init__(self, rank, copy, at, norm, act):
        super().__init__()
        self.parts, self.copy, self.at = plain(rank, "3x3", norm, act), copy, at

    def forward(self, x):
        dtype = None
        for index, part in enumerate(self.parts):
            x = part(x)
            if index == self.at:
                dtype, x = x.dtype, COPIES[self.copy](x)
            elif dtype:
                x = x.to(dtype)
            x = tap(self, index, x)
        return x


@block(squeeze=("module", "mean"))
class Gate(nn.Module):
    """Squeeze and excitation."""

    def __init__(self, rank, squeeze):
        super().__init__()
        self.body, self.excite = plain(rank, "depthwise", "batch", "silu"), convolution(rank, "1x1")
        mean = partial(torch.mean, dim=tuple(range(2, rank + 2)), keepdim=True)
        self.squeeze = of_rank("AdaptiveAvgPool", rank)(1) if squeeze == "module" else mean

    def forward(self, x):
        x = self.body(x)
        return x * self.excite(self.squeeze(x)).sigmoid()


@block(norm=NORMS, again=("with activation", "without"))
class Twice(nn.Module):
    """One site that is called twice, with an activation after the first call only."""

    def __init__(self, rank, norm, again):
        super().__init__()
        self.conv, self.norm, self.again = convolution(rank), NORMS[norm](rank), again

    def forward(self, x):
        y = self.norm(self.conv(F.relu(self.norm(self.conv(x)))))
        return y if self.again == "without" else F.relu(y)


@dataclasses.dataclass
class Output:
    result: torch.Tensor


class Net(nn.Module):
    """It takes a tensor or a dict, and writes to the dict."""

    def __init__(self, rank, channels, blocks, returns):
        super().__init__()
        self.stem, self.body = convolution(rank, inputs=channels), nn.Sequential(*blocks)
        self.head, self.returns = convolution(rank, "1x1"), returns

    def forward(self, batch):
        inner = self.body(self.stem(batch["image"] if isinstance(batch, dict) else batch))
        inner = tap(self, 0, inner)
        if isinstance(batch, dict):
            batch["cache"].append(inner)
            batch["penalty"] = batch["penalty"] + inner.float().square().mean()
        if self.returns == "features":
            return inner
        result = self.head(inner)
        if self.returns == "flat":
            return result.view(len(result), -1)
        return {"map": result, "pair": (result, inner), "dataclass": Output(result)}[self.returns]
