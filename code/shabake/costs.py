"""Cost functions. `a` holds outputs and `y` targets, with one sample in each column."""

from typing import Protocol

import numpy as np

from shabake.support.checks import Array

TINY = 1e-30  # stands in for an output that has rounded to 0, whose logarithm is not finite


class Cost(Protocol):
    """What a cost of your own needs."""

    def __call__(self, a: Array, y: Array) -> float:
        """Return the cost, summed over the samples."""

    def derivative(self, a: Array, y: Array) -> Array:
        """Return dC/da."""


class Quadratic:
    def __call__(self, a: Array, y: Array) -> float:
        return 0.5 * float(np.sum((a - y) ** 2))

    def derivative(self, a: Array, y: Array) -> Array:
        return a - y


class CrossEntropy:
    """For a softmax output: one question with several answers."""

    def __call__(self, a: Array, y: Array) -> float:
        return -float(np.sum(y * np.log(np.maximum(a, TINY))))

    def derivative(self, a: Array, y: Array) -> Array:
        return -y / np.maximum(a, TINY)


class BinaryCrossEntropy(CrossEntropy):
    """For a sigmoid output: each neuron answers its own question with yes or no."""

    def __call__(self, a: Array, y: Array) -> float:
        return super().__call__(a, y) + super().__call__(1 - a, 1 - y)

    def derivative(self, a: Array, y: Array) -> Array:
        return super().derivative(a, y) - super().derivative(1 - a, 1 - y)
