"""The one loop behind every model that learns by gradient, and two guards against overfitting."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from shabake.activations import Activation
from shabake.optimizers import Optimizer
from shabake.support.checks import Array
from shabake.support.watch import Score, Watch


class Model(Protocol):
    """All that the loop knows of a model. A sample is a row."""

    parameters: Array  # one flat vector

    def gradient(self, X: Array, Y: Array) -> Array:
        """Return the gradient of the mean cost of these rows, flat like the parameters."""


def train(
    model: Model,
    X: Array,
    Y: Array,
    optimizer: Optimizer,
    rates: Iterable[float],
    batch_size: int,
    rng: np.random.Generator,
    watch: Watch,
) -> None:
    """Run an epoch at each rate. `watch` keeps the history, and stops a run that blows up."""
    with watch:
        for rate in rates:
            order = rng.permutation(len(X))
            for start in range(0, len(X), batch_size):
                rows = order[start : start + batch_size]
                gradient = model.gradient(X.take(rows, axis=0), Y.take(rows, axis=0))
                optimizer.step(model.parameters, gradient, rate)
                watch.after_step(len(rows), rate)
            if watch.after_epoch(rate):
                break


class EarlyStopping:
    """Keeps the best parameters, and says when `patience` epochs have brought no progress."""

    def __init__(self, parameters: Array, patience: int) -> None:
        self.parameters, self.patience, self.waited = parameters, patience, 0
        self.best, self.best_score, self.lowest = parameters.copy(), (-np.inf, -np.inf), np.inf

    def is_due(self, validation: Score) -> bool:
        score = (validation.accuracy or 0, -validation.cost)
        # Accuracy moves in jumps, and can stand still for long while the cost is still falling.
        progress = score > self.best_score or validation.cost < self.lowest
        self.waited = 0 if progress else self.waited + 1
        self.lowest = min(self.lowest, validation.cost)
        if score > self.best_score:
            self.best, self.best_score = self.parameters.copy(), score
        return self.waited >= self.patience


class Dropout:
    """One hidden layer's activation `f`, with each neuron silenced at random with chance `p`."""

    def __init__(self, f: Activation, p: float, rng: np.random.Generator) -> None:
        self.f, self.p, self.rng = f, p, rng

    def __call__(self, z: Array) -> Array:
        alive = self.rng.random(z.shape, dtype=np.float32) >= self.p
        self.a, self.mask = self.f(z), alive.astype(z.dtype) / (1 - self.p)
        return self.a * self.mask

    def derivative(self, z: Array, a: Array) -> Array:
        return self.f.derivative(z, self.a) * self.mask
