"""`inspect` and `export` on the norms that are recognised by what they compute."""

import torch
from timm.layers import LayerNorm2d, RmsNorm2d
from timm.layers.norm_act import FrozenBatchNormAct2d
from torch import nn

from autotune.core.options import Options
from autotune.export import export_onnx
from autotune.pipeline.inspection import faked, inspect_model
from tests.helpers import images


def build(width=8):
    norms = (FrozenBatchNormAct2d(width), LayerNorm2d(width), RmsNorm2d(width))
    return nn.Sequential(*(layer for norm in norms for layer in (nn.Conv2d(width, width, 1), norm)))


def test_inspect_finds_them_with_fake_tensors():
    with torch.device("meta"):
        model, x = build(12), torch.empty(2, 12, 4, 4)
    with faked(model, x, torch.device("cpu")) as example:
        layers = inspect_model(model, example, Options(precision="bf16-mixed")).trace.layers
    found = [(layers[name].kind, layers[name].conv, layers[name].activation) for name in "135"]
    assert found == [("frozen_batch", "0", "relu"), ("layer", "2", None), ("rms", "4", None)]


def test_export_blocks_them_by_kind(tmp_path):
    block = {"FrozenBatchNorm": ["fp16"], "RMSNorm": ["fp16"]}
    written = export_onnx(build(), images(2, 8, 4, 4), tmp_path / "net.onnx", fp16=True, block=block)
    assert {name for name, reason in written.kept_fp32.items() if reason == "blocked"} == {"1", "5"}
