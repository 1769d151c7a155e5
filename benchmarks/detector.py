"""torchvision's Faster R-CNN as it is fine-tuned, with frozen norms, but with no weights to download."""

from typing import Any

import torch
from torch import Tensor, nn
from torchvision.models.detection import FasterRCNN
from torchvision.models.detection.backbone_utils import resnet_fpn_backbone
from torchvision.ops import FrozenBatchNorm2d

# The corners of each image's objects, as shares of its side.
_BOXES = ((0.1, 0.1, 0.5, 0.6), (0.4, 0.3, 0.9, 0.8), (0.2, 0.6, 0.45, 0.95))


class Detector(nn.Module):
    """Takes a batch of square images, finds the same made-up objects in each, and gives the four losses."""

    def __init__(self, side: int, backbone: str = "resnet50", **settings: Any) -> None:
        super().__init__()
        features = resnet_fpn_backbone(backbone_name=backbone, weights=None, norm_layer=FrozenBatchNorm2d)
        for module in features.modules():
            if isinstance(module, FrozenBatchNorm2d):
                # With the initial statistics, activations would double in every block.
                module.running_var.uniform_(2, 4)
                module.running_mean.normal_(0, 0.1)
        self.detector = FasterRCNN(features, num_classes=91, min_size=side, max_size=side, **settings)
        self.register_buffer("boxes", side * torch.tensor(_BOXES))
        self.register_buffer("labels", torch.arange(1, len(_BOXES) + 1))

    def forward(self, images: Tensor) -> Tensor:
        targets = [{"boxes": self.boxes, "labels": self.labels} for _ in images]
        return torch.stack([loss.float() for loss in self.detector(list(images), targets).values()])
