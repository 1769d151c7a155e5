"""The benchmark models. Each factory gives the CPU size, so `autotune run benchmarks.models:NAME` works."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from benchmarks.cyclegan import Generator

Example = tuple[Tensor, ...]
Case = tuple[nn.Module, Example]


@dataclass(frozen=True)
class Size:
    network: Callable[[], nn.Module]
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Spec:
    title: str
    cpu: Size
    gpu: Size
    timesteps: bool = False  # The network also takes one diffusion timestep per sample.

    def size(self, device: str) -> Size:
        return self.cpu if torch.device(device).type == "cpu" else self.gpu

    def build(self, device: str = "cpu") -> Case:
        """The model in training mode and its arguments, the same on every call."""
        size = self.size(device)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            model = size.network()
            example = [torch.randn(size.shape)]
            if self.timesteps:
                example.append(torch.randint(1000, size.shape[:1]))
        return model.to(device).train(), tuple(x.to(device) for x in example)


def _torchvision(name: str) -> nn.Module:
    from torchvision.models import get_model

    return get_model(name)


def _dynunet(*filters: int) -> nn.Module:
    from monai.networks.nets import DynUNet

    strides = [1] + [2] * (len(filters) - 1)
    return DynUNet(3, 1, 3, [3] * len(filters), strides, strides[1:], filters=filters)


def _segresnet(filters: int) -> nn.Module:
    from monai.networks.nets import SegResNet

    return SegResNet(3, init_filters=filters, in_channels=1, out_channels=3)


def _unet2d(*channels: int) -> nn.Module:
    from diffusers import UNet2DModel

    return UNet2DModel(
        block_out_channels=channels,
        layers_per_block=1,
        down_block_types=("DownBlock2D",) * len(channels),
        up_block_types=("UpBlock2D",) * len(channels),
    )


def _faster_rcnn(side: int, proposals: int, sampled: int) -> nn.Module:
    from benchmarks.detector import Detector

    return Detector(side, rpn_pre_nms_top_n_train=proposals, box_batch_size_per_image=sampled)


def _convnext(name: str) -> nn.Module:
    from timm import create_model

    return create_model(name)


def _autoencoder(layers: int, *channels: int) -> nn.Module:
    from diffusers import AutoencoderKL

    return AutoencoderKL(
        block_out_channels=channels,
        layers_per_block=layers,
        down_block_types=("DownEncoderBlock2D",) * len(channels),
        up_block_types=("UpDecoderBlock2D",) * len(channels),
    )


def _tiny() -> nn.Module:
    return nn.Sequential(
        *(nn.Conv2d(3, 16, 3, padding=1), nn.InstanceNorm2d(16, affine=True), nn.ReLU()),
        *(nn.Conv2d(16, 16, 3, padding=1), nn.GroupNorm(4, 16), nn.ReLU()),
        *(nn.Conv2d(16, 8, 1), nn.BatchNorm2d(8)),
    )


def _classifier(name: str, cpu: tuple[int, ...], gpu: tuple[int, ...]) -> Spec:
    network = partial(_torchvision, name)
    return Spec(f"torchvision {name}", Size(network, cpu), Size(network, gpu))


MODELS = {
    "mobilenet_v3_large": _classifier("mobilenet_v3_large", (16, 3, 160, 160), (256, 3, 224, 224)),
    "efficientnet_b0": _classifier("efficientnet_b0", (16, 3, 128, 128), (128, 3, 224, 224)),
    "resnet50": _classifier("resnet50", (8, 3, 160, 160), (128, 3, 224, 224)),
    "dynunet": Spec(
        "MONAI DynUNet 3D",
        Size(partial(_dynunet, 16, 32, 64, 128), (2, 1, 48, 48, 48)),
        Size(partial(_dynunet, 32, 64, 128, 256, 320), (2, 1, 128, 128, 128)),
    ),
    "segresnet": Spec(
        "MONAI SegResNet 3D",
        Size(partial(_segresnet, 16), (1, 1, 48, 48, 48)),
        Size(partial(_segresnet, 32), (1, 1, 128, 128, 128)),
    ),
    "cyclegan": Spec(
        "CycleGAN generator",
        Size(partial(Generator, 32, 6), (2, 3, 128, 128)),
        Size(partial(Generator, 64, 9), (8, 3, 256, 256)),
    ),
    "unet2d": Spec(
        "diffusers UNet2DModel",
        Size(partial(_unet2d, 64, 128, 128), (8, 3, 32, 32)),
        Size(partial(_unet2d, 128, 256, 256), (64, 3, 64, 64)),
        timesteps=True,
    ),
}

# Benchmarks too, but the simulated GPU has no profile of them, and no recipe is shipped for them.
MORE_MODELS = {
    "faster_rcnn": Spec(
        "torchvision Faster R-CNN",
        Size(partial(_faster_rcnn, 192, 200, 16), (2, 3, 192, 192)),
        Size(partial(_faster_rcnn, 800, 2000, 512), (8, 3, 800, 800)),
    ),
    "convnext": Spec(
        "timm ConvNeXt",
        Size(partial(_convnext, "convnext_nano"), (16, 3, 128, 128)),
        Size(partial(_convnext, "convnext_nano"), (128, 3, 224, 224)),
    ),
    "sd_vae": Spec(
        "Stable Diffusion VAE",
        Size(partial(_autoencoder, 1, 32, 64, 128, 128), (4, 3, 64, 64)),
        Size(partial(_autoencoder, 2, 128, 256, 512, 512), (4, 3, 256, 256)),
    ),
}

# Runs only when asked for by name, to try the suite itself in seconds.
SMOKE = {"tiny": Spec("three-layer net", Size(_tiny, (2, 3, 32, 32)), Size(_tiny, (32, 3, 128, 128)))}

ALL_MODELS = MODELS | MORE_MODELS | SMOKE


def mobilenet_v3_large() -> Case:
    return MODELS["mobilenet_v3_large"].build()


def efficientnet_b0() -> Case:
    return MODELS["efficientnet_b0"].build()


def resnet50() -> Case:
    return MODELS["resnet50"].build()


def dynunet() -> Case:
    return MODELS["dynunet"].build()


def segresnet() -> Case:
    return MODELS["segresnet"].build()


def cyclegan() -> Case:
    return MODELS["cyclegan"].build()


def unet2d() -> Case:
    return MODELS["unet2d"].build()


def faster_rcnn() -> Case:
    return MORE_MODELS["faster_rcnn"].build()


def convnext() -> Case:
    return MORE_MODELS["convnext"].build()


def sd_vae() -> Case:
    return MORE_MODELS["sd_vae"].build()


def tiny() -> Case:
    return SMOKE["tiny"].build()
