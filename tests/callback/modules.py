"""A small LightningModule, and a way to train it that shows what really ran."""

import contextlib
import warnings

import pytorch_lightning as pl
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from autotune import AutotuneCallback, AutotuneWarning
from autotune.callback.trainers import Callback
from tests.helpers import NHWC, Convolutions, images

QUIET = {
    "accelerator": "cpu",
    "logger": False,
    "enable_checkpointing": False,
    "enable_progress_bar": False,
    "enable_model_summary": False,
    "num_sanity_val_steps": 0,
}


def network(width=8):
    """It has no bias ahead of a norm, since Adam would turn that one's rounding noise into full steps."""
    torch.manual_seed(0)
    return nn.Sequential(
        nn.Conv2d(3, width, 3, padding=1, bias=False),
        nn.BatchNorm2d(width),
        nn.SiLU(),
        nn.Conv2d(width, width, 3, padding=1, bias=False),
        nn.BatchNorm2d(width),
        nn.SiLU(),
        nn.Conv2d(width, 4, 1),
    )


class Steps:
    """What a LightningModule of either package needs."""

    def __init__(self, net=None):
        super().__init__()
        self.net = network() if net is None else net

    def loss(self, batch):
        x, y = batch
        return F.cross_entropy(self.net(x).mean((2, 3)), y)

    def training_step(self, batch, batch_idx):
        return self.loss(batch)

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.05, momentum=0.9)


class Classifier(Steps, pl.LightningModule):
    pass


class Validated(Classifier):
    def validation_step(self, batch, batch_idx):
        self.log("val_loss", self.loss(batch))


class Thawing(Classifier):
    """Its network is in eval mode for the first epoch, as a pretrained one often is."""

    def on_train_epoch_start(self):
        self.net.train(self.current_epoch > 0)


class Fused(Classifier):
    def configure_optimizers(self):
        return torch.optim.AdamW(self.parameters(), lr=0.01, fused=True)


class Spy(Callback):
    """The convolutions of each batch. Put it ahead of the tuner, or it sees the trials too."""

    def __init__(self):
        self.training, self.evaluation, self.strides = [], [], []

    def _begin(self, *args):
        self._mode = Convolutions().__enter__()

    def _end(self, seen):
        self._mode.__exit__(None, None, None)
        seen.append(set(self._mode.ran))
        del self._mode

    on_train_batch_start = on_validation_batch_start = on_test_batch_start = on_predict_batch_start = _begin

    def on_train_batch_end(self, trainer, module, *args):
        self._end(self.training)
        self.strides.append([parameter.stride() for parameter in module.parameters()])

    def on_validation_batch_end(self, *args):
        self._end(self.evaluation)

    on_test_batch_end = on_predict_batch_end = on_validation_batch_end

    def on_exception(self, *args):
        if hasattr(self, "_mode"):
            self._end([])

    @property
    def nhwc(self):
        """For each training batch, whether a convolution ran in NHWC."""
        return [any(layout == "nhwc" for layout, _ in ran) for ran in self.training]


def dataset(batches=4, size=12):
    return TensorDataset(images(4 * batches, 3, size, size), torch.arange(4 * batches) % 4)


def loader(batches=4, size=12):
    return DataLoader(dataset(batches, size), batch_size=4)


def forcing(path="recipe.yaml", **options):
    """A callback that changes something whatever the timings say."""
    return AutotuneCallback(path, **{"pin": NHWC, "budget": 1e-6, "strict": True, **options})


def fit(module, *callbacks, data=None, val=None, ckpt_path=None, package=pl, **settings):
    """Train for an epoch. The trainer's `spy` has watched."""
    spy = Spy()
    trainer = package.Trainer(callbacks=[spy, *callbacks], **{**QUIET, "max_epochs": 1, **settings})
    trainer.spy = spy
    torch.manual_seed(7)
    trainer.fit(module, loader() if data is None else data, val, ckpt_path=ckpt_path)
    return trainer


def trained(module, *callbacks, **settings):
    fit(module, *callbacks, **settings)
    return module.state_dict()


def assert_close(ours, theirs):
    """The same training, but for the order of sums in another layout."""
    torch.testing.assert_close(dict(ours), dict(theirs), rtol=1e-3, atol=1e-4)


def assert_identical(ours, theirs):
    torch.testing.assert_close(dict(ours), dict(theirs), rtol=0, atol=0, check_stride=True)


@contextlib.contextmanager
def notices():
    """Afterwards, the list holds the package's warnings."""
    messages = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", AutotuneWarning)
        yield messages
    messages += [str(warning.message) for warning in caught if warning.category is AutotuneWarning]
