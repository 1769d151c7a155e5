import pytest
import torch
from pytorch_lightning.plugins import MixedPrecision, Precision
from torch import nn

from autotune import AutotuneError
from tests.callback.modules import Classifier, fit, forcing, network, notices


def test_bf16_mixed_may_choose_fp32():
    callback = forcing(pin={"net.0": {"layout": "nhwc", "precision": "fp32"}})
    spy = fit(Classifier(), callback, precision="bf16-mixed").spy
    assert callback.result.recipe.precision == "bf16-mixed"
    assert spy.training[0] == {("nchw", torch.bfloat16)}
    assert ("nhwc", torch.float32) in spy.training[-1]


def test_16_mixed_leaves_the_scaler_as_stock_would():
    def run(*callbacks):
        scaler = torch.amp.GradScaler("cpu", init_scale=2.0**22, growth_interval=2)
        module = Classifier()
        spy = fit(module, *callbacks, plugins=[MixedPrecision("16-mixed", "cpu", scaler)], max_epochs=3).spy
        return spy, scaler.state_dict(), module.net[6].weight.detach()

    (spy, scaler, weight), (_, stock_scaler, stock_weight) = run(forcing(precisions=["fp16"])), run()
    assert spy.training[-1] == {("nhwc", torch.float16)}
    assert scaler == stock_scaler
    assert scaler["scale"] < 2.0**22  # The traced step was among those that overflowed.
    assert (weight - stock_weight).norm() < 0.02 * (stock_weight - network()[6].weight).norm()


def test_bf16_true_replays_a_network_that_makes_tensors():
    class Noisy(nn.Sequential):
        def forward(self, x):
            return super().forward(x + torch.randn(x.shape))

    for status in ("tuned", "loaded"):
        callback = forcing()
        with notices() as said:
            spy = fit(Classifier(Noisy(*network())), callback, precision="bf16-true").spy
        assert (callback.result.status, said) == (status, [])
        assert spy.training[-1] == {("nhwc", torch.bfloat16)}
        assert torch.get_default_dtype() == torch.float32


def test_a_users_own_plugin_works():
    class Own(Precision):
        pass

    assert fit(Classifier(), forcing(), plugins=[Own()]).spy.nhwc[-1]


def test_other_plugins_are_refused_by_name():
    with pytest.raises(AutotuneError, match=r"'64-true' \(DoublePrecision\)"):
        fit(Classifier(), forcing(), precision="64-true")
