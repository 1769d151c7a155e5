import gc
import importlib
import os

# Test processes run side by side. With a thread pool each, they would spend their time spinning.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest

pytest_plugins = ["tests.mock_gpu.plugin"]


def pytest_collection_finish():
    """Tracing collects garbage. Going through all the imported libraries each time would take minutes."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test sees the user's timings, or another test's."""
    monkeypatch.setenv("AUTOTUNE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("AUTOTUNE_DISABLE", raising=False)


@pytest.fixture
def quick_samples(monkeypatch):
    """Few and short samples, and any interval decides. A search then ends long before a generous budget."""
    for name, value in {
        "autotune.core.timing.SAMPLE_SECONDS": 1e-9,
        "autotune.confirm.compare.MOST_ROUNDS": 5,
        "autotune.confirm.compare.NO_GAIN_BELOW": 100,
        "autotune.search.study.PATIENCE": 1,
    }.items():
        module, _, constant = name.rpartition(".")
        monkeypatch.setattr(importlib.import_module(module), constant, value)


@pytest.fixture
def native_bf16(monkeypatch):
    """The tuner takes other paths where a processor only emulates bf16. This makes all processors alike."""
    import torch

    from autotune.torch_utils.device import Device

    emulated = Device.emulated_dtypes
    monkeypatch.setattr(Device, "emulated_dtypes", lambda device: emulated(device) - {torch.bfloat16})
