"""The finder's loss, in place of Ultralytics' own, which matches cells to upright boxes and fixed corners."""

import torch
from companion.training.finder.batches import STRIDE, Batch
from torch import Tensor
from torch.nn import functional

# A cell's score is taught to be exp(-(error / this)²), the error being a share of the card's size.
TOLERANCE = 0.13
CORNER_GAIN, BOX_GAIN, SCORE_GAIN = 2.0, 0.2, 0.5


def finder_loss(output: dict[str, Tensor], batch: Batch) -> tuple[Tensor, float]:
    """The loss of a pose head's raw output, and the mean corner error as a share of a card's size."""
    output = output | {key: output[key].float() for key in ("kpts", "boxes", "scores")}
    device = output["scores"].device
    corners, pull, weight = (
        torch.from_numpy(each).to(device) for each in (batch.corners, batch.pull, batch.weight)
    )
    rows, columns = output["feats"][0].shape[2:]
    cells = torch.cartesian_prod(torch.arange(rows), torch.arange(columns)).flip(1).to(device)
    on_card = pull > 0
    cell, truth, pull = cells.expand(len(pull), -1, -1)[on_card], corners[on_card] / STRIDE, pull[on_card]
    found = output["kpts"].transpose(1, 2)[on_card].view(-1, 4, 2) * 2 + cell[:, None]
    size = (truth - truth.roll(1, 1)).norm(dim=2).mean(1)

    # A card looks the same turned, so any of its corners may come first.
    turns = torch.stack([truth.roll(turn, 1) for turn in range(4)])
    error = ((found - turns).square().sum(3) + 1e-6).sqrt().mean(2).amin(0) / size
    # The logarithm keeps refining cards that are nearly right, instead of chasing hopeless ones.
    corner_loss = (pull * torch.log1p(error / 0.1)).sum()

    # The reader uses no boxes. They are taught so that the checkpoint works with Ultralytics' own tools.
    box = torch.cat([cell + 0.5 - truth.amin(1), truth.amax(1) - cell - 0.5], 1)
    box_loss = (pull * (output["boxes"].transpose(1, 2)[on_card] - box).abs().mean(1) / size).sum()

    logits = output["scores"][:, 0]
    wanted = torch.zeros_like(logits)
    wanted[on_card] = torch.exp(-(error.detach() / TOLERANCE).square())
    score_loss = (
        functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none") * weight
    ).sum()

    cards = pull.sum().clamp(min=1)
    loss = (CORNER_GAIN * corner_loss + BOX_GAIN * box_loss + SCORE_GAIN * score_loss / 4) / cards
    return loss, float((pull * error.detach()).sum() / cards)
