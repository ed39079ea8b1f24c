"""Kohonen's two ways to train a map: a step for each row, or one step for all the rows."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from shabake.arrays import squared_lengths
from shabake.checks import Array
from shabake.competition import middle, slices
from shabake.cooperation import blur
from shabake.lattice import Lattice


def online_steps(weights: Array, X: Array, rate: float, shares: Callable[[int], Array]) -> Array:
    """Return the weights after each row of `X`, in turn, has pulled its winner and neighbours."""

    @lru_cache(maxsize=2**23 // len(weights))  # a neuron wins many times; work its steps out once
    def steps(winner: int) -> Array:
        step = rate * shares(winner)
        step[step < np.finfo(weights.dtype).eps ** 2] = 0  # these move nothing, and do so slowly
        return step.astype(weights.dtype)[:, None]

    # A small step added to a huge weight would be rounded away, so work around the data's middle.
    origin = middle(X)
    # Processors are very slow with numbers that are almost zero, which the weights of a blank pixel
    # would become. Shifted by this trifle, they stop short of that.
    trifle = np.finfo(weights.dtype).tiny ** 0.25
    # NumPy is quickest when an array's longer side is the one that lies together in memory.
    w = np.array(weights - origin + trifle, order="F" if len(weights) > X.shape[1] else "C")
    pull = np.empty_like(w)
    with np.errstate():  # NumPy's settings are put back on leaving
        np.setbufsize(512)  # stops NumPy from copying long rows to a buffer before each broadcast
        for x in X - origin + trifle:
            np.subtract(x, w, out=pull)
            winner = squared_lengths(pull).argmin()
            pull *= steps(winner)
            w += pull
    return np.ascontiguousarray(w - trifle + origin)


def batch_step(weights: Array, X: Array, winners: Array, lattice: Lattice, sigma: float) -> Array:
    """Return new weights: for each neuron, the mean of all rows, weighted by its share in each."""
    if sigma > 0 and winners.min() == winners.max():
        # One neuron won every row, as when a map starts far from its data. All the means would be
        # one point, and stay so for ever. Dealing the rows out like cards lets the map unfold.
        winners = np.arange(len(X)) % lattice.size
    origin = middle(X)
    counts = np.bincount(winners, minlength=lattice.size)
    sums = _sums_by_winner(X, origin, winners, lattice.size)
    shared = blur(lattice, np.column_stack([sums, counts]), sigma)
    reached = shared[:, -1] > 0  # a neuron with no share in any row stays where it is
    moved = weights.copy()
    moved[reached] = origin + shared[reached, :-1] / shared[reached, -1:]
    moved[np.abs(moved) < np.finfo(moved.dtype).tiny ** 0.5] = 0  # almost zero is slow
    return moved


def _sums_by_winner(X: Array, origin: Array, winners: Array, neurons: int) -> Array:
    """Add up the rows that each neuron won, measured from `origin`."""
    # This is np.add.at(sums, winners, X - origin), which is slow. Once the rows are sorted by
    # winner, each neuron's rows are one run, and reduceat adds up every run in one call.
    order = np.argsort(winners.astype(np.min_scalar_type(neurons)), kind="stable")
    sums = np.zeros((neurons, X.shape[1]))
    for part in slices(len(X), 2**17 // X.shape[1]):
        rows, won = X.take(order[part], axis=0), winners[order[part]]
        rows -= origin
        starts = np.flatnonzero(np.append(True, won[1:] != won[:-1]))
        sums[won[starts]] += np.add.reduceat(rows, starts)
    return sums
