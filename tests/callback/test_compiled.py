import pytest
import pytorch_lightning as pl
import torch

import autotune
from tests.callback.modules import QUIET, Validated, assert_close, forcing, loader, network, notices, trained
from tests.helpers import is_nhwc


class Backend:
    """Runs graphs as they are, and notes the layout of the last convolution of each."""

    def __init__(self):
        self.nhwc = None

    def __call__(self, graph, inputs):
        nodes = [node for node in graph.graph.nodes if node.target is torch.conv2d]

        def run(*args):
            if nodes:
                self.nhwc = is_nhwc(nodes[-1].meta["example_value"])
            return graph(*args)

        return run


class Forwarding(Validated):
    def forward(self, x):
        return self.net(x)

    def loss(self, batch):
        return torch.nn.functional.cross_entropy(self(batch[0]).mean((2, 3)), batch[1])


def compiled(how, backend):
    torch.compiler.reset()
    if how == "submodule":
        return Forwarding(torch.compile(network(), backend=backend, fullgraph=True))
    module = Forwarding()
    if how == "whole":
        return torch.compile(module, backend=backend)
    module.net.compile(backend=backend, fullgraph=True)
    return module


@pytest.mark.parametrize("how", ["submodule", "in place", "whole"])
def test_the_recipe_takes_effect_after_sanity_validation_has_compiled_the_model(how):
    for status in ("tuned", "loaded"):
        backend, callback, seen = Backend(), forcing(), []
        module = compiled(how, backend)
        noting = pl.callbacks.LambdaCallback(
            on_train_batch_end=lambda *_, seen=seen, backend=backend: seen.append(backend.nhwc),
            on_validation_end=lambda *_, seen=seen, backend=backend: seen.append(backend.nhwc),
        )
        settings = {**QUIET, "num_sanity_val_steps": 1, "max_epochs": 1}
        with notices() as said:
            pl.Trainer(callbacks=[noting, callback], **settings).fit(module, loader(), loader(1))
        assert callback.result.status == status
        assert seen == [False, status == "loaded", True, True, True, False]
        assert ["measured in eager mode" in message for message in said] == [True]
        state = {key.replace("_orig_mod.", ""): value for key, value in module.state_dict().items()}
        assert_close(state, trained(Forwarding()))
    recipe = autotune.load("recipe.yaml")
    assert recipe.evidence.mode == "eager" and "net.1" in recipe.sites
    assert any("is compiled" in note for note in recipe.evidence.notes)
