"""The many ways in which people write a LightningModule. Each must train as it does without the callback."""

import copy

import pytest
import pytorch_lightning as pl
import torch
import torch.nn.functional as F
import torchmetrics
from torch.utils.checkpoint import checkpoint

from tests.callback.modules import Classifier, assert_close, fit, forcing, network, notices


class LooseLayers(Classifier):
    """No network: the step itself calls the layers."""

    def loss(self, batch):
        x = self.net[3](self.net[1](self.net[0](batch[0])).relu_())
        return self.net[4](x).view(4, -1)[:, ::5].tanh().mean()


class OwnForward(Classifier):
    """`forward` logs, updates a metric and reads the trainer, and is called without hooks."""

    def __init__(self):
        super().__init__()
        self.accuracy = torchmetrics.Accuracy("multiclass", num_classes=4)
        self.accuracy.persistent(True)
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x, y):
        self.calls += 1
        features = self.net[2](self.net[1](self.net[0](x * (1 + self.global_step))))
        logits = self.net[6](features).view(4, 4, -1).mean(2)
        self.accuracy(logits, y)
        self.log("accuracy", self.accuracy)
        return F.cross_entropy(logits, y)

    def loss(self, batch):
        return self.forward(*batch)


class PerceptualMetric(torchmetrics.Metric):
    def __init__(self):
        super().__init__()
        self.net = network()[:3].eval().requires_grad_(False)
        self.add_state("total", torch.zeros(()), "sum", persistent=True)

    def update(self, x):
        self.total = self.total + self.net(x).mean()

    def compute(self):
        return self.total


class WithMetricNetwork(Classifier):
    def __init__(self):
        super().__init__()
        self.metric = PerceptualMetric()

    def loss(self, batch):
        self.metric.update(batch[0])
        return super().loss(batch) + self.metric(self.net(batch[0])[:, :3])


class Teacher(Classifier):
    """A momentum copy of the network gives the targets."""

    def __init__(self):
        super().__init__()
        self.teacher = copy.deepcopy(self.net).requires_grad_(False)

    def loss(self, batch):
        with torch.no_grad():
            for slow, fast in zip(self.teacher.parameters(), self.net.parameters(), strict=True):
                slow.data = 0.9 * slow.data + 0.1 * fast.data
            target = self.teacher(batch[0].flip(3))
        return F.mse_loss(self.net(batch[0]), target)


class Checkpointed(Classifier):
    reentrant = False

    def loss(self, batch):
        x = batch[0].requires_grad_()
        return checkpoint(self.net, x, use_reentrant=self.reentrant).square().mean()


class Reentrant(Checkpointed):
    reentrant = True


class Penalised(Classifier):
    def loss(self, batch):
        x = batch[0].requires_grad_()
        (gradient,) = torch.autograd.grad(self.net(x).square().mean(), x, create_graph=True)
        return gradient.view(4, -1).norm(dim=1).mean()


class Iterating(Classifier):
    def training_step(self, dataloader_iter):
        return self.loss(next(dataloader_iter)[0])


class Summarised(Classifier):
    """The model summary runs it under hooks."""

    def __init__(self):
        super().__init__()
        self.example_input_array = torch.zeros(1, 3, 20, 20)

    def configure_callbacks(self):
        return pl.callbacks.ModelSummary(max_depth=-1)

    def forward(self, x):
        return self.net(x)


class Pruned(Classifier):
    def configure_callbacks(self):
        return pl.callbacks.ModelPruning("l1_unstructured", parameter_names=["weight"], amount=0.2)


class ChannelsLast(Classifier):
    def on_fit_start(self):
        self.net[6].to(memory_format=torch.channels_last)


STYLES = [
    LooseLayers,
    OwnForward,
    WithMetricNetwork,
    Teacher,
    Checkpointed,
    Reentrant,
    Penalised,
    Iterating,
    Summarised,
    Pruned,
    ChannelsLast,
]


@pytest.mark.parametrize("style", STYLES)
def test_trains_as_stock_does(style):
    fit(stock := style(), max_epochs=2)
    for status in ("tuned", "loaded"):
        module, callback = style(), forcing()
        with notices() as said:
            trainer = fit(module, callback, max_epochs=2)
        assert (callback.result.status, trainer.spy.nhwc[-1], said) == (status, True, [])
        assert_close(module.state_dict(), stock.state_dict())
