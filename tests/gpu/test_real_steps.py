"""What a training step does on a GPU, and what a step on the CPU or a step alone does not show."""

import pytest
import torch
import torch.distributed as dist
from monai.data import MetaTensor
from torch import nn
from torch.testing._internal.distributed.fake_pg import FakeStore
from torch.utils.checkpoint import checkpoint

import autotune
from tests.gpu.support import TRITON, group_net, replays, train, triton_launches
from tests.helpers import forced, images


class Mixing(nn.Module):
    """Its norm reads a sum that could be fused, as at the start of UniFormer's block."""

    def __init__(self):
        super().__init__()
        self.stem, self.position = nn.Conv2d(3, 16, 1), nn.Conv2d(16, 16, 3, padding=1)
        self.norm, self.conv = nn.SyncBatchNorm(16), nn.Conv2d(16, 16, 1)

    def forward(self, x):
        x = self.stem(x)
        x = x + self.position(x)
        return x + self.conv(self.norm(x))


@pytest.fixture
def two_ranks(dry_gpu, monkeypatch):
    """The gathered counts read as zero on the dry GPU, so the kernel that needs them is left out."""
    gathers = []

    def gather(x, mean, *rest):
        gathers.append(x.shape)
        return mean.new_empty(x.shape[1]), mean.new_empty(x.shape[1])

    monkeypatch.setattr(torch, "batch_norm_gather_stats_with_counts", gather)
    for name in ("all_gather_single", "all_gather_into_tensor", "all_reduce"):
        monkeypatch.setattr(dist, name, lambda *args, **kwargs: None, raising=False)
    dist.init_process_group("fake", store=FakeStore(), rank=0, world_size=2)
    yield gathers
    dist.destroy_process_group()


def test_sync_batch_norm_runs_its_own_function_under_a_recipe(two_ranks):
    model, x = Mixing().cuda(), images().cuda()
    autotune.apply(model, forced(model, x, {"*": {"layout": "nhwc", "fuse": True}}))
    two_ranks.clear()
    train(model, x)
    assert len(two_ranks) == 3 and autotune.status(model).active
    assert autotune.status(model).conversions == {"conv": ["it left the network"]}


class Checkpointing(nn.Sequential):
    def forward(self, x):
        x = checkpoint(self[1], self[0](x), use_reentrant=False)
        return self[3](checkpoint(self[2], x, use_reentrant=False))


@pytest.mark.gpu
def test_checkpoints_are_recomputed_on_the_device_thread_as_they_first_ran():
    def block():
        return nn.Sequential(nn.Conv2d(8, 8, 3, padding=1), nn.GroupNorm(2, 8), nn.SiLU())

    def network(kind):
        return kind(nn.Conv2d(3, 8, 1), block(), block(), nn.Conv2d(8, 3, 1))

    def loss(model):
        fake = model["generator"](x)
        return checkpoint(model["features"], fake, use_reentrant=False).mean() + model["critic"](fake).mean()

    kinds = {"generator": Checkpointing, "features": nn.Sequential, "critic": nn.Sequential}
    model, x = nn.ModuleDict({name: network(kind) for name, kind in kinds.items()}).cuda(), images().cuda()
    with torch.backends.cudnn.flags(enabled=True, allow_tf32=False):
        expected = torch.autograd.grad(loss(model), list(model.parameters()))
        autotune.apply(model, forced(model, loss, TRITON))
        for _ in range(3):
            model.zero_grad()
            assert triton_launches(lambda: loss(model).backward()) > 0
    found = tuple(parameter.grad for parameter in model.parameters())
    torch.testing.assert_close(found, expected, rtol=1e-3, atol=1e-5)


def test_graphs_are_only_promised_where_training_replays_them(dry_gpu, quick_samples):
    model, x = group_net(depth=3).cuda(), MetaTensor(images().cuda())
    recipe = autotune.tune(model, x, precision="bf16-mixed", cuda_graphs=True)
    train(autotune.apply(model, recipe), x, 5)
    assert replays(model) if recipe.cuda_graphs else "MetaTensor" in str(recipe.evidence.left_eager)
