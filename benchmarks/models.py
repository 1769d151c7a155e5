"""The benchmark models. Each factory gives the CPU size, so `autotune run benchmarks.models:NAME` works."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn

from benchmarks.audio import Separator
from benchmarks.cyclegan import Generator
from benchmarks.super_resolution import Upscaler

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


def _unet2d(*channels: int, **settings: object) -> nn.Module:
    from diffusers import UNet2DModel

    return UNet2DModel(
        block_out_channels=channels,
        layers_per_block=1,
        down_block_types=("DownBlock2D",) * len(channels),
        up_block_types=("UpBlock2D",) * len(channels),
        **settings,
    )


def _faster_rcnn(side: int, proposals: int, sampled: int) -> nn.Module:
    from benchmarks.detector import Detector

    return Detector(side, rpn_pre_nms_top_n_train=proposals, box_batch_size_per_image=sampled)


def _timm(name: str, **settings: object) -> nn.Module:
    from timm import create_model

    return create_model(name, **settings)


def _monai(name: str, *args: object, **settings: object) -> nn.Module:
    from monai.networks import nets

    return getattr(nets, name)(*args, **settings)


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
        Size(partial(_timm, "convnext_nano"), (16, 3, 128, 128)),
        Size(partial(_timm, "convnext_nano"), (128, 3, 224, 224)),
    ),
    "sd_vae": Spec(
        "Stable Diffusion VAE",
        Size(partial(_autoencoder, 1, 32, 64, 128, 128), (4, 3, 64, 64)),
        Size(partial(_autoencoder, 2, 128, 256, 512, 512), (4, 3, 256, 256)),
    ),
    "conv_tasnet": Spec(
        "Conv-TasNet",
        Size(partial(Separator, 64, 256, 6, 1), (4, 1, 16000)),
        Size(partial(Separator, 128, 512, 8, 3), (8, 1, 32000)),
    ),
    "esrgan": Spec(
        "ESRGAN generator",
        Size(partial(Upscaler, 32, 16, 3), (4, 3, 32, 32)),
        Size(partial(Upscaler, 64, 32, 23), (16, 3, 64, 64)),
    ),
}


def _counted(
    title: str, network: Callable[[], nn.Module], shape: tuple[int, ...], timesteps: bool = False
) -> Spec:
    return Spec(title, Size(network, (2, *shape[1:])), Size(network, shape), timesteps)


_IMAGES, _LATENTS, _VOLUME = (128, 3, 224, 224), (64, 3, 64, 64), (1, 128, 128, 128)
_DENOISER = partial(_unet2d, 128, 256, 256)
# Only their bytes are counted. Each has something after its norms or convolutions that the models above lack.
COUNTED_MODELS = {
    "r3d_18": _counted("torchvision R3D-18", partial(_torchvision, "r3d_18"), (16, 3, 16, 112, 112)),
    "resnet50_drop_path": _counted("timm ResNet-50", partial(_timm, "resnet50", drop_path_rate=0.1), _IMAGES),
    "seresnext50": _counted("timm SE-ResNeXt-50", partial(_timm, "seresnext50_32x4d"), _IMAGES),
    "convnext_tiny": _counted(
        "timm ConvNeXt-T", partial(_timm, "convnext_tiny", drop_path_rate=0.1), _IMAGES
    ),
    "unet2d_scale_shift": _counted(
        "diffusers U-Net", partial(_DENOISER, resnet_time_scale_shift="scale_shift"), _LATENTS, timesteps=True
    ),
    "unet2d_dropout": _counted("diffusers U-Net", partial(_DENOISER, dropout=0.1), _LATENTS, timesteps=True),
    "monai_unet": _counted(
        "MONAI UNet",
        partial(_monai, "UNet", 3, 1, 3, (32, 64, 128, 256), (2, 2, 2), num_res_units=2),
        (2, *_VOLUME),
    ),
    "mednext": _counted(
        "MONAI MedNeXt",
        partial(_monai, "MedNeXt", 3, init_filters=32, in_channels=1, out_channels=3),
        (1, *_VOLUME),
    ),
    "vgg16": _counted("torchvision VGG-16", lambda: _torchvision("vgg16").features, (64, *_IMAGES[1:])),
}

# What `torch.compile` moves outside convolutions and matrix products at the GPU sizes, in channels_last and
# under the CPU's bf16 autocast. These are the reads and writes of Inductor's schedule for an H200, which
# torch 2.14 made from fake tensors.
INDUCTOR_GB = {
    "dynunet": 28.9,
    "segresnet": 16.8,
    "unet2d": 22.0,
    "resnet50": 35.0,
    "r3d_18": 8.5,
    "resnet50_drop_path": 37.7,
    "seresnext50": 52.7,
    "efficientnet_b0": 30.7,
    "mobilenet_v3_large": 32.9,
    "unet2d_scale_shift": 23.2,
    "unet2d_dropout": 22.4,
    "monai_unet": 6.0,
    "mednext": 36.9,
    "vgg16": 15.2,
    "convnext_tiny": 30.9,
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


def conv_tasnet() -> Case:
    return MORE_MODELS["conv_tasnet"].build()


def esrgan() -> Case:
    return MORE_MODELS["esrgan"].build()


def tiny() -> Case:
    return SMOKE["tiny"].build()
