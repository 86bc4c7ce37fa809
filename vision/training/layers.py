"""The layers that the networks which look at crops have in common."""

import torch
from torch import Tensor, nn


class Residual(nn.Module):
    def __init__(self, channels: int, deep: bool = False) -> None:
        super().__init__()
        self.inner = nn.Sequential(*convolution(channels, channels, 3, 1))
        self.further = _further(channels) if deep else None

    def forward(self, features: Tensor) -> Tensor:
        features = torch.add(features, self.inner(features))
        return torch.add(features, self.further(features)) if self.further else features


def _further(channels: int) -> nn.Sequential:
    """Adds nothing at first, so that weights which were trained without it can be trained on."""
    norm = nn.BatchNorm2d(channels)
    nn.init.zeros_(norm.weight)
    widen = nn.Conv2d(channels, channels, 1, bias=False)
    return nn.Sequential(*convolution(channels, channels, 3, 1), widen, norm)


def convolution(
    before: int, after: int, size: int | tuple[int, int], stride: int | tuple[int, int], padding: int = 1
) -> list[nn.Module]:
    layer = nn.Conv2d(before, after, size, stride, padding, bias=False)
    return [layer, nn.BatchNorm2d(after), nn.ReLU(True)]


def dense(before: int, after: int) -> list[nn.Module]:
    return [nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU(True)]


def levelled(crops: Tensor) -> Tensor:
    """RGB bytes, channels last, divided by their brightness: a dim photo then looks like a bright one."""
    pixels = crops.float()
    return pixels.div_(pixels.mean((1, 2, 3), keepdim=True) + 12).sub_(1).permute(0, 3, 1, 2)
