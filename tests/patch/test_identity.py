"""The objects that go into a patched call and come out of it are the user's own."""

import dataclasses

import pytest
import torch
from torch import nn

import autotune
from tests.helpers import images, is_nhwc
from tests.patch.support import block, fusions, layouts, recipe_for, twin


@dataclasses.dataclass
class Batch:
    image: torch.Tensor
    cache: list


class Caching(nn.Module):
    def __init__(self):
        super().__init__()
        self.body, self.head, self.writes = block(3, 3), block(3, 3), True

    def forward(self, batches):
        batch = batches["first"]
        y = batch.image + self.body(batch.image)
        if self.writes:
            batch.cache.append(y)
        batches["result"] = self.head(y) if self.writes else None
        return batches if self.writes else self.head(y)


@pytest.mark.parametrize("traced", [True, False])
def test_containers_keep_their_identity_and_get_stocks_tensors(traced):
    def found(net):
        image, cache = images().requires_grad_(), []
        batches = {"first": (batch := Batch(image, cache))}
        assert net(batches) is batches and batches["first"] is batch
        assert batch.image is image and batch.cache is cache
        gradients = torch.autograd.grad(batches["result"].square().sum(), [image, cache[0]])
        assert all(each.is_contiguous() for each in (cache[0], batches["result"], gradients[0]))
        return cache[0], batches["result"], gradients

    model = Caching()
    model.writes = traced
    patched = twin(model, ({"first": Batch(images(), [])},))
    model.writes = patched.writes = True
    torch.testing.assert_close(found(patched), found(model), atol=1e-3, rtol=1e-3)
    assert layouts(lambda: found(patched)) == {"nhwc"}


def test_a_boundary_inside_a_network_keeps_containers_too():
    class Reader(nn.Module):
        def forward(self, maps):
            maps.append(maps[0].view(4, -1).sum())

    class Outer(nn.Module):
        def __init__(self):
            super().__init__()
            self.body, self.reader = block(), Reader()

        def forward(self, x):
            self.reader(maps := [self.body(x)])
            return maps[1]

    model = Outer()
    recipe = recipe_for(model)
    assert [(each.module, each.reason) for each in recipe.trace.boundaries] == [("reader", "view needs it")]
    torch.testing.assert_close(twin(model)(images()), model(images()))


class Features(nn.Module):
    def __init__(self):
        super().__init__()
        self.low, self.everything = block(), True
        self.high = nn.Sequential(nn.GroupNorm(2, 8), block(8))

    def forward(self, x):
        inner = self.low(x)
        y = self.high(inner)
        return (y, inner, x, y) if self.everything else y


@pytest.mark.parametrize("traced", [True, False])
def test_a_returned_inner_map_lies_on_the_gradients_path(traced):
    def found(net):
        y, inner, same, again = net(x := images().requires_grad_())
        assert same is x and again is y and inner.is_contiguous()
        inner.register_hook(lambda gradient: -gradient.view(4, -1).view_as(gradient))
        return torch.autograd.grad(
            y.square().sum(), [inner, net.low[0].weight, net.high[0].weight, net.high[1][0].weight]
        )

    model = Features()
    model.everything = traced
    patched = twin(model)
    model.everything = patched.everything = True
    torch.testing.assert_close(found(patched), found(model), atol=1e-3, rtol=1e-3)
    assert layouts(lambda: found(patched)) == {"nhwc"}


class Residual(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem, self.conv, self.norm = block(), nn.Conv2d(8, 8, 1), nn.InstanceNorm2d(8)

    def forward(self, x):
        x = self.stem(x)
        y = self.norm(self.conv(nn.functional.pad(x, (0, 0, 0, 0), "reflect")))
        return (x + y).relu()


def test_a_subclass_is_fused_like_a_plain_tensor_and_keeps_its_metadata():
    from monai.data import MetaTensor, list_data_collate

    x = list_data_collate([MetaTensor(image, meta={"name": index}) for index, image in enumerate(images())])
    model = Residual()
    patched = twin(model)
    with fusions() as ran:
        ours = patched(x)
    theirs = model(x)
    assert (
        dict(ran) == {"bias norm relu": 1, "bias norm sum relu": 1} and autotune.status(patched).active == 2
    )
    assert type(ours) is MetaTensor and ours.is_batch and not is_nhwc(ours)
    assert ours.meta["name"].tolist() == [0, 1, 2, 3]
    found = [
        torch.autograd.grad(y.square().sum(), net.conv.weight)
        for y, net in ((ours, patched), (theirs, model))
    ]
    torch.testing.assert_close(
        found[0][0].as_subclass(torch.Tensor), found[1][0].as_subclass(torch.Tensor), atol=1e-2, rtol=1e-3
    )


def test_a_reader_of_the_tensor_that_stock_did_not_copy_gets_stocks_layout():
    class Both(nn.Module):
        def __init__(self):
            super().__init__()
            self.body = block()

        def forward(self, x):
            y = self.body(x)
            return y.contiguous().sum() + y.view(4, -1)

    model = Both()
    torch.testing.assert_close(twin(model)(images()), model(images()))
