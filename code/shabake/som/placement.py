"""Where a map's neurons start, before any training."""

import numpy as np
from numpy.random import Generator

from shabake.som.lattice import Lattice
from shabake.support.checks import Array, sample


def at_random(lattice: Lattice, X: Array, rng: Generator) -> Array:
    """Scatter the neurons uniformly over the box that holds the data."""
    return rng.uniform(X.min(axis=0), X.max(axis=0), (lattice.size, X.shape[1]))


def on_grid(lattice: Lattice, X: Array, rng: Generator) -> Array:
    """Space the neurons evenly over the first two features. A chain winds to and fro."""
    places = lattice.positions
    if X.shape[1] == 1:
        places = np.arange(lattice.size)[:, None]
    elif min(lattice.rows, lattice.columns) == 1:
        width = int(np.ceil(np.sqrt(lattice.size)))
        row, column = np.divmod(np.arange(lattice.size), width)
        places = np.column_stack([np.where(row % 2, width - 1 - column, column), row])
    weights = np.tile(X.mean(axis=0, dtype=float), (lattice.size, 1))
    for feature, place in enumerate(places.T):
        low, high = float(X[:, feature].min()), float(X[:, feature].max())
        weights[:, feature] = (low + high) / 2 + (high - low) / 2 * _centred(place)
    return weights


def on_principal_axes(lattice: Lattice, X: Array, rng: Generator) -> Array:
    """Lay the lattice flat along the directions in which the data spreads most.

    It reaches one standard deviation each way. A wrapped side is laid out as a circle.
    """
    sides = [(lattice.columns, lattice.positions[:, 0])]
    sides += [(lattice.rows, np.arange(lattice.size) // lattice.columns)]
    sides = sorted((side for side in sides if side[0] > 1), key=lambda side: -side[0])
    if lattice.wrap:
        angles = [2 * np.pi * place / length for length, place in sides]
        coordinates = [np.cos(a) for a in angles] + [np.sin(a) for a in angles]
    else:
        coordinates = [_centred(place) for _, place in sides]
    mean, axes = principal_axes(X)
    weights = np.tile(mean, (lattice.size, 1))
    for coordinate, axis in zip(coordinates, axes, strict=False):
        weights += np.outer(coordinate, axis)
    return weights


def principal_axes(X: Array) -> tuple[Array, Array]:
    """Return the mean, and the main directions as rows, each one standard deviation long.

    This is exact up to 2,000 rows and 20 features, and beyond that near enough for a start.
    """
    some = sample(X, 2000)
    mean = some.mean(axis=0, dtype=float)
    some = (some - mean).astype(X.dtype)
    # Multiplying by the covariance turns any direction towards the main ones. A few rounds of that
    # find 20 directions worth searching, far sooner than an SVD of hundreds of features would.
    basis = np.random.default_rng(0).standard_normal((X.shape[1], min(X.shape[1], 20)), X.dtype)
    for _ in range(3):
        basis = np.linalg.qr(some.T @ (some @ basis)).Q
    axes = np.linalg.svd(some @ basis, full_matrices=False).U.T @ some / np.sqrt(len(some))
    # An axis may come out pointing either way; make its largest entry positive on every machine.
    largest = axes[np.arange(len(axes)), np.abs(axes).argmax(axis=1)]
    return mean, axes * np.sign(largest)[:, None]


def _centred(places: Array) -> Array:
    """Stretch places that start at 0 to run from −1 to 1."""
    return 2 * places / places.max() - 1 if places.max() > 0 else np.zeros(len(places))


PLACEMENTS = {"pca": on_principal_axes, "random": at_random, "grid": on_grid}
