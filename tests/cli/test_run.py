import json
import signal
import subprocess
import sys
import tempfile

import pytest
import torch

from autotune.cli import builtin
from autotune.errors import Interrupted
from autotune.recipe import load
from tests.recipe.samples import make_recipe, stock_recipe

SOURCE = """
import os
import torch
from torch import nn

class Net(nn.Sequential):
    def forward(self, x):
        print("from Python")
        os.write(1, b"from native code")
        return super().forward(x)

def net():
    return Net(nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(), nn.Conv2d(8, 4, 1))

def with_example():
    return net(), torch.randn(2, 3, 8, 8)

def lightning():
    import pytorch_lightning as pl

    class Module(pl.LightningModule):
        def __init__(self):
            super().__init__()
            self.net = net()

        def training_step(self, batch, index):
            return self.net(batch[0]).square().mean()

        def validation_step(self, batch, index):
            self.net(batch[0][..., :6, :6]), self.net(batch[0][..., 2:, 2:])

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), lr=0.1)

    data = torch.utils.data.TensorDataset(torch.randn(8, 3, 8, 8))
    return Module(), pl.LightningDataModule.from_datasets(data, data, batch_size=2)
"""
TINY = ["run", "tiny.py:net", "--input", "2,3,8,8"]


@pytest.fixture(autouse=True)
def model_file(workdir):
    (workdir / "tiny.py").write_text(SOURCE)


@pytest.fixture
def search(monkeypatch):
    """Replaces the search with a function of its options."""

    def replace(function):
        monkeypatch.setattr(
            "autotune.pipeline.tune_example", lambda model, example, options, progress: function(options)
        )

    return replace


def test_a_run_saves_the_recipe_and_prints_only_json(cli):
    code, out, err = cli(*TINY, "--budget", 2, "--pin", "*:layout=nhwc", "--out", "new/r.yaml", "--json")
    assert code == 0, err
    recipe = load("new/r.yaml")
    assert json.loads(out)["recipe"] == recipe.model_dump(mode="json")
    assert {site.layout for site in recipe.sites.values()} == {"nhwc"}
    assert recipe.evidence.data == "noise"
    assert "of the budget spent" in err


def test_a_lightning_factory_is_tuned_on_its_batches(cli, workdir):
    code, out, err = cli(
        "run", "tiny.py:lightning", "--budget", 1e-6, "--pin", "*:layout=nhwc", "--device", "cpu"
    )
    assert code == 0, err
    assert 'AutotuneCallback("recipe.yaml")' in out
    recipe = load("recipe.yaml")
    assert recipe.evidence.data == "real"
    assert recipe.trace.layers["net.0"].shapes == ["2x3x8x8"]
    assert {path.name for path in workdir.iterdir()} <= {"tiny.py", "recipe.yaml", "__pycache__"}


def test_every_option_reaches_the_search(cli, search):
    seen = []
    search(lambda options: seen.append(options) or make_recipe())
    flags = (
        "--precision bf16-mixed --budget 7 --precisions half,fp32 --max-memory 1.5 --convert-weights "
        "--exclude 0 --exclude 3 --pin 1:layout=NHWC,fuse=false --block BatchNorm:fp16 "
        "--storage sqlite:///s.db --inference --cuda-graphs --compile"
    )
    assert cli("run", "tiny.py:with_example", *flags.split()).code == 0
    assert vars(seen[0]) == {
        "precision": "bf16-mixed",
        "budget": 7,
        "precisions": ("fp32", "fp16"),
        "max_memory": 1.5,
        "convert_weights": True,
        "exclude": ("0", "3"),
        "pin": {"1": {"layout": "nhwc", "fuse": False}},
        "block": {"BatchNorm": ("fp16",)},
        "storage": "sqlite:///s.db",
        "inference": True,
        "cuda_graphs": True,
        "compile": True,
    }
    assert load("recipe.yaml").evidence.data == "real"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "tiny.py:absent"], "no factory 'absent'"),
        (["run", "tiny.py:net", "--input", "2,5,8,8"], "5 channels"),
        ([*TINY, "--device", "cuda:99"], "not available"),
        ([*TINY, "--out", "recipe.yaml/r.yaml"], "cannot write"),
        ([*TINY, "--out", "tiny.py"], "would replace tiny.py"),
        ([*TINY, "--budget", "-1"], "--budget must be"),
        ([*TINY, "--max-memory", "0"], "--max-memory must be"),
        ([*TINY, "--pin", "*:layout=nwhc"], "--pin '*' layout must be"),
        ([*TINY, "--pin", "*:precision=fp16"], "Add it to --precisions"),
        ([*TINY, "--precision", "fp8"], "fp8"),
        ([*TINY, "--exclude", "tail.*"], "matches no module"),
    ],
)
def test_bad_input_fails_before_the_search_and_keeps_the_recipe(cli, workdir, arguments, cause):
    (workdir / "recipe.yaml").write_text("mine")
    code, out, err = cli(*arguments)
    assert (code, out) == (2, "")
    assert err.count("error: ") == 1
    assert cause in err.partition("error: ")[2]
    assert "search (" not in err
    assert (workdir / "recipe.yaml").read_text() == "mine"


def test_ctrl_c_keeps_the_best_confirmed_recipe(cli, search):
    def interrupt(options):
        raise Interrupted(make_recipe())

    search(interrupt)
    code, out, _ = cli(*TINY)
    assert code == 130
    assert "2.00x" in out
    assert load("recipe.yaml").sites == make_recipe().sites


def test_a_result_is_not_lost_when_the_output_goes_away(cli, search, workdir, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(workdir))
    search(lambda options: (workdir / "recipe.yaml").mkdir() or make_recipe())
    code, _, err = cli(*TINY)
    (spare,) = workdir.glob("autotune-*/recipe.yaml")
    assert code == 2
    assert str(spare) in err
    assert load(spare).sites == make_recipe().sites


@pytest.mark.parametrize("status", ["out of budget", "inconclusive"])
def test_a_result_that_is_no_verdict_says_so_and_replaces_no_file(cli, search, workdir, status):
    search(lambda options: stock_recipe(status=status))
    make_recipe().save("recipe.yaml")
    code, out, err = cli(*TINY)
    assert code == 0 and "Kept recipe.yaml" in err and load("recipe.yaml") == make_recipe()
    assert "This is no verdict" in " ".join(out.split()) and "(--budget)" in out and "Trainer(" not in out


def test_sigterm_stops_a_run_as_ctrl_c_does(cli, search):
    def terminated(options):
        try:
            signal.raise_signal(signal.SIGTERM)
        except KeyboardInterrupt:
            raise Interrupted(make_recipe()) from None

    search(terminated)
    assert cli(*TINY).code == 143
    assert load("recipe.yaml").sites == make_recipe().sites
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_inference_on_a_lightning_factory_takes_a_validation_step(cli, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "autotune.pipeline.tune_example",
        lambda model, example, *_, **__: seen.append(example) or make_recipe(),
    )
    assert cli("run", "tiny.py:lightning", "--inference", "--device", "cpu").code == 0
    (call,) = seen[0].calls
    assert (call.module, call.args[0].shape, call.grad) == ("net", (2, 3, 6, 6), False)
    assert not any(training for _, training in call.modes)


def test_the_built_in_model_gives_a_gpu_gigabytes_to_move():
    shape, width = builtin.size_for(torch.device("cuda"))
    saved = {}
    with (
        torch.device("meta"),
        torch.autograd.graph.saved_tensors_hooks(lambda x: saved.update({id(x): x}), id),
    ):
        builtin.MobileUNet(width=width)(torch.empty(shape))
    assert 1e9 < sum(tensor.nbytes for tensor in saved.values()) < 3e9


def test_ctrl_c_early_in_the_real_process_keeps_the_old_recipe(workdir):
    (workdir / "recipe.yaml").write_text("mine")
    with subprocess.Popen(
        [sys.executable, "-m", "autotune", *TINY, "--budget", "60"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Background jobs ignore it.
    ) as process:
        next(line for line in process.stderr if "budget spent" in line)
        process.send_signal(signal.SIGINT)
        rest = process.stderr.read()
    assert process.returncode == 130
    assert "recipe.yaml was not written" in rest
    assert "Traceback" not in rest
    assert (workdir / "recipe.yaml").read_text() == "mine"
