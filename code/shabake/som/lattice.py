"""Where a map's neurons sit, and so which of them are neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shabake.support import checks
from shabake.support.checks import Array

ROW_HEIGHT = {"rectangular": 1.0, "hexagonal": 0.75**0.5}


@dataclass(frozen=True)
class Lattice:
    """Rows of neurons, one unit apart and numbered row by row. A chain is a single row.

    A hexagonal lattice shifts its odd rows half a unit to the right. Wrapping joins opposite
    edges, which makes a ring of a chain and a torus of a sheet.
    """

    rows: int
    columns: int
    kind: str = "rectangular"
    wrap: bool = False

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @property
    def hexagonal(self) -> bool:
        return self.kind == "hexagonal"

    @cached_property
    def positions(self) -> Array:
        """The (x, y) of each neuron on the lattice."""
        row, column = np.divmod(np.arange(self.size), self.columns)
        shift = 0.5 * (row % 2) if self.hexagonal else 0.0
        return np.column_stack([column + shift, row * ROW_HEIGHT[self.kind]])

    @cached_property
    def lines(self) -> list[tuple[Array, Array]]:
        """For x and then y: the values that it takes, and which of them each neuron has."""
        return [np.unique(values, return_inverse=True) for values in self.positions.T]

    def gaps(self, a: Array, b: Array, axis: int) -> Array:
        """Return how far apart coordinates are along x (axis 0) or y (1), by the shorter way."""
        gap: Array = np.abs(a - b)
        length = self.columns if axis == 0 else self.rows * ROW_HEIGHT[self.kind]
        return np.minimum(gap, length - gap) if self.wrap else gap

    def distance(self, a: int | Array, b: int | Array) -> Array:
        """Return the distance on the lattice between neurons `a` and `b`, which broadcast."""
        x, y = self.positions.T
        dx, dy = self.gaps(x[a], x[b], axis=0), self.gaps(y[a], y[b], axis=1)
        return np.asarray(np.sqrt(dx**2 + dy**2))

    def touching(self, a: int | Array, b: int | Array) -> Array:
        """Say whether the cells of `a` and `b` share a side or a corner, or are the same cell."""
        # Squares that share a corner are √2 apart, and the nearest hexagons that do not touch, √3.
        return self.distance(a, b) < 1.5

    @cached_property
    def neighbours(self) -> list[Array]:
        """Each neuron's direct neighbours: up to 2 on a chain, 6 for hexagons, 8 for squares."""
        neurons = np.arange(self.size)[:, None]
        row, column = np.divmod(neurons, self.columns)
        down, right = np.mgrid[-1:2, -1:2].reshape(2, 9)
        around = (row + down) % self.rows * self.columns + (column + right) % self.columns
        keep = self.touching(neurons, around) & (around != neurons)
        # A tiny wrapped lattice reaches one neighbour from two sides; the set counts it once.
        found = (set(near[kept].tolist()) for near, kept in zip(around, keep, strict=True))
        return [np.array(sorted(near), dtype=int) for near in found]


def suggested_shape(samples: int) -> tuple[int, int]:
    """Return a square sheet of about 5√samples neurons, from 2×2 to 40×40.

    The side is even, so that the sheet suits every kind of lattice.
    """
    neurons = 5 * checks.count(samples, "samples") ** 0.5
    side = min(2 * round(neurons**0.5 / 2), 40)
    return side, side
