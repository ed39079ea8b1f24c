"""Activation functions, each beside its derivative."""

from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from shabake.support.checks import Array


def sigmoid(z: ArrayLike) -> Array:
    """Return 1 / (1 + exp(-z)), written with tanh, which cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * np.asarray(z))


def sigmoid_prime(z: ArrayLike) -> Array:
    """Return the slope of the sigmoid at z."""
    return Sigmoid().derivative(np.asarray(z), sigmoid(z))


class Activation(Protocol):
    """What an activation of your own needs. Both methods work element by element."""

    def __call__(self, z: Array) -> Array: ...

    def derivative(self, z: Array, a: Array) -> Array:
        """Return da/dz. The forward pass kept both z and a, so use whichever is cheaper."""


class Sigmoid:
    def __call__(self, z: Array) -> Array:
        return sigmoid(z)

    def derivative(self, z: Array, a: Array) -> Array:
        return a * (1 - a)


class Tanh:
    def __call__(self, z: Array) -> Array:
        return np.tanh(z)

    def derivative(self, z: Array, a: Array) -> Array:
        return 1 - a * a


class ReLU:
    def __call__(self, z: Array) -> Array:
        return np.maximum(z, 0)

    def derivative(self, z: Array, a: Array) -> Array:
        return z > 0


class Linear:
    def __call__(self, z: Array) -> Array:
        return z

    def derivative(self, z: Array, a: Array) -> Array:
        return np.ones_like(z)


class Softmax:
    """Turns each column into probabilities. For the output layer only, with cross-entropy."""

    def __call__(self, z: Array) -> Array:
        # Shifting a column changes nothing in the ratio, and keeps exp from overflowing.
        z = np.asarray(z)
        powers = np.exp(z - z.max(axis=0))
        return powers / powers.sum(axis=0)


HIDDEN = {"sigmoid": Sigmoid, "tanh": Tanh, "relu": ReLU, "linear": Linear}
OUTPUT = {**HIDDEN, "softmax": Softmax}
