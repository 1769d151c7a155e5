"""Every form of MODEL, and weights files."""

import argparse
import pathlib

import pytest
import torch
from safetensors.torch import save_file
from torch import nn

from autotune import AutotuneError
from autotune.cli.builtin import MobileUNet
from autotune.cli.models import load_model

SOURCE = """
import torch
from torch import nn

print("importing")
NUMBER = 3

def net(width=4):
    return nn.Sequential(nn.Conv2d(3, width, 1), nn.BatchNorm2d(width))

def with_example():
    return net(), {"input": torch.ones(2, 3, 4, 4)}

def with_loader():
    return net(), torch.utils.data.DataLoader([])

def nothing():
    pass
"""
SHAPE = ["2,3,4,4"]


@pytest.fixture(autouse=True)
def files(workdir):
    (workdir / "my_package").mkdir()
    (workdir / "my_package" / "__init__.py").touch()
    (workdir / "my_package" / "relative.py").write_text("from .nets import net\n")
    (workdir / "broken.py").write_text("import no_such_library\n")
    for name in ("my_nets.py", "my_package/nets.py", "json.py", "v1.2.py"):
        (workdir / name).write_text(SOURCE)


@pytest.mark.parametrize(
    "home", ["my_nets", "my_nets.py", "my_package.nets", "my_package/relative.py", "json.py", "v1.2.py"]
)
def test_a_factory_is_found_and_prints_nothing_to_stdout(home, capfd):
    loaded = load_model(f"{home}:net", inputs=SHAPE, args=["width=5"], device="cpu")
    assert loaded.model(loaded.example).shape == (2, 5, 4, 4)
    assert loaded.noise
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("spec", ["timm:resnet10t", "torchvision:mobilenet_v3_small"])
def test_library_models_build_on_meta(spec):
    with torch.device("meta"):
        loaded = load_model(spec, inputs=["2,3,32,32"], args=["num_classes=7"], device="meta")
    output = loaded.model(loaded.example)
    assert output.is_meta
    assert output.shape == (2, 7)


def test_the_built_in_model_needs_no_arguments():
    loaded = load_model(None, device="cpu")
    assert loaded.model(loaded.example).isfinite().all()
    assert {nn.BatchNorm2d, nn.InstanceNorm2d} <= set(map(type, loaded.model.modules()))


def test_an_example_is_real_data_unless_a_shape_replaces_it():
    loaded = load_model("my_nets:with_example", device="cpu")
    assert not loaded.noise
    assert loaded.example["input"].eq(1).all()
    assert load_model("my_nets:with_example", inputs=SHAPE).noise


def test_several_inputs_have_their_own_dtypes():
    example = load_model("my_nets:net", inputs=["2,3", "2:int64", "2:half"]).example
    assert [each.dtype for each in example] == [torch.float32, torch.int64, torch.float16]


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("resnet50", {}, "MODEL must be package.module:factory"),
        ("absent.py:net", {}, "absent.py does not exist"),
        ("absent:net", {}, "No module named 'absent'"),
        ("broken.py:net", {}, "No module named 'no_such_library'"),
        ("my_nets:nett", {}, "no factory 'nett'; did you mean 'net'"),
        ("my_nets:NUMBER", {}, "must be a function or class"),
        ("my_nets:nothing", {}, "must return a model"),
        ("my_nets:net", {}, "--input"),
        ("my_nets:with_loader", {}, "no LightningModule"),
        ("my_nets:net", {"args": ["depth=2"]}, "unexpected keyword argument 'depth'"),
        ("my_nets:net", {"inputs": ["2:int65"]}, "unknown dtype 'int65'"),
        ("my_nets:net", {"inputs": ["999999999,999999999,999"]}, "cannot put"),
        ("torchvision:resnet51", {}, "did you mean 'resnet"),
        ("timm:no_such_model", {}, "timm has no model"),
        (None, {"device": "cuda:99"}, "cuda:99 is not available"),
        (None, {"device": "abacus"}, "--device must be"),
        (None, {"weights": "absent.pt"}, "absent.pt does not exist"),
        (None, {"weights": "my_nets.py"}, "cannot read the weights"),
    ],
)
def test_bad_input_is_named(spec, options, message):
    with pytest.raises(AutotuneError, match=message):
        load_model(spec, **options)


def under(prefix, state):
    return {prefix + key: value for key, value in state.items()}


@pytest.mark.parametrize(
    "wrap",
    [
        lambda state: state,
        lambda state: under("module._orig_mod.", state),
        lambda state: {"model": state, "epoch": 3},
        lambda state: {
            "state_dict": {**under("net.", state), "loss.weight": torch.ones(2)},
            "hyper_parameters": {"args": argparse.Namespace(lr=1), "root": pathlib.Path("data")},
        },
        None,
    ],
    ids=["state dict", "ddp and compile", "checkpoint", "lightning", "safetensors"],
)
def test_weights_are_loaded(wrap):
    state = MobileUNet().state_dict()
    name = "w.pt" if wrap else "w.safetensors"
    torch.save(wrap(state), name) if wrap else save_file(state, name)
    torch.testing.assert_close(load_model(None, weights=name, device="cpu").model.state_dict(), state)
    with torch.device("meta"):
        assert load_model(None, weights=name, device="meta").model.head.weight.is_meta


def test_a_checkpoint_with_two_networks_asks_which():
    first, second = MobileUNet().state_dict(), MobileUNet().state_dict()
    torch.save({"state_dict": under("net.", first) | under("ema.", second)}, "w.ckpt")
    with pytest.raises(AutotuneError, match="net, ema; choose with"):
        load_model(None, weights="w.ckpt")
    torch.testing.assert_close(
        load_model(None, weights="w.ckpt:ema", device="cpu").model.state_dict(), second
    )


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (lambda: MobileUNet(classes=3).state_dict(), "size mismatch for head.weight"),
        (lambda: nn.Linear(1, 1).state_dict(), "it lacks stem.0.weight.*the model has no weight"),
        (MobileUNet, "holds no state dict"),
    ],
)
def test_weights_that_do_not_fit_are_refused(saved, message):
    torch.save(saved(), "w.pt")
    with pytest.raises(AutotuneError, match=message):
        load_model(None, weights="w.pt")


def test_code_in_a_weights_file_is_not_run(workdir):
    class Touches:
        def __reduce__(self):
            return open, ("made", "w")

    torch.save({"state_dict": MobileUNet().state_dict(), "extra": Touches()}, "w.pt")
    load_model(None, weights="w.pt")
    assert not (workdir / "made").exists()
