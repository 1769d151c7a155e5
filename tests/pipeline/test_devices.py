"""What the tuner reads from a device, and how it copes with the ones that it cannot use in full."""

import pytest
import torch

import autotune
from autotune.measure import Cache
from autotune.patch.api import differences
from autotune.torch_utils.device import device_at
from tests.helpers import images, small_net


@pytest.mark.parametrize(
    ("switch", "on", "off", "difference"),
    [
        (
            torch.set_float32_matmul_precision,
            "high",
            "highest",
            "float32_matmul_precision was highest, now high",
        ),
        (torch.use_deterministic_algorithms, True, False, "deterministic_algorithms was False, now True"),
    ],
)
def test_a_global_switch_is_part_of_the_environment_and_of_the_caches_key(switch, on, off, difference):
    device = device_at(torch.device("cpu"))
    before = device.environment()
    switch(on)
    try:
        after = device.environment()
    finally:
        switch(off)
    assert differences(before, after) == [difference]
    assert Cache(before).scope != Cache(after).scope == Cache(after).scope
    assert device.environment() == before


def test_mps_is_refused_by_name(monkeypatch):
    monkeypatch.setattr("autotune.pipeline.session.device_of", lambda model: device_at(torch.device("mps")))
    with pytest.raises(autotune.AutotuneError, match="on mps"):
        autotune.tune(small_net(), images())


def test_rocm_names_the_variable_that_nhwc_needs_and_records_its_switch(monkeypatch):
    device = device_at(torch.device("cuda"))
    monkeypatch.setattr(torch.version, "hip", "7.0")
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "a card")
    monkeypatch.setattr(torch.backends.cudnn, "version", lambda: 3)
    monkeypatch.delenv("PYTORCH_MIOPEN_SUGGEST_NHWC", raising=False)
    assert "PYTORCH_MIOPEN_SUGGEST_NHWC=1" in device.notes()[0]
    assert device.environment().flags["miopen.immediate"] == "False"
    monkeypatch.setenv("PYTORCH_MIOPEN_SUGGEST_NHWC", "1")
    assert device.notes() == []
