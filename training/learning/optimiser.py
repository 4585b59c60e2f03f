"""Muon for convolution kernels. torch's takes only matrices, and both it and Ultralytics' always
work in bfloat16, which most laptop processors only emulate."""

from typing import Any

import torch
from torch import Tensor, nn

MOMENTUM = 0.92
WEIGHT_DECAY = 0.04


class Optimiser:
    """Orthogonalised momentum for the hidden kernels and AdamW for the rest, at one learning rate."""

    def __init__(self, model: nn.Module, *, bfloat16: bool = False) -> None:
        self._precision = torch.bfloat16 if bfloat16 else torch.float32
        self._kernels = [
            layer.weight
            for layer in model.modules()
            if isinstance(layer, nn.Conv2d) and layer.bias is None and layer.weight.shape[1] > 3
        ]
        self._momenta = [torch.zeros_like(kernel) for kernel in self._kernels]
        hidden = {id(kernel) for kernel in self._kernels}
        rest = [each for each in model.parameters() if id(each) not in hidden and each.requires_grad]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.0)

    def state(self) -> dict[str, Any]:
        return {"momenta": self._momenta, "adam": self._adam.state_dict()}

    def load(self, state: dict[str, Any]) -> None:
        self._momenta = state["momenta"]
        self._adam.load_state_dict(state["adam"])

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
                momentum.lerp_(kernel.grad, 1 - MOMENTUM)
                ahead = kernel.grad.lerp(momentum, MOMENTUM).reshape(len(kernel), -1)
                update = _orthogonalised(ahead.to(self._precision))
                # Scaled to the size of an AdamW step, so that one rate serves both.
                stride = rate * 0.2 * max(update.shape) ** 0.5
                kernel.mul_(1 - rate * WEIGHT_DECAY).sub_(update.reshape(kernel.shape), alpha=stride)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz iteration, with the coefficients that Muon's authors published."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
