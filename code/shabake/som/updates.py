"""Kohonen's two ways to train a map: a step for each row, or one step for all the rows."""

from collections.abc import Callable

import numpy as np

from shabake.som.competition import compete
from shabake.som.cooperation import blur
from shabake.som.lattice import Lattice
from shabake.support.checks import Array, slices


def online_steps(weights: Array, X: Array, eta: float, shares: Callable[[int], Array]) -> None:
    """Let each row of X in turn pull its winner and, by their `shares`, the other neurons."""
    for x in X:
        differences = x - weights
        winner = compete(differences)
        h = shares(winner)
        weights += eta * h * differences


def batch_step(weights: Array, X: Array, winners: Array, lattice: Lattice, sigma: float) -> Array:
    """Return new weights: for each neuron, the mean of all rows, weighted by its share in each."""
    counts = np.bincount(winners, minlength=len(weights))
    sums = sums_by_winner(X, winners, len(weights))
    tops = blur(lattice, sums, sigma)
    bottoms = blur(lattice, counts[:, None], sigma)
    return np.divide(tops, bottoms, out=weights.copy(), where=bottoms > 0)


def sums_by_winner(X: Array, winners: Array, neurons: int) -> Array:
    """Add up the rows that each neuron won. `np.add.at` is many times faster on flat arrays."""
    features = X.shape[1]
    sums = np.zeros(neurons * features)
    for rows in slices(len(X), 2**16 // features):
        cells = winners[rows, None] * features + np.arange(features)
        np.add.at(sums, cells.ravel(), X[rows].astype(float).ravel())
    return sums.reshape(neurons, features)


def enough_rows(neurons: int, features: int, sigma: float) -> int:
    """Return how many rows a batch step needs. A wide Gaussian pools those of about σ² neurons."""
    each = np.clip(500 / features, 1, 8)  # short rows are cheap, so take more of them
    return int(each * neurons / sigma**2) + 200
