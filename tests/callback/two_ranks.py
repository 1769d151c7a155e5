"""A training script for two ranks. Each rank saves what it saw in each scenario."""

import contextlib
import os
import time
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from unittest import mock

import pytorch_lightning as pl
import torch
import torch.distributed as dist
from pytorch_lightning.strategies import DDPStrategy
from torch import nn
from torch.distributed.nn.functional import all_reduce

import autotune
from autotune.recipe.evidence import Interval
from autotune.training import phase, run
from autotune.training.proof import Proof
from tests.callback.modules import (
    Classifier,
    Fused,
    Thawing,
    Validated,
    fit,
    forcing,
    loader,
    network,
    notices,
)
from tests.helpers import FUSED, forced, images
from tests.training import program

TIMEOUT = 4


def rank():
    return int(os.environ.get("LOCAL_RANK", 0))


def train(module, callback=None, *others, strategy="ddp", **settings):
    callbacks = [*others, callback] if callback else others
    with notices() as said:
        trainer = fit(module, *callbacks, data=loader(8), devices=2, strategy=strategy, **settings)
    return {
        "state": module.state_dict(),
        "nhwc": trainer.spy.nhwc,
        "evaluation": [("nhwc", torch.float32) in ran for ran in trainer.spy.evaluation],
        "caches": [getattr(module, "cache", None), os.environ.get("TRITON_CACHE_DIR")],
        "strides": trainer.spy.strides,
        "final strides": [parameter.stride() for parameter in module.parameters()],
        "status": callback and callback.result.status,
        "recipe": callback and callback.state_dict().get("recipe"),
        "said": said,
    }


def own_disk(name, **options):
    return forcing(f"disk{rank()}/{name}.yaml", **options)


class FusedValidated(Fused, Validated):
    pass


class Impatient(pl.Callback):
    """Shortens the process group's timeout while the tuner works."""

    def on_train_batch_end(self, *args):
        dist.barrier()
        dist.distributed_c10d._set_pg_timeout(timedelta(seconds=TIMEOUT))


class Patient(Classifier):
    def on_train_batch_end(self, *args):
        dist.distributed_c10d._set_pg_timeout(timedelta(minutes=5))


class Compiling(Classifier):
    """Rank 1 takes longer over its first patched step than the group's timeout allows."""

    def setup(self, stage):
        dist.barrier()
        dist.distributed_c10d._set_pg_timeout(timedelta(seconds=TIMEOUT))

    def on_train_batch_start(self, batch, batch_idx):
        self.cache = os.environ.get("TRITON_CACHE_DIR")
        if batch_idx == 0 and rank() == 1:
            time.sleep(TIMEOUT + 1)


class ThawingValidated(Thawing, Fused, Validated):
    pass


def slow_tuning(*args, real=phase.tune_example, **kwargs):
    time.sleep(TIMEOUT + 1)
    return real(*args, **kwargs)


def failing_on(which, home, name):
    failure = mock.patch.object(home, name, side_effect=RuntimeError("broken here"))
    return failure if rank() == which else contextlib.nullcontext()


def synchronised_on_the_cpu(norm, x):
    """PyTorch's SyncBatchNorm runs only on a GPU. This one asks the same question before it synchronises."""
    if not dist.is_initialized():
        return nn.functional.batch_norm(x, None, None, norm.weight, norm.bias, True)
    moments = torch.stack([x.mean((0, 2, 3)), x.square().mean((0, 2, 3))])
    mean, square = (all_reduce(moments) / 2)[..., None, None]
    scaled = (x - mean) / (square - mean.square() + norm.eps).sqrt()
    return scaled * norm.weight[:, None, None] + norm.bias[:, None, None]


class Gathering(Classifier):
    """It communicates in every step, and in a way of its own in every third."""

    def __init__(self):
        super().__init__()
        self.net[2].register_forward_hook(self.centre)
        self.calls = 0

    def centre(self, module, args, y):
        self.calls += 1
        if self.calls % 3 == 0:
            dist.all_reduce(torch.ones(1))
        return y - self.all_gather(y.mean(), sync_grads=True).mean()


def gathering(callback=None):
    """Also counts the collectives of the module's own code."""
    module = Gathering()
    with mock.patch.object(module, "all_gather", wraps=module.all_gather) as gather:
        return train(module, callback) | {"collectives": (module.calls, gather.call_count)}


def by_hand(convert):
    """Plain DDP, with the recipe applied "before" or "after" wrapping, or "never"."""
    recipe, net = forced(network(), images(), convert_weights=True), network()
    with notices() as said:
        if convert == "before":
            autotune.apply(net, recipe)
        wrapper = nn.parallel.DistributedDataParallel(net)
        if convert == "after":
            autotune.apply(wrapper, recipe)
    optimizer = torch.optim.AdamW(net.parameters(), lr=0.01, fused=True)
    for step in range(3):
        optimizer.zero_grad()
        wrapper(images(seed=2 * step + rank())).square().mean().backward()
        optimizer.step()
    strides = net[3].weight.stride()
    try:
        autotune.remove(net)
    except autotune.AutotuneError as error:
        said.append(str(error))
    return {"state": net.state_dict(), "strides": strides, "said": said}


def attached(when, name=None, **options):
    """Plain DDP for twelve steps, with `attach` "before" or "after" wrapping, or "never"."""
    net, path = program.Net(), f"disk{rank()}/{name or when}.yaml"
    options = {"pin": FUSED, "budget": 1e-6, **options}
    attachment = autotune.attach(net, path, **options) if when == "before" else None
    wrapper = nn.parallel.DistributedDataParallel(net)
    attachment = autotune.attach(wrapper, path, **options) if when == "after" else attachment
    fused = program.train(wrapper, 12 if options["pin"] else 45, batches=2)
    return {"state": net.state_dict(), "fused": fused, "status": attachment and attachment.result.status}


def losing_on_real_steps():
    """Rank 0's clock finds the recipe slower, and rank 1's would find it faster."""
    now = [0.0]

    def winning(model, example, options, progress, real=phase.tune_example):
        recipe = real(model, example, replace(options, pin=FUSED))
        recipe.evidence.gain_over_stock = Interval(value=1.5, low=1.4, high=1.6)
        return recipe

    def ticking(loss, real=program.stock_norms):
        now[0] += 2 if (real(loss) == 0) == (rank() == 0) else 1
        return real(loss)

    with (
        mock.patch.object(phase, "tune_example", winning),
        mock.patch.object(program, "stock_norms", ticking),
        mock.patch.object(Proof, "_now", lambda self: now[0]),
    ):
        return attached("before", "losing", pin=None)


def interrupted():
    """Ctrl-C reaches rank 0 alone, while it tunes."""
    try:
        with mock.patch.object(phase, "tune_example", side_effect=KeyboardInterrupt):
            attached("before", "interrupted")
    except KeyboardInterrupt:
        return True
    return False


def scenarios():
    yield "stock", train(Classifier())
    with mock.patch.object(phase, "tune_example", slow_tuning):
        yield "tuned", train(Patient(), own_disk("recipe"), Impatient())
    with mock.patch.dict(os.environ, TRITON_CACHE_DIR="triton"):
        yield "loaded", train(Compiling(), own_disk("recipe"))
    backend = dist.group.WORLD._get_backend(torch.device("cpu"))
    yield "timeout afterwards", backend.options._timeout.total_seconds()
    dist.distributed_c10d._set_pg_timeout(timedelta(minutes=5))
    with failing_on(0, phase, "tune_example"):
        yield "first fails", train(Classifier(), own_disk("first", strict=False))
    with failing_on(1, run, "apply_with"):
        yield "second fails", train(Classifier(), own_disk("second", strict=False))
    yield "collectives in stock", gathering()
    yield "collectives", gathering(own_disk("collective"))

    validation = {"val": loader(2), "val_check_interval": 2}
    yield "fused", train(FusedValidated(), **validation)
    yield "converted late", train(FusedValidated(), own_disk("weights", convert_weights=True), **validation)
    views = DDPStrategy(gradient_as_bucket_view=True)
    yield "converted", train(FusedValidated(), own_disk("weights"), strategy=views, **validation)
    yield "thawed", train(ThawingValidated(), max_epochs=2, val=loader(2))
    if rank() == 0:
        forced(network().eval(), images(), convert_weights=True).save("disk0/phases.yaml")
    yield "phases", train(ThawingValidated(), own_disk("phases", inference=True), max_epochs=2, val=loader(2))
    for convert in ("never", "before", "after"):
        yield f"by hand, {convert}", by_hand(convert)
        yield f"attached {convert}", attached(convert)
    yield "attached again", attached("after")
    yield "losing", losing_on_real_steps()
    yield "interrupted", interrupted()

    with (
        mock.patch.object(nn.SyncBatchNorm, "forward", synchronised_on_the_cpu),
        mock.patch.object(nn.parallel.DistributedDataParallel, "_passing_sync_batchnorm_handle"),
    ):
        yield "sync stock", train(Classifier(), sync_batchnorm=True)
        yield "sync tuned", train(Classifier(), own_disk("sync"), sync_batchnorm=True)
        yield "sync loaded", train(Classifier(), own_disk("recipe"), sync_batchnorm=True)


if __name__ == "__main__":
    torch.save(dict(scenarios()), Path(f"rank{rank()}.pt"))
    dist.barrier()
