"""The network that reads one mark and tells how its card lies, and its loss."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.recognition.networks import CROP, HEADS
from vision.training.scenes.symbols import symbol_numbers

IGNORED = -100
_HIDDEN = 256
_LOOK_SHARPNESS, _LOOK_MARGIN = 16, 0.1


class Classifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.sharp = _tower(24, 48, 96, 96)
        self.context = _tower(16, 32, 64, 64)
        cells = (CROP // 16) ** 2
        self.joint = nn.Sequential(*_dense((96 + 64) * cells, _HIDDEN), *_dense(_HIDDEN, _HIDDEN))
        self.heads = nn.Linear(_HIDDEN, sum(HEADS.values()) - HEADS["look"])
        # From the sharp crop alone, so that the neighbours in a fan do not change a mark's look.
        self.look = nn.Sequential(*_dense(96 * cells, 192), nn.Linear(192, HEADS["look"]))
        self.usual_looks = nn.Parameter(0.05 * torch.randn(len(symbol_numbers()), HEADS["look"]))

    def forward(self, sharp: Tensor, context: Tensor) -> Tensor:
        """Takes RGB crops as bytes, channels last."""
        near, around = self.sharp(_levelled(sharp)), self.context(_levelled(context))
        return torch.cat([self.heads(self.joint(torch.cat([near, around], dim=1))), self.look(near)], dim=1)


def classifier_loss(answers: Tensor, truth: dict[str, Tensor], usual_looks: Tensor) -> dict[str, Tensor]:
    head = _heads(answers)
    placed, inked = (truth["slot"] != IGNORED).float(), (truth["ink"] >= 0).float()
    errors = (head["places"] - truth["places"]).abs()
    # The likelihood of a Laplace error, so that the reader knows how far to trust the card's centre.
    spread = errors[:, 2:4].detach() * torch.exp(-head["spread"]) + head["spread"]
    likeness = functional.normalize(head["look"]) @ functional.normalize(usual_looks).T
    margins = _LOOK_MARGIN * functional.one_hot(truth["symbol"].clamp(min=0), len(usual_looks))
    return {
        "is_mark": _yes_or_no(head["is_mark"][:, 0], truth["is_mark"]),
        "rank": _choice(head["rank"], truth["rank"]),
        "colour": 0.8 * _choice(head["colour"], truth["colour"]),
        "slot": 0.5 * _choice(head["slot"], truth["slot"]),
        "visible": 0.5 * _yes_or_no(head["visible"][:, 0], truth["visible"].where(placed > 0, IGNORED)),
        "places": 0.6 * (errors.sum(1) * placed).mean(),
        "spread": 0.03 * (spread.sum(1) * placed).mean(),
        "corner": 0.7 * _yes_or_no(head["corner"], torch.stack([truth["corner"], truth["nameless"]], dim=1)),
        "printed": 0.05 * _yes_or_no(head["printed"][:, 0], truth["printed"]),
        "ink": 0.3 * ((head["ink"] - truth["ink"]).abs() * inked).sum(1).mean(),
        "look": 0.2 * _choice(_LOOK_SHARPNESS * (likeness - margins), truth["symbol"]),
    }


def chances_of_truth(answers: Tensor, truth: dict[str, Tensor]) -> Tensor:
    """For each crop of a mark: that it is one, of that rank and colour."""
    head = _heads(answers.detach())
    rank, colour = (
        functional.cross_entropy(head[name], truth[name], ignore_index=IGNORED, reduction="none")
        for name in ("rank", "colour")
    )
    return head["is_mark"][:, 0].sigmoid() * torch.exp(-rank - colour)


def _heads(answers: Tensor) -> dict[str, Tensor]:
    head = dict(zip(HEADS, torch.split(answers.float(), list(HEADS.values()), dim=1), strict=True))
    joined = {"rank": "strange", "colour": "suit"}
    return head | {name: torch.cat([head[name], head[rest]], dim=1) for name, rest in joined.items()}


def _yes_or_no(logits: Tensor, true: Tensor) -> Tensor:
    errors = functional.binary_cross_entropy_with_logits(logits, true.clamp(min=0).float(), reduction="none")
    return (errors * (true != IGNORED)).sum() / len(true)


def _choice(logits: Tensor, true: Tensor) -> Tensor:
    return functional.cross_entropy(logits, true, ignore_index=IGNORED, reduction="sum") / len(true)


def _levelled(crops: Tensor) -> Tensor:
    """Divided by their brightness, so that a dim photo looks like a bright one."""
    pixels = crops.float()
    return pixels.div_(pixels.mean((1, 2, 3), keepdim=True) + 12).sub_(1).permute(0, 3, 1, 2)


class _Residual(nn.Module):
    def __init__(self, channels: int, deep: bool = False) -> None:
        super().__init__()
        self.inner = nn.Sequential(*_convolution(channels, channels, 3, 1))
        self.further = _further(channels) if deep else None

    def forward(self, features: Tensor) -> Tensor:
        features = torch.add(features, self.inner(features))
        return torch.add(features, self.further(features)) if self.further else features


def _further(channels: int) -> nn.Sequential:
    """Adds nothing at first, so that weights which were trained without it can be trained on."""
    norm = nn.BatchNorm2d(channels)
    nn.init.zeros_(norm.weight)
    widen = nn.Conv2d(channels, channels, 1, bias=False)
    return nn.Sequential(*_convolution(channels, channels, 3, 1), widen, norm)


def _tower(first: int, second: int, third: int, last: int) -> nn.Sequential:
    return nn.Sequential(
        *_convolution(3, first, 4, 2),
        *_convolution(first, second, 3, 2),
        _Residual(second),
        *_convolution(second, third, 3, 2),
        _Residual(third, deep=True),
        *_convolution(third, last, 3, 2),
        _Residual(last, deep=True),
        nn.Flatten(),
    )


def _convolution(before: int, after: int, size: int, stride: int) -> list[nn.Module]:
    return [nn.Conv2d(before, after, size, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)]


def _dense(before: int, after: int) -> list[nn.Module]:
    return [nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU(True)]
