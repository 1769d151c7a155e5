"""What code that tuning never saw does with a feature map. Each reader gives the map to go on with.

A block offers its maps to them at its `tap`s, and hooks call them too.
"""

import copy
import ctypes

import torch
import torch.nn.functional as F
from torch.utils.checkpoint import checkpoint

PLACES = 4  # The most taps that a block has.
READERS = {}
# The run collects both. What is kept also joins the loss.
NOTES, KEPT = [], []


def tap(module, place, x):
    """Nothing happens here, until an action gives `module` a detour."""
    name = vars(module).get("detours", {}).get(place)
    return x if name is None else READERS[name](module, x)


def reader(function):
    READERS[function.__name__] = function
    return function


def rolled(flat, x):
    """A map that depends on the order in which `flat` has the values of `x`."""
    return x + flat.roll(1).view(x.shape) / 2


@reader
def view(module, x):
    return rolled(x.view(-1), x)


@reader
def view_after_contiguous(module, x):
    return rolled(x.contiguous().view(-1), x)


@reader
def as_strided(module, x):
    return rolled(x.as_strided((x.numel(),), (1,)), x)


def _received(sent):
    """As a collective or an extension does, it reads the bytes whatever the strides are."""
    received = torch.empty(sent.numel(), dtype=sent.dtype)
    ctypes.memmove(received.data_ptr(), sent.data_ptr(), received.nbytes)
    return received


@reader
def send_its_memory(module, x):
    return rolled(_received(x.detach().contiguous()), x)


@reader
def send_a_clone(module, x):
    return rolled(_received(x.detach().clone()), x)


@reader
def through_numpy(module, x):
    return rolled(torch.from_numpy(x.detach().float().numpy().ravel("K")).to(x.dtype), x)


@reader
def ask_its_form(module, x):
    strides = [stride for stride, size in zip(x.stride(), x.shape, strict=True) if size > 1]
    NOTES.append(f"{x.__class__.__name__} {x.dtype} {strides} {x.is_contiguous()} {x.requires_grad}")
    return x


@reader
def fill_a_bank(module, x):
    """Indexed assignment needs equal dtypes."""
    bank = torch.zeros(x.shape, dtype=x.dtype)
    bank[torch.arange(len(x))] = x.detach()
    NOTES.append(bank)
    return x


@reader
def add_seeded_noise(module, x):
    with torch.random.fork_rng():
        torch.manual_seed(0)
        return x + torch.randn_like(x)


@reader
def deep_copy(module, x):
    NOTES.append(copy.deepcopy(x.detach()))
    return x


@reader
def keep(module, x):
    KEPT.append(x)
    return x


@reader
def keep_a_slice(module, x):
    KEPT.append(x[:, :2])
    return x


@reader
def write(module, x):
    x.mul_(0.5)
    return x


@reader
def write_through_reshape(module, x):
    """That is a view in NCHW, and a copy in NHWC."""
    x.reshape(len(x), -1)[:, ::2] = 0.5
    return x


@reader
def write_through_pixels(module, x):
    """That is a copy in NCHW, and a view in NHWC."""
    x.movedim(1, -1).reshape(-1, x.shape[1]).add_(1)
    return x


@reader
def write_through_data(module, x):
    x.data.clamp_(max=1)
    torch.autograd.graph.increment_version(x)  # If stock has saved it, stock's own gradient is void.
    return x


@reader
def write_to_what_was_kept(module, x):
    """With an earlier `keep`, it overwrites a map that a later op has already read."""
    for earlier in KEPT[-1:]:
        earlier.mul_(0.5)
    return x


def _takes_a_hook(x):
    """A recomputation would put a second one on a checkpoint's input, which stock then runs twice."""
    return x.requires_grad and torch._C._current_graph_task_id() == -1


@reader
def change_its_gradient(module, x):
    if _takes_a_hook(x):
        x.register_hook(lambda gradient: gradient * 0.5 + 0.1)
    return x


@reader
def view_its_gradient(module, x):
    if _takes_a_hook(x):
        x.register_hook(lambda gradient: rolled(gradient.view(-1), gradient))
    return x


class Reversal(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, gradient):
        return -gradient


_reverse = Reversal.apply


@reader
def custom_function(module, x):
    return _reverse(x)


def _pool(x):
    return F.avg_pool2d(x, 3, 1, 1) if x.dim() == 4 else F.avg_pool3d(x.float(), 3, 1, 1).to(x.dtype)


@reader
def padded_pool(module, x):
    return _pool(x)


@reader
def padded_pool_in_a_checkpoint(module, x):
    return checkpoint(_pool, x, use_reentrant=False)


@reader
def read_the_statistics(module, x):
    NOTES.extend(buffer.clone() for buffer in module.buffers())
    return x


@reader
def reset_the_statistics(module, x):
    for name, buffer in module.named_buffers():
        if name.endswith("running_mean"):
            buffer.data.fill_(0.25)
    return x
