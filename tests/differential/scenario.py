"""Draw a scenario, play it on a stock model and on a patched one, and compare all that a user can see."""

import contextlib
import random
import warnings
from collections import Counter
from dataclasses import dataclass, fields, replace

import torch
from torch.utils._pytree import tree_leaves

import autotune
from tests.differential import actions, loops, readers
from tests.differential.blocks import BLOCKS, OPTIONS, Net, Output
from tests.differential.recipes import forced_recipe
from tests.helpers import is_nhwc

TOLERANCE = 2e-3  # In fp32, relative to the size of a tensor.
BF16_TOLERANCE = 0.1  # Or five times stock's own error in bf16, if that is more.


@dataclass(frozen=True, repr=False)
class Scenario:
    """A model, a plan, and what a user does with them. The defaults are the simplest values."""

    blocks: tuple = ()  # Each is a name and the options that differ from the simplest.
    rank: int = 2
    channels: int = 3
    returns: str = "map"
    precision: str = "32-true"
    plan: str | int = "fused"
    convert_weights: bool = False
    before: tuple = ()  # Actions before tuning. Each is a name and a number.
    warm: bool = False  # Whether a step comes between `apply` and the actions after it.
    after: tuple = ()
    loop: str = "plain"

    def __repr__(self):
        given = [f for f in fields(self) if getattr(self, f.name) != f.default]
        return f"Scenario({', '.join(f'{f.name}={getattr(self, f.name)!r}' for f in given)})"


def draw(seed):
    rng = random.Random(seed)

    def often_first(values):
        return values[0] if rng.random() < 0.3 else rng.choice(values)

    def block():
        name = rng.choice([*BLOCKS, "plain", "basic", "residual", "diffusion"])
        drawn = {key: (often_first(values), values[0]) for key, values in OPTIONS[name].items()}
        return name, {key: value for key, (value, simplest) in drawn.items() if value != simplest}

    def some(names, counts):
        weights = [actions.WEIGHTS[name] for name in sorted(names)]
        drawn = rng.choices(sorted(names), weights, k=rng.choice(counts))
        return tuple((name, rng.randrange(10_000)) for name in drawn)

    loop = often_first(["plain", *rng.choices(list(loops.LOOPS), list(loops.WEIGHTS.values()), k=20)])
    after = some(actions.ACTIONS, [0, 1, 2, 2, 3])
    return Scenario(
        blocks=tuple(block() for _ in range(rng.randint(1, 3))),
        rank=rng.choice([2, 2, 2, 3]),
        channels=rng.choice([3, 3, 1]),
        returns="pair"
        if "last_output" in loop
        else rng.choice(["map", "pair", "features", "flat", "dataclass"]),
        precision=rng.choice(["32-true"] * 3 + ["bf16-mixed"]),
        plan=rng.choice(["fused"] * 4 + ["stock kernels", rng.randrange(1000), rng.randrange(1000)]),
        convert_weights=rng.random() < 0.15 and "script" not in loop,  # TorchScript takes them as they are.
        before=some(actions.BEFORE_TUNING, [0, 0, 1]),
        warm=rng.random() < 0.5,
        after=after,
        loop=loop,
    )


class Run:
    """One model with its training loop. It collects what the user sees."""

    def __init__(self, scenario, seed, *, in_fp32=False):
        self.scenario, self.recipe, self.in_fp32 = scenario, None, in_fp32
        self.autocast = scenario.precision == "bf16-mixed"
        self.seen, self.penalties, self.bystanders = [], [], []
        self.changed_code = Counter()  # In the graph of the latest loss.
        self.nhwc_pools = []  # Stock's padded average pools whose backward pass ran in NHWC.
        readers.NOTES.clear()
        readers.KEPT.clear()
        self.cleanup = contextlib.ExitStack()
        self._random = torch.Generator().manual_seed(seed)
        torch.manual_seed(seed)
        simplest = {name: {key: values[0] for key, values in OPTIONS[name].items()} for name in BLOCKS}
        blocks = [
            BLOCKS[name](scenario.rank, **simplest[name] | options) for name, options in scenario.blocks
        ]
        self.model = Net(scenario.rank, scenario.channels, blocks, scenario.returns)
        for tensor in self.model.state_dict().values():
            if tensor.dim() == 1:
                tensor.add_(torch.rand(len(tensor)) / 2)
        self.act(scenario.before)

    def act(self, steps):
        for name, number in steps:
            actions.ACTIONS[name](self, number)

    def image(self, batch=3, grow=0):
        size = [side + grow for side in {2: (6, 8), 3: (6, 4, 6)}[self.scenario.rank]]
        values = torch.randn(batch, self.scenario.channels, *size, generator=self._random)
        return values.to(self.model.stem.weight.dtype).requires_grad_()

    def call(self, batch, model=None, seen=True):
        """The model's outputs as a list."""
        with torch.autocast("cpu", torch.bfloat16, enabled=self.autocast and not self.in_fp32):
            output = (model or self.model)(batch)
        outputs = [output.result] if isinstance(output, Output) else tree_leaves(output)
        self.penalties += [kept.float().sin() for kept in readers.KEPT]
        self.see("kept map", readers.KEPT if seen else [])
        readers.KEPT.clear()
        if seen:
            self.see("output", [type(output).__name__, *outputs])
        return outputs

    def loss(self, outputs):
        terms, self.penalties = [*outputs, *self.penalties], []
        weights = (torch.randn(term.shape, generator=self._random) for term in terms)
        loss = sum((term * weight).sum() for term, weight in zip(terms, weights, strict=True))
        self.changed_code = _changed_code(loss)
        for node in _nodes(loss):
            if node.name().startswith("AvgPool") and any(node._saved_padding):
                node.register_hook(self._note_pool)
        return loss

    def _note_pool(self, gradients, unused):
        self.nhwc_pools += [each.shape for each in gradients if each is not None and is_nhwc(each)]

    def backward(self, outputs):
        self.loss(outputs).backward()

    def see(self, what, values, exact=True):
        """Tensors are read only at the end. With `exact`, their dtypes and strides count as well."""
        self.seen += [(what, value, exact) for value in tree_leaves(values)]

    def change_weights(self):
        for parameter in self.model.parameters():
            parameter.data.mul_(1.1)

    def play(self):
        with self.cleanup:
            if self.scenario.warm:
                loops.plain(self)
                self.penalties.clear()
                self.model.zero_grad()
            self.act(self.scenario.after)
            loops.LOOPS[self.scenario.loop](self)
        self.change_weights()
        exact = not self.scenario.convert_weights
        self.see("kept", [m.kept for m in self.model.modules() if hasattr(m, "kept")])
        self.see("note", readers.NOTES)
        for model in (self.model, *self.bystanders):
            for name, parameter in model.named_parameters():
                self.see(f"gradient of {name}", parameter.grad, exact)
            for name, tensor in model.state_dict().items():
                self.see(name, tensor, exact)
        return self


def _nodes(loss):
    seen, pending = set(), [loss.grad_fn]
    while pending:
        if (node := pending.pop()) is not None and node not in seen:
            seen.add(node)
            pending += [source for source, _ in node.next_functions]
            yield node


def _changed_code(loss):
    """Counts the NHWC convolutions in a graph, and the package's own functions by their modules."""
    found = Counter()
    for node in _nodes(loss):
        if (home := getattr(node, "_forward_cls", type(node)).__module__).startswith("autotune."):
            is_fused = "kernels.fused" in home
            found[f"fused {node.state[0].problem.spec.statistics}" if is_fused else home] += 1
        elif node.name() == "ConvolutionBackward0" and isinstance(
            x := node._raw_saved_input.data, torch.Tensor
        ):
            found[f"nhwc with {x.shape[1]} channels"] += x.stride(1) == 1 and x.stride(2) > 1
    return +found


class Void(Exception):
    """Stock itself cannot play the scenario."""


def check(scenario):
    """Raise unless the patched model behaves as stock does. Gives the patched run."""
    with warnings.catch_warnings(action="ignore"):
        for seed in (0, 1):
            with contextlib.suppress(ValuesDiffer):  # A rounding can flip a ReLU, but not on all data.
                return _check(scenario, seed)
        return _check(scenario, 2)


class ValuesDiffer(AssertionError):
    pass


def _check(scenario, seed):
    try:
        stock = Run(scenario, seed).play()
        rounded = scenario.precision != "32-true" or scenario.loop == "other_autocast"
        exact = Run(scenario, seed, in_fp32=True).play() if rounded else None
        traced = Run(scenario, seed)
        loops.plain(traced)
    except Exception as error:
        raise Void from error
    example = traced.image()
    if scenario.loop == "dict_argument":
        example = ({"image": example, "cache": [], "penalty": torch.zeros(())},)
    recipe = forced_recipe(traced.model, example, scenario.precision, scenario.plan, scenario.convert_weights)
    patched = Run(scenario, seed)
    patched.recipe = recipe
    with warnings.catch_warnings(record=True, action="always") as caught:
        autotune.apply(patched.model, patched.recipe)
        _compare(patched.play(), stock, exact)
    effects = {actions.EFFECTS[name] for name, _ in (*scenario.before, *scenario.after)}
    warned = any(w.category is autotune.AutotuneWarning and " stock" in str(w.message) for w in caught)
    excused = "off" in effects or ("on or warns" in effects and warned)
    if scenario.loop in loops.KEEP_RECIPE_ON and not excused:
        assert patched.changed_code - stock.changed_code, (
            f"no changed code ran: {[w.message for w in caught]}"
        )
    return patched


def _compare(patched, stock, exact):
    assert [what for what, *_ in patched.seen] == [what for what, *_ in stock.seen], "other things were seen"
    assert len(patched.nhwc_pools) <= len(stock.nhwc_pools), "a padded average pool got NHWC"
    # A bias ahead of a norm has a gradient of zero, so gradients are judged against the largest of them.
    gradients = [_size(t) for what, t, _ in stock.seen if "gradient" in what and t is not None]
    for index, (what, expected, same_form) in enumerate(stock.seen):
        found = patched.seen[index][1]
        if expected is None and isinstance(found, torch.Tensor) and not found.any():
            continue  # Double backward reaches a few more parameters, with a gradient of zero.
        # What a hook keeps of a recomputation has met no network's end, so only `type` may tell it apart.
        cls = found.__class__ if "checkpoint" in repr(stock.scenario) else type(found)
        assert cls is type(expected), f"{what} is a {type(found).__name__}, not {type(expected)}"
        if not isinstance(expected, torch.Tensor):
            assert found == expected, f"{what} is {found}, not {expected}"
            continue
        assert _form(found, same_form) == _form(expected, same_form), (
            f"{what} has another form: {_form(found, True)}, not {_form(expected, True)}"
        )
        scale = max(_size(expected), max(gradients) / 10 if what.startswith("gradient of") else 1e-3)
        bound = TOLERANCE * scale
        if exact:
            bound = max(BF16_TOLERANCE * scale, 5 * _size(expected.double() - exact.seen[index][1]))
        if not (error := _size(found.double() - expected.double())) <= bound:
            raise ValuesDiffer(f"{what} is off by {error / scale:.2g}")


def _size(tensor):
    return float(tensor.detach().double().square().mean().sqrt())


def _form(tensor, exact):
    strides = [stride for stride, size in zip(tensor.stride(), tensor.shape, strict=True) if size > 1]
    return (tuple(tensor.shape), *((tensor.requires_grad, tensor.dtype, strides) if exact else ()))


def failure(scenario):
    """The error that the scenario ends in, if any."""
    try:
        check(scenario)
    except Void:
        return None
    except Exception as error:
        return error
    return None


def simplified(scenario):
    """A scenario that still fails, and from which nothing more can be left out."""
    simpler = next((other for other in _simpler(scenario) if failure(other)), None)
    return simplified(simpler) if simpler else scenario


def _simpler(scenario):
    for name in ("blocks", "after", "before"):
        items = getattr(scenario, name)
        for index in range(len(items)):
            yield replace(scenario, **{name: items[:index] + items[index + 1 :]})
    for field in fields(scenario):
        if getattr(scenario, field.name) != field.default and field.default != ():
            yield replace(scenario, **{field.name: field.default})
    for index, (name, options) in enumerate(scenario.blocks):
        for dropped in options:
            block = name, {key: value for key, value in options.items() if key != dropped}
            yield replace(scenario, blocks=(*scenario.blocks[:index], block, *scenario.blocks[index + 1 :]))
