"""Cooperation: the share of a winner's lesson that each of the other neurons takes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from shabake.som.lattice import Lattice
from shabake.support.checks import Array


def gaussian(distance: Array, sigma: float) -> Array:
    """Return exp(−distance² / 2σ²). With σ = 0 that is 1 for the winner and 0 for the rest."""
    exponent = distance**2 / max(2 * sigma**2, 1e-9)
    return np.where(exponent < 200, np.exp(-exponent), 0.0)  # beyond 20σ it counts as zero


def gaussian_shares(lattice: Lattice, winner: int, sigma: float) -> Array:
    """Return each neuron's share: 1 for the winner, and less with distance on the lattice."""
    return gaussian(lattice.distance(winner, np.arange(lattice.size)), sigma)


def neighbour_shares(lattice: Lattice, winner: int, theta: float) -> Array:
    """Return each neuron's share: 1 for the winner, `theta` for its neighbours, 0 for the rest."""
    shares = np.zeros(lattice.size)
    shares[lattice.neighbours[winner]] = theta
    shares[winner] = 1
    return shares


def remembered_shares(
    lattice: Lattice, setting: dict[str, float], dtype: Any
) -> Callable[[int], Array]:
    """Return one epoch's shares as a function of the winner, which gives them as a column."""

    @lru_cache(maxsize=2**23 // lattice.size)  # a neuron wins many times; work its shares out once
    def shares(winner: int) -> Array:
        if "theta" in setting:
            h = neighbour_shares(lattice, winner, setting["theta"])
        else:
            h = gaussian_shares(lattice, winner, setting["sigma"])
        return np.where(h < np.finfo(dtype).eps ** 2, 0, h).astype(dtype)[:, None]

    return shares


def blur(lattice: Lattice, values: Array, sigma: float) -> Array:
    """Return `H @ values`, where row i of H is `gaussian_shares(lattice, i, sigma)`.

    H has neurons² entries and is never built. A Gaussian of a distance is a Gaussian of the gap in
    x times one of the gap in y, so blurring along the rows and then down the columns is the same.
    """
    # On a hexagonal lattice x takes half steps too, and every other cell of this grid stays empty.
    (xs, column), (ys, row) = lattice.lines
    grid = np.zeros((len(ys), len(xs), values.shape[1]))
    grid[row, column] = values
    along = gaussian(lattice.gaps(xs[:, None], xs, axis=0), sigma)
    down = gaussian(lattice.gaps(ys[:, None], ys, axis=1), sigma)
    blurred = down @ (along @ grid).reshape(len(ys), -1)
    return blurred.reshape(grid.shape)[row, column]
