"""A step's device time and host time, on a queue whose true times are known."""

import pytest
import torch

from autotune.torch_utils.device import device_at


def time_apart(work):
    return device_at(torch.device("cuda")).time_apart(lambda: work)


@pytest.mark.parametrize(
    ("launches", "host", "device"),
    [
        (100, 0.02, 0.002),
        (100, 0.004, 0.05),
        # From here on there are more launches than the queue holds, or more than one pause can cover.
        (3000, 0.1, 0.02),
        (3000, 0.03, 0.3),
        (600, 0.6, 0.1),
    ],
)
def test_neither_time_includes_the_wait_for_the_other(dry_gpu, launches, host, device):
    dry_gpu.launch_seconds, dry_gpu.kernel_seconds = host / launches, device / launches
    x = torch.ones(1, device="cuda")
    times = time_apart(lambda: [x.add_(1) for _ in range(launches)])
    assert times == pytest.approx((device, host), rel=0.03)


def test_the_backward_pass_counts_and_a_step_may_wait_for_a_value(dry_gpu):
    dry_gpu.launch_seconds, dry_gpu.kernel_seconds = 1e-5, 1e-4
    x = torch.ones(1, device="cuda", requires_grad=True)

    def step():
        y = x
        for _ in range(700):
            y = y * 2
        y.item()
        y.backward()

    before = dry_gpu.launches
    step()
    launches = dry_gpu.launches - before
    assert time_apart(step) == pytest.approx((launches * 1e-4, launches * 1e-5), rel=0.03)


def test_the_cache_is_flushed_before_the_timed_run_and_off_the_clock(mock_gpu):
    x, written = torch.ones(1, device="cuda"), []

    def work():
        written.append(torch.cuda.memory_stats()["allocated_bytes.all.allocated"])
        x.add_(1)

    assert time_apart(work).device == pytest.approx(mock_gpu.kernel_seconds, rel=0.1)
    assert written[-1] - written[0] >= torch.cuda.get_device_properties().L2_cache_size
