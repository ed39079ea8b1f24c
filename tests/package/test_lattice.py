"""Lattices, and the neighbourhoods on them, against counts and a brute-force geometry."""

import itertools

import numpy as np
import pytest

from shabake import SOM
from shabake.som.cooperation import blur, gaussian_shares, neighbour_shares
from shabake.som.lattice import Lattice

LATTICES = [
    Lattice(rows, columns, kind, wrap)
    for rows, columns in [(1, 1), (1, 2), (1, 3), (1, 7), (5, 1), (2, 2), (2, 3), (3, 4), (6, 5)]
    for kind in ("rectangular", "hexagonal")
    for wrap in (False, True)
    if kind == "rectangular" or (min(rows, columns) > 1 and not (wrap and rows % 2))
]


def tiled_distances(lattice):
    """Distances to the nearest of nine copies of the lattice, laid edge to edge."""
    height = 3**0.5 / 2 if lattice.hexagonal else 1
    points = np.array(
        [
            (column + (row % 2) / 2 * lattice.hexagonal, row * height)
            for row in range(lattice.rows)
            for column in range(lattice.columns)
        ]
    )
    copies = itertools.product([-1, 0, 1] if lattice.wrap else [0], repeat=2)
    shifts = [(i * lattice.columns, j * lattice.rows * height) for i, j in copies]
    return np.min([np.linalg.norm(points[:, None] - points - s, axis=2) for s in shifts], axis=0)


@pytest.mark.parametrize("lattice", LATTICES, ids=repr)
def test_distances_and_neighbours_match_the_geometry(lattice):
    expected, neurons = tiled_distances(lattice), np.arange(lattice.size)
    np.testing.assert_allclose(lattice.distance(neurons[:, None], neurons), expected, atol=1e-12)
    for near, row in zip(lattice.neighbours, expected, strict=True):
        assert near.tolist() == np.flatnonzero((row > 0.1) & (row < 1.42)).tolist()


@pytest.mark.parametrize("lattice", LATTICES, ids=repr)
def test_blur_is_the_product_with_the_whole_gaussian(lattice):
    values = np.random.default_rng(0).random((lattice.size, 3))
    H = np.exp(-(tiled_distances(lattice) ** 2) / (2 * 1.3**2))
    np.testing.assert_allclose(blur(lattice, values, 1.3), H @ values, rtol=1e-12)
    np.testing.assert_allclose(gaussian_shares(lattice, 0, 1.3), H[0], rtol=1e-12)
    np.testing.assert_array_equal(blur(lattice, values, 0), values)


@pytest.mark.parametrize(
    ("lattice", "counts"),
    [
        (Lattice(1, 4), [1, 2, 2, 1]),
        (Lattice(1, 4, wrap=True), [2] * 4),
        (Lattice(1, 2, wrap=True), [1, 1]),
        (Lattice(1, 1, wrap=True), [0]),
        (Lattice(3, 3), [3, 5, 3, 5, 8, 5, 3, 5, 3]),
        (Lattice(3, 3, "hexagonal"), [2, 4, 3, 5, 6, 3, 2, 4, 3]),
        (Lattice(4, 4, "hexagonal", wrap=True), [6] * 16),
    ],
)
def test_neighbour_counts(lattice, counts):
    assert [len(near) for near in lattice.neighbours] == counts


def test_a_tiny_ring_gives_no_neuron_two_shares():
    assert neighbour_shares(Lattice(1, 2, wrap=True), 0, 0.25).tolist() == [1, 0.25]
    assert neighbour_shares(Lattice(1, 1, wrap=True), 0, 0.25).tolist() == [1]


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        ((5, 4), {"lattice": "hexagonal", "wrap": True}, "use 6 rows instead of 5"),
        (20, {"lattice": "hexagonal"}, "chain cannot be hexagonal"),
        ((4, 4), {"lattice": "hex"}, "choose from 'rectangular', 'hexagonal'"),
        (0, {}, "at least 1"),
        ((4.5, 4), {}, "whole number"),
        ((2, 2, 2), {}, r"\(rows, columns\)"),
        ((1000, 1000), {}, "too large"),
        (10**9, {}, "too large"),
    ],
)
def test_impossible_lattices_are_refused(shape, options, message):
    with pytest.raises(ValueError, match=message):
        SOM(shape, **options)


@pytest.mark.parametrize(
    ("samples", "side"), [(1, 2), (150, 8), (342, 10), (10**4, 22), (10**7, 40)]
)
def test_suggested_shape(samples, side):
    assert SOM.suggested_shape(samples) == (side, side)
