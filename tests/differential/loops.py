"""What users do with a model in one training step. Each loop gets the `Run`."""

import torch
from torch.utils.checkpoint import checkpoint

LOOPS = {}
KEEP_RECIPE_ON = set()  # In these, changed code must run where the loss's graph shows it.


def loop(*, stays_on=True):
    def register(function):
        LOOPS[function.__name__] = function
        KEEP_RECIPE_ON.update([function.__name__] if stays_on else [])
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
    run.see("cache", cache, exact=False)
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
    """What leaves a part may be in NHWC, but it is an ordinary tensor with stock's values."""
    x = run.model.stem(run.image())
    for block in run.model.body:
        for part in block if isinstance(block, torch.nn.Sequential) else [block]:
            x = part(x)
            run.see("part's output", x.detach().clone(), exact=False)
    run.backward([x])
