"""What users do with a model in one training step. Each loop gets the `Run`."""

import torch
from torch.utils.checkpoint import checkpoint

from tests.differential.actions import continue_with, fork

LOOPS, WEIGHTS = {}, {}
KEEP_RECIPE_ON = set()  # In these, changed code must run where the loss's graph shows it.


def loop(*, stays_on=True, weight=1):
    def register(function):
        LOOPS[function.__name__] = function
        KEEP_RECIPE_ON.update([function.__name__] if stays_on else [])
        WEIGHTS[function.__name__] = weight
        return function

    return register


@loop()
def plain(run):
    x = run.image()
    run.backward(run.call(x))
    run.see("input gradient", x.grad)


@loop()
def input_without_gradient(run):
    run.backward(run.call(run.image().detach()))


@loop()
def two_calls(run):
    run.backward([*run.call(run.image()), *run.call(run.image(batch=2, grow=2))])


@loop()
def one_sample(run):
    run.backward(run.call(run.image(batch=1)))


@loop()
def backward_twice(run):
    loss = run.loss(run.call(run.image()))
    loss.backward(retain_graph=True)
    loss.backward()


@loop()
def gradient_penalty(run):
    x = run.image()
    (gradient,) = torch.autograd.grad(run.loss(run.call(x)), x, create_graph=True)
    run.see("input gradient", gradient)
    gradient.view(len(x), -1).square().sum().backward()


@loop()
def gradient_by_the_last_output(run):
    outputs = run.call(run.image())
    run.see("gradient", torch.autograd.grad(run.loss(outputs[:1]), outputs[-1], allow_unused=True))


@loop()
def hook_on_the_last_output(run):
    outputs = run.call(run.image())
    outputs[-1].register_hook(torch.neg)
    outputs[-1].retain_grad()
    run.backward(outputs)
    run.see("retained gradient", outputs[-1].grad, exact=False)


@loop()
def write_to_the_output(run):
    outputs = run.call(run.image())
    outputs[0].view(-1).mul_(2)
    run.backward(outputs)


@loop()
def dict_argument(run):
    cache = []
    batch = {"image": run.image() * 1, "cache": cache, "penalty": torch.zeros(())}
    image, outputs = batch["image"], run.call(batch)
    run.see("identities", (batch["cache"] is cache, batch["image"] is image, len(cache)))
    run.see("cache", cache)
    run.backward([*outputs, batch["penalty"], *cache])


class Tagged(torch.Tensor):
    """Like MONAI's MetaTensor, it hands its metadata on to each result."""

    @classmethod
    def __torch_function__(cls, func, types, args=(), kwargs=None):
        result = super().__torch_function__(func, types, args, kwargs)
        leaves = torch.utils._pytree.tree_leaves((args, kwargs))
        if isinstance(result, cls):
            result.tag = next(
                (vars(t)["tag"] for t in leaves if isinstance(t, cls) and "tag" in vars(t)), None
            )
        return result


@loop(stays_on=False)
def tensor_subclass(run):
    x = run.image().as_subclass(Tagged)
    x.tag = "scan"
    outputs = run.call(x)
    run.see("tags", [getattr(output, "tag", None) for output in outputs])
    run.backward(outputs)


@loop(stays_on=False)
def without_gradients(run):
    for mode in (torch.no_grad, torch.inference_mode):
        with mode():
            run.call(run.image())
        run.penalties.clear()
    plain(run)


@loop(stays_on=False)
def other_autocast(run):
    run.autocast = not run.autocast
    plain(run)


@loop(stays_on=False)
def checkpoint_the_model(run):
    run.backward(checkpoint(lambda x: tuple(run.call(x, seen=False)), run.image(), use_reentrant=False))


@loop(stays_on=False)
def offloaded_activations(run):
    with torch.autograd.graph.save_on_cpu():
        plain(run)


@loop(stays_on=False)
def functional_call(run):
    weights = {name: 0.9 * parameter for name, parameter in run.model.named_parameters()}
    run.backward(run.call(run.image(), model=lambda x: torch.func.functional_call(run.model, weights, (x,))))


@loop(stays_on=False)
def forward_mode(run):
    x = run.image().detach()
    with torch.autograd.forward_ad.dual_level():
        (output, *_) = run.call(torch.autograd.forward_ad.make_dual(x, x.cos()), seen=False)
        run.see("tangent", torch.autograd.forward_ad.unpack_dual(output).tangent, exact=False)
    run.penalties.clear()


@loop(stays_on=False)
def call_the_parts(run):
    x = run.model.stem(run.image())
    for block in run.model.body:
        for part in block if isinstance(block, torch.nn.Sequential) else [block]:
            x = part(x)
            run.see("part's output", x.detach().clone())
    run.backward([x])


@loop(stays_on=False)
def flatten_saved_tensors(run):
    def pack(tensor):
        return tensor.view(-1).clone(), tensor.shape

    with torch.autograd.graph.saved_tensors_hooks(pack, lambda packed: packed[0].view(packed[1])):
        plain(run)


@loop(stays_on=False)
def stored_method_of_a_clone(run):
    continue_with(run, fork(run.model))
    run.backward(run.call(run.image(), model=run.model.forward))


@loop(stays_on=False, weight=0.3)
def script_the_stem(run):
    """The blocks are not written for TorchScript."""
    run.backward(run.call(run.image(), model=torch.jit.script(run.model.stem)))


# Compiling takes as long as ten other scenarios.
@loop(stays_on=False, weight=0.15)
def compile_a_clone(run):
    torch.compiler.reset()
    continue_with(run, fork(run.model))
    run.backward(run.call(run.image(), model=torch.compile(run.model, backend="eager")))


@loop(stays_on=False, weight=0.15)
def compile_and_replace_the_head(run):
    torch.compiler.reset()
    compiled = torch.compile(run.model, backend="eager")
    run.backward(run.call(run.image(), model=compiled))
    run.model.head = Flattening()
    run.backward(run.call(run.image(), model=compiled))


class Flattening(torch.nn.Module):
    def forward(self, x):
        return x.view(len(x), -1).roll(1, 1)
