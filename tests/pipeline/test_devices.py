"""What the tuner reads from a device, and how it copes with the ones that it cannot use in full."""

import contextlib
from types import SimpleNamespace

import pytest
import torch

import autotune
from autotune.core.timing import Times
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


@pytest.mark.parametrize("expected", [Times(device=0.002, host=0.02), Times(device=0.05, host=0.004)])
def test_device_time_leaves_out_the_waits_for_the_host(monkeypatch, expected):
    """A queue as a GPU has one: a kernel starts when it has been launched and the one before it has ended."""
    now = SimpleNamespace(host=0.0, device=0.0)

    def launch(host_seconds, device_seconds):
        now.host += host_seconds
        now.device = max(now.device, now.host) + device_seconds

    class Event:
        def __init__(self, enable_timing):
            self.synchronize = device.synchronize

        def record(self):
            self.at = max(now.device, now.host)

        def elapsed_time(self, end):
            return 1000 * (end.at - self.at)

    device = device_at(torch.device("cuda"))
    device.clock = lambda: now.host
    device.synchronize = lambda: setattr(now, "host", max(now.host, now.device))
    monkeypatch.setattr(torch.cuda, "Event", Event)
    monkeypatch.setattr(torch.cuda, "device", contextlib.nullcontext)
    monkeypatch.setattr(torch.cuda, "_sleep", lambda cycles: launch(0, cycles / 1.7e9))

    def work():
        for _ in range(100):
            launch(expected.host / 100, expected.device / 100)

    assert device.time_apart(lambda: work) == pytest.approx(expected)
