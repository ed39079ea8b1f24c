"""Cooperation: the share of a winner's lesson that each of the other neurons takes."""

import numpy as np

from shabake.checks import Array
from shabake.lattice import Lattice


def gaussian(distance: Array, sigma: float) -> Array:
    """Return exp(−distance² / 2σ²). With σ = 0 that is 1 for the winner and 0 for the rest."""
    exponent = distance**2 / max(2 * sigma**2, 1e-9)
    # Processors are very slow with numbers that are almost zero, so the far tail is cut to zero.
    return np.where(exponent < 200, np.exp(-np.minimum(exponent, 200)), 0.0)


def gaussian_shares(lattice: Lattice, winner: int, sigma: float) -> Array:
    """Return each neuron's share: 1 for the winner, and less with distance on the lattice."""
    return gaussian(lattice.distance(winner, np.arange(lattice.size)), sigma)


def neighbour_shares(lattice: Lattice, winner: int, theta: float) -> Array:
    """Return each neuron's share: 1 for the winner, `theta` for its neighbours, 0 for the rest."""
    shares = np.zeros(lattice.size)
    shares[lattice.neighbours[winner]] = theta
    shares[winner] = 1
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
