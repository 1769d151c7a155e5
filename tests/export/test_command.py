import json
import sys

import numpy as np
import onnxruntime
import pytest
import torch

from autotune.cli.app import main

FACTORY = """
from collections import OrderedDict
from torch import nn

def build():
    print("building")
    return nn.Sequential(OrderedDict({"conv": nn.Conv2d(3, 4, 3), "[bold]norm": nn.InstanceNorm2d(4)}))
"""


@pytest.fixture
def export(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exported_net.py").write_text(FACTORY)

    def run(*options):
        with pytest.raises(SystemExit) as stop:
            main(["export", "exported_net.py:build", "--input", "1,3,8,8", *options])
        return stop.value.code, *capfd.readouterr()

    return run


def test_json_is_alone_on_stdout_and_the_weights_are_the_given_ones(export):
    conv, x = torch.nn.Conv2d(3, 4, 3), torch.randn(1, 3, 8, 8)
    torch.save(conv.state_dict(prefix="conv."), "weights.pt")
    code, out, _ = export("--weights", "weights.pt", "--json")
    assert code == 0
    report = json.loads(out)
    assert (report["path"], report["precision"], report["data"]) == ("model.onnx", "fp32", "noise")
    (actual,) = onnxruntime.InferenceSession("model.onnx").run(
        None, {next(iter(report["inputs"])): x.numpy()}
    )
    np.testing.assert_allclose(actual, torch.nn.functional.instance_norm(conv(x)).detach(), atol=1e-4)


def test_the_text_lists_kept_layers_verbatim_and_says_it_judged_on_noise(export):
    code, out, _ = export("--fp16", "--block", "InstanceNorm:fp16")
    assert code == 0
    assert "[bold]norm  blocked" in out
    assert "judged on noise" in out


def test_the_weights_are_never_overwritten(export, tmp_path):
    (tmp_path / "weights.pt").write_bytes(b"precious")
    code, _, err = export("--weights", "weights.pt", "--out", "./weights.pt")
    assert code == 2
    assert "would overwrite" in err
    assert (tmp_path / "weights.pt").read_bytes() == b"precious"


def test_a_missing_extra_is_named(export, monkeypatch):
    monkeypatch.delitem(sys.modules, "autotune.export", raising=False)
    monkeypatch.setitem(sys.modules, "onnxscript", None)
    code, _, err = export()
    assert code == 2
    assert "onnx extra" in err
    assert "onnxscript" in err
