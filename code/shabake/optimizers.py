"""Rules for the next step. Each sees all the weights and biases as one flat vector."""

from typing import Any, Protocol

import numpy as np

from shabake import checks
from shabake.arrays import aligned_zeros
from shabake.checks import Array


class Optimizer(Protocol):
    """What an optimizer of your own needs."""

    def step(self, parameters: Array, gradient: Array, rate: float) -> None:
        """Move `parameters` in place."""


class SGD:
    """Step straight down the gradient."""

    default_rate = 0.2

    def step(self, parameters: Array, gradient: Array, rate: float) -> None:
        parameters -= rate * gradient


class Momentum:
    """Step along a running sum of gradients, in which each older one counts `beta` times less."""

    default_rate = 0.05

    def __init__(self, beta: float = 0.9) -> None:
        self.beta = _decay(beta, "beta")
        self.steps = 0

    def step(self, parameters: Array, gradient: Array, rate: float) -> None:
        if self.steps == 0:
            self.velocity, self.work = aligned_zeros(parameters), aligned_zeros(parameters)
        self.steps += 1
        self.velocity *= self.beta
        self.velocity += gradient
        parameters -= np.multiply(self.velocity, rate, out=self.work)
        _flush(self.steps, self.velocity)


class Adam:
    """Momentum, with each parameter's step divided by the usual size of its own gradient."""

    default_rate = 0.004

    def __init__(self, beta1: float = 0.9, beta2: float = 0.999, epsilon: float = 1e-8) -> None:
        self.beta1, self.beta2 = _decay(beta1, "beta1"), _decay(beta2, "beta2")
        self.epsilon = checks.amount(epsilon, "epsilon")
        self.steps = 0

    def step(self, parameters: Array, gradient: Array, rate: float) -> None:
        if self.steps == 0:
            self.sum, self.squares, self.work = map(aligned_zeros, [parameters] * 3)
        self.steps += 1
        self.sum *= self.beta1
        self.sum += gradient
        self.squares *= self.beta2
        self.squares += np.square(gradient, out=self.work)
        # These two numbers turn the running sums into Adam's weighted means.
        mean = (1 - self.beta1) / (1 - self.beta1**self.steps)
        root = ((1 - self.beta2) / (1 - self.beta2**self.steps)) ** 0.5
        np.sqrt(self.squares, out=self.work)
        self.work += self.epsilon / root
        np.divide(self.sum, self.work, out=self.work)
        self.work *= rate * mean / root
        parameters -= self.work
        _flush(self.steps, self.sum, self.squares)


OPTIMIZERS = {"sgd": SGD, "momentum": Momentum, "adam": Adam}


def _flush(steps: int, *sums: Array) -> None:
    """Now and then, zero what has all but faded: processors are very slow on denormal floats."""
    if steps % 100 == 0:
        for values in sums:
            values *= np.abs(values) > 1e-25


def _decay(beta: Any, name: str) -> float:
    if checks.amount(beta, name, most=1) == 1:
        raise ValueError(f"{name} must be below 1, or old gradients never fade; try 0.9.")
    return float(beta)
