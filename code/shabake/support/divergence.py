"""Notice that training has blown up, and take the model back to where it was sound."""

from collections.abc import Callable

import numpy as np

from shabake.support.checks import Array, largest


class DivergenceError(FloatingPointError):
    """Training blew up. The network is back at finite weights from before that happened."""


def cost_limit(first_cost: float, targets: Array) -> float:
    """Return a mean cost for these rows that is far worse than a blind guess or the start."""
    return 10 * max(float(np.sum(np.square(targets, dtype=float))) / len(targets), 1, first_cost)


class Guard:
    """Watches one run for a cost over its limit, or weights that have grown a thousandfold."""

    def __init__(
        self,
        parameters: Callable[[], list[Array]],
        targets: Array,
        input_size: float,
        classifier: bool,
    ) -> None:
        self.parameters, self.input_size = parameters, input_size
        self.sound = self.latest = [p.copy() for p in parameters()]
        self.weight_limit = 1000 * max(1, largest(targets), *map(largest, self.sound))
        if classifier:
            # Large inputs max out a classifier's cost from the start, so its weights must tell.
            self.weight_limit /= min(max(input_size, 1), 100)

    def check(self, cost: float, limit: float, rate: float) -> None:
        if cost <= limit and self._weights_are_sound():
            return
        self._go_back()
        remedy = f"Try a learning rate ten times smaller than {rate:g}."
        if self.input_size > 10:
            remedy = (
                f"The input is unscaled: it reaches {self.input_size:g}. Bring each feature to "
                f"about -1 to 1 (divide pixels by 255). If that is not enough, {remedy.lower()}"
            )
        raise DivergenceError(f"Training diverged, and its last steps were undone. {remedy}")

    def remember(self) -> None:
        """Note that an epoch went well. Its end may be on the way up already, but not its start."""
        self.sound, self.latest = self.latest, [p.copy() for p in self.parameters()]

    def leave_sound(self) -> None:
        """Leave sound weights behind however the run ends, Ctrl+C included."""
        if not self._weights_are_sound():
            self._go_back()

    def _weights_are_sound(self) -> bool:
        return all(largest(p) <= self.weight_limit for p in self.parameters())

    def _go_back(self) -> None:
        for p, sound in zip(self.parameters(), self.sound, strict=True):
            p[...] = sound
