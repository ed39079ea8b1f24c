"""Competition: find the neurons nearest to each row of data."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from shabake.arrays import squared_lengths
from shabake.checks import Array


class Matches(NamedTuple):
    """For each row: its nearest neuron, the next nearest, and the distance to the nearest."""

    winner: Array
    runner_up: Array
    distance: Array


def match(X: Array, weights: Array) -> Matches:
    """Match every row of `X` with the map, a block at a time so that memory stays small."""
    # ‖x − w‖² = ‖x‖² − 2 x·w + ‖w‖², and ‖x‖² is the same for every neuron. So one matrix product,
    # [x, 1] · [−2w, ‖w‖²], ranks them all. Far from the origin those terms are huge and their
    # difference drowns in rounding, so the origin first moves to the middle of the map.
    origin = middle(weights)
    w = weights - origin
    lengths = squared_lengths(w)
    neurons = np.vstack([-2 * w.T, lengths])
    # Rounding still grows with ‖w‖². A squared distance below this has lost half its digits.
    trusted = lengths * np.sqrt(np.finfo(w.dtype).eps)

    winner, runner_up = np.empty((2, len(X)), dtype=np.intp)
    squared = np.empty(len(X), w.dtype)
    for rows in slices(len(X), 2**19 // X.shape[1]):
        x = X[rows]
        first, second = _by_product(x, origin, neurons)
        # Two neurons so near a row may be ranked wrongly, as when one column is in rials and the
        # rest are small. Such rows are measured again, the slow and exact way.
        near = _squared_distances(x, weights, first)
        doubt = np.flatnonzero(near < trusted[first])
        doubt = doubt[_squared_distances(x[doubt], weights, second[doubt]) < trusted[second[doubt]]]
        for part in slices(len(doubt), 2**18 // weights.size):
            again = doubt[part]
            exact = squared_lengths(x[again, None] - weights)
            near[again] = exact.min(axis=1)
            first[again], second[again] = _two_smallest(exact)
        winner[rows], runner_up[rows], squared[rows] = first, second, near
    return Matches(winner, runner_up, np.sqrt(squared))


def slices(length: int, step: int) -> Iterator[slice]:
    """Cut `range(length)` into pieces of `step` items."""
    step = max(step, 1)
    return (slice(start, start + step) for start in range(0, length, step))


def middle(points: Array) -> Array:
    """Return a point amid `points`: the median of a few of them, which no outlier can drag off."""
    few = np.sort(points[:: len(points) // 16 + 1], axis=0)
    return np.asarray(few[len(few) // 2])


def _by_product(X: Array, origin: Array, neurons: Array) -> tuple[Array, Array]:
    """Return each row's two best columns of `neurons`, which holds [−2w, ‖w‖²] for each neuron."""
    width, count = neurons.shape
    x = np.empty((len(X), width), neurons.dtype)
    np.subtract(X, origin, out=x[:, :-1])
    x[:, -1] = 1
    first, second = np.empty((2, len(X)), dtype=np.intp)
    # With few features the cost is reading the scores, so make few enough to stay in one core's
    # cache. With many it is the product, which the cores share best when it has many rows.
    step = (2**19 - 1) // neurons.size if width <= 16 else 2**20 // count
    for rows in slices(len(X), max(step, width)):
        first[rows], second[rows] = _two_smallest(x[rows] @ neurons)
    return first, second


def _squared_distances(X: Array, weights: Array, chosen: Array) -> Array:
    differences = weights.take(chosen, axis=0)
    differences -= X
    return squared_lengths(differences)


def _two_smallest(scores: Array) -> tuple[Array, Array]:
    """Return the columns of each row's two smallest scores. The smallest is overwritten."""
    first = scores.argmin(axis=1)
    scores[np.arange(len(scores)), first] = np.inf
    return first, scores.argmin(axis=1)
