"""What users do to a model. Each action is done to the stock model and to the patched one alike.

An action gets the `Run`, and a number that picks the module to act on.
"""

import copy
import io
from functools import partial
from unittest import mock

import torch
import torch.nn.functional as F
from torch import nn
from torch.nn.modules.batchnorm import _BatchNorm, _NormBase
from torch.utils.checkpoint import checkpoint, checkpoint_sequential

import autotune
from tests.differential.blocks import (
    AFTER_THE_SUM,
    SUMS,
    Basic,
    Copying,
    Diffusion,
    Frozen,
    Level,
    Net,
    Residual,
)
from tests.differential.readers import PLACES, READERS, Reversal

ACTIONS = {}
BEFORE_TUNING = set()  # These may also be done before the model is traced.
# What becomes of the recipe: it stays "on", it is "on or warns", or it is rightly "off".
EFFECTS = {}
WEIGHTS = {}  # How often each is drawn. One that has many variants counts for several.

CONVOLUTIONS = (nn.Conv2d, nn.Conv3d)
SITES = (*CONVOLUTIONS, _NormBase, nn.GroupNorm)
ACTIVATIONS = (nn.ReLU, nn.LeakyReLU, nn.SiLU, nn.Hardswish, nn.GELU)


def action(*, before=True, recipe="on", weight=1):
    def register(function):
        ACTIONS[function.__name__] = function
        BEFORE_TUNING.update([function.__name__] if before else [])
        EFFECTS[function.__name__] = recipe
        WEIGHTS[function.__name__] = weight
        return function

    return register


def pick(run, number, *types):
    """A module of the body. If there is none of those types, the scenario is void."""
    found = [
        module
        for name, module in run.model.body.named_modules()
        if name and isinstance(module, types or nn.Module) and "parametrizations" not in name
    ]
    return found[number % len(found)]


def swap(run, old, new):
    for parent in run.model.modules():
        for name, child in parent.named_children():
            if child is old:
                return setattr(parent, name, new.train(old.training))


@action()
def hook_keeps_tensors(run, number):
    """They are read only after the weights have changed."""

    def keep(module, args, output):
        run.see("hook's input", args[0])
        run.see("hook's output", output)

    pick(run, number).register_forward_hook(keep)


@action()
def hook_adds_to_the_loss(run, number):
    pick(run, number).register_forward_pre_hook(lambda _, args: run.penalties.append(args[0].float().sin()))


@action()
def hook_changes_the_output(run, number):
    pick(run, number).register_forward_hook(lambda module, args, output: output * 1.5 + 0.1)


@action()
def hook_flattens_the_output(run, number):
    pick(run, number).register_forward_hook(lambda _, args, y: y.view(-1).roll(1).view_as(y))


@action()
def hook_on_a_gradient(run, number):
    def halve(module, args, output):
        if output.requires_grad:
            output.register_hook(lambda gradient: gradient / 2)

    pick(run, number).register_forward_hook(halve)


@action()
def backward_hook(run, number):
    pick(run, number).register_full_backward_hook(
        lambda _, into, out: run.see("gradient", out[0], exact=False)
    )


@action(before=False)
def global_hook(run, number):
    target = pick(run, number)

    def keep(module, args, output):
        if module is target:
            run.see("global hook", (args[0], output))

    run.cleanup.enter_context(nn.modules.module.register_module_forward_hook(keep))


class Checkpointed(nn.Module):
    def __init__(self, inner, reentrant):
        super().__init__()
        self.inner, self.reentrant = inner, reentrant

    def forward(self, x):
        return checkpoint(self.inner, x, use_reentrant=self.reentrant)


@action(recipe="on or warns")
def wrap_in_a_checkpoint(run, number):
    module = pick(run, number // 2)
    swap(run, module, Checkpointed(module, bool(number % 2)))


@action(recipe="on or warns")
def checkpoint_a_forward(run, number):
    module = pick(run, number // 2)
    module.forward = partial(checkpoint, module.forward, use_reentrant=bool(number % 2))


@action(recipe="on or warns")
def checkpoint_in_segments(run, number):
    module = pick(run, number // 4, nn.Sequential)
    segments = min(len(module), 2 + number // 2 % 2)
    module.forward = partial(checkpoint_sequential, module, segments, use_reentrant=bool(number % 2))


class Reversing(nn.Module):
    def forward(self, x):
        return Reversal.apply(x)


@action(recipe="on or warns")
def swap_an_activation(run, number):
    swap(run, pick(run, number // 3, *ACTIVATIONS), (nn.Tanh(), nn.LeakyReLU(0.5), Reversing())[number % 3])


@action(recipe="on or warns")
def swap_a_norm(run, number):
    swap(run, pick(run, number // 3, _NormBase), (Frozen(), nn.GroupNorm(4, 8), nn.Identity())[number % 3])


@action(recipe="on or warns")
def convert_sync_batchnorm(run, number):
    run.model = nn.SyncBatchNorm.convert_sync_batchnorm(run.model)


@action()
def change_a_setting(run, number):
    settings = {
        "eps": 0.3,
        "momentum": 0.5,
        "negative_slope": 0.4,
        "padding_mode": "circular",
        "num_groups": 4,
    }
    settings |= {"count_include_pad": False, "mode": "nearest-exact", "inplace": False, "bias": None}
    found = [(m, key) for m in run.model.body.modules() for key in settings if hasattr(m, key)]
    module, key = found[number % len(found)]
    setattr(module, key, settings[key])


@action(before=False)
def take_an_untraced_branch(run, number):
    pick(run, number, Residual).then = AFTER_THE_SUM[number % len(AFTER_THE_SUM)]


def _reader(number):
    """The name of a reader, and what is left of the number."""
    return sorted(READERS)[number % len(READERS)], number // len(READERS)


def _give_a_detour(run, name, number, shift=0):
    tapped = [
        m for m in run.model.modules() if isinstance(m, Basic | Residual | Diffusion | Level | Copying | Net)
    ]
    module = tapped[::-1][number // PLACES % len(tapped)]
    place = 0 if isinstance(module, Net) else (number + shift) % PLACES
    module.detours = vars(module).get("detours", {}) | {place: name}


@action(weight=10)
def take_a_detour(run, number):
    _give_a_detour(run, *_reader(number))


@action(weight=2)
def overwrite_an_earlier_map(run, number):
    _give_a_detour(run, "keep", number)
    _give_a_detour(run, "write_to_what_was_kept", number, shift=1)


@action(before=False, weight=2)
def communicate(run, number):
    _give_a_detour(run, ("send_a_clone", "send_its_memory")[number % 2], number // 2)


@action(before=False, weight=3)
def use_the_statistics_at_once(run, number):
    """Each block does so between its norm and the ops that the norm's kernel takes in."""
    for module in run.model.modules():
        if isinstance(module, Basic | Residual | Diffusion):
            place = 0 if isinstance(module, Diffusion) else 1
            module.detours = {place: ("read_the_statistics", "reset_the_statistics")[number % 2]}


@action(before=False, weight=2)
def leave_the_detours(run, number):
    for module in run.model.modules():
        vars(module).pop("detours", None)


@action(weight=4)
def hook_reads_the_output(run, number):
    name, number = _reader(number)
    pick(run, number).register_forward_hook(lambda module, args, output: READERS[name](module, output))


@action(weight=4)
def hook_reads_the_input(run, number):
    """It returns nothing, so whatever else reads that tensor sees what the hook did to it."""
    name, number = _reader(number)

    def read(module, args, *output):
        READERS[name](module, args[0])

    module = pick(run, number // 2)
    if number % 3 == 0:  # As in pruning. In a residual block, that input also feeds the shortcut.
        name, module = "change_its_gradient", pick(run, number // 6, *CONVOLUTIONS)
    (module.register_forward_hook if number % 2 else module.register_forward_pre_hook)(read)


FUNCTIONS = (
    "relu",
    "silu",
    "leaky_relu",
    "conv2d",
    "batch_norm",
    "group_norm",
    "layer_norm",
    "interpolate",
    "pad",
)


@action(before=False, recipe="off", weight=3)
def replace_a_function(run, number):
    original = getattr(F, name := FUNCTIONS[number % len(FUNCTIONS)])
    run.cleanup.enter_context(mock.patch.object(F, name, lambda *a, **k: original(*a, **k) * 1.25 + 0.1))


@action(before=False)
def spell_a_sum_otherwise(run, number):
    pick(run, number, Basic, Residual, Diffusion).add = list(SUMS)[number % len(SUMS)]


@action()
def wrap_a_forward(run, number):
    """As accelerate does: the old method stays in an attribute."""
    module = pick(run, number)
    name = f"_old_forward_{len(vars(module))}"
    setattr(module, name, module.forward)
    module.forward = partial(_call_old, module, name)


def _call_old(module, name, x):
    return getattr(module, name)(x) * 1.25


@action()
def override_conv_forward(run, number):
    module = pick(run, number, *CONVOLUTIONS)
    module._conv_forward = partial(_with_doubled_weight, module)


def _with_doubled_weight(module, x, weight, bias):
    return type(module)._conv_forward(module, x, 2 * weight, bias)


@action(recipe="on or warns")
def swap_a_class(run, number):
    module = pick(run, number)
    base = type(module)
    module.__class__ = type("Shifted", (base,), {"forward": lambda self, x: base.forward(self, x + 0.5) * 2})


class Doubling(nn.Module):
    def forward(self, weight):
        return 2 * weight


@action()
def parametrize(run, number):
    nn.utils.parametrize.register_parametrization(pick(run, number, *SITES), "weight", Doubling())


@action()
def replace_a_parameter(run, number):
    module, name = pick(run, number // 2, *SITES), ("weight", "bias")[number % 2]
    setattr(module, name, nn.Parameter(getattr(module, name).detach() * 0.5 + 0.1))


@action()
def freeze(run, number):
    pick(run, number).requires_grad_(False)


@action()
def freeze_all_weights(run, number):
    for name, parameter in run.model.named_parameters():
        parameter.requires_grad_(name.endswith("bias"))


@action(before=False)
def unfreeze(run, number):
    run.model.requires_grad_()


@action(recipe="on or warns")
def freeze_batch_norms(run, number):
    for module in run.model.modules():
        if isinstance(module, _BatchNorm):
            module.eval()


@action(recipe="on or warns")
def one_module_in_eval_mode(run, number):
    pick(run, number).eval()


@action(recipe="off")
def switch_the_mode(run, number):
    run.model.train(not run.model.training)


def continue_with(run, twin):
    """The copy gets other weights, and the original must not be touched by its steps."""
    run.bystanders.append(run.model)
    run.model = twin
    run.change_weights()


@action(before=False)
def deep_copy(run, number):
    continue_with(run, copy.deepcopy(run.model))


@action(before=False)
def pickle(run, number):
    file = io.BytesIO()
    torch.save(run.model, file)
    continue_with(run, torch.load(io.BytesIO(file.getvalue()), weights_only=False))


def fork(module):
    twin = copy.copy(module)
    twin._parameters = {k: p if p is None else nn.Parameter(p * 1) for k, p in module._parameters.items()}
    twin._buffers = {k: b if b is None else b.clone() for k, b in module._buffers.items()}
    twin._modules = {k: fork(child) for k, child in module._modules.items()}
    return twin


@action(before=False)
def shallow_clone(run, number):
    continue_with(run, fork(run.model))


@action(before=False)
def copy_a_block(run, number):
    block = run.model.body[number % len(run.model.body)]
    swap(run, block, copy.deepcopy(block))


@action(before=False)
def load_a_state_dict(run, number):
    state = {k: t * 1.1 if t.is_floating_point() else t.clone() for k, t in run.model.state_dict().items()}
    run.model.load_state_dict(state, assign=bool(number % 2))


@action(before=False, recipe="on or warns")
def to_double(run, number):
    run.model.double()


@action(before=False)
def fail_in_a_forward_pass(run, number):
    """As when memory runs out and the loop carries on."""
    hook = pick(run, number).register_forward_pre_hook(lambda module, args: F.no_such_function)
    try:
        run.call(run.image())
    except AttributeError:
        run.penalties.clear()
    hook.remove()


@action(before=False, recipe="off")
def remove(run, number):
    autotune.remove(run.model)


@action(before=False)
def apply_again(run, number):
    """A model that has become another architecture may be refused."""
    if run.recipe:
        try:
            autotune.apply(run.model, run.recipe)
        except autotune.AutotuneError as error:
            assert "another architecture" in str(error)
