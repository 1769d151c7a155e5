import pytest
import torch

from autotune.graphs.backend import BACKENDS
from benchmarks.recorded_graphs import RecordedPool

NO_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=[pytest.mark.gpu, NO_GPU])])
def device(request, monkeypatch):
    """Every test runs on the stand-in, and on real graphs where there is a GPU."""
    monkeypatch.setitem(BACKENDS, "cpu", RecordedPool)
    monkeypatch.setattr(torch.backends.cudnn, "deterministic", True)
    return request.param
