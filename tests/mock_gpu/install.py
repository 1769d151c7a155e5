"""Put this process on the mock GPU. The order matters: the libraries have to be loaded before torch."""

import os

from tests.mock_gpu import build


def install():
    from tests.mock_gpu import runtime  # isort: skip

    import torch

    from tests.mock_gpu import aten, triton_driver

    torch.cuda._device_count_nvml = lambda: -1  # So that torch asks the runtime, also beside a real card.
    torch.cuda._sleep = runtime.sleep
    torch.backends.cudnn.version = lambda: 90000
    torch.backends.cuda.enable_cudnn_sdp(False)
    runtime.record_graphs(torch.cuda.CUDAGraph)
    triton_driver.install()
    aten.install(dry=os.environ[build.DRY_VARIABLE] == "1")
