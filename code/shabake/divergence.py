"""Notice that training has blown up, and take the network back to where it was sound."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from shabake.checks import Array, largest
from shabake.propagation import outputs

if TYPE_CHECKING:
    from shabake.network import Network


class DivergenceError(FloatingPointError):
    """Training blew up. The network is back at finite weights from before that happened."""


class Guard:
    """Watches one run for a cost ten times, or weights a thousand times, what they should be."""

    def __init__(self, net: "Network", parameters: Array, X: Array, targets: Array) -> None:
        if not np.isfinite(largest(parameters)):
            raise ValueError("The weights or biases hold NaN or infinity; assign finite ones.")
        self.start, self.parameters, self.X = copy.copy(net), parameters, X
        self.sound, self.rate = parameters.copy(), 0.0
        self.weight_limit = 1000 * max(1, largest(parameters), largest(targets))

    @contextmanager
    def epoch(self, rate: float) -> Iterator[None]:
        """Leave sound weights behind however the epoch ends, Ctrl+C included."""
        self.rate, before = rate, self.parameters.copy()
        try:
            with np.errstate(all="ignore"):  # overflow shows in the cost and in the weights
                yield
        finally:
            if blown := not self._weights_are_sound():
                self.parameters[:] = self.sound
        if blown:
            raise self._error()
        self.sound = before

    def check(self, x: Array, y: Array, a: Array) -> float:
        """Return the cost of `a`, unless it is far worse than a blind guess and than the start."""
        cost = float(self.start.cost(a, y))
        # The floor keeps one hard sample, alone in the last batch, from passing for a blow-up.
        blind = max(float(np.vdot(y, y)), y.shape[1], min(len(self.X), 100))
        if np.isfinite(cost) and (
            cost <= 10 * blind or cost <= 10 * self.start.cost(outputs(self.start, x.T).T, y)
        ):
            return cost
        self.parameters[:] = self.sound
        raise self._error()

    def _weights_are_sound(self) -> bool:
        size = largest(self.parameters)
        if self.start.classes is not None and size > self.weight_limit / 100:
            # Large inputs max out a classifier's cost from the start, so its weights must tell.
            size *= min(max(self._input_size, 1), 100)
        return size <= self.weight_limit

    @cached_property
    def _input_size(self) -> float:
        return largest(self.X)

    def _error(self) -> DivergenceError:
        remedy = f"Try a learning rate ten times smaller than {self.rate:g}."
        if (size := self._input_size) > 10:
            remedy = (
                f"The input is unscaled: it reaches {size:g}. Bring each feature to about -1 to 1 "
                f"(divide pixels by 255). If that is not enough, {remedy.lower()}"
            )
        return DivergenceError(f"Training diverged, and its last steps were undone. {remedy}")
