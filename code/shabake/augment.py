"""New training pictures from old ones: the same digit, as another hand might have written it."""

import math
from dataclasses import dataclass, fields
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from shabake.support import checks
from shabake.support.checks import Array

KNOTS = 5  # an elastic field is drawn at KNOTS x KNOTS points, and is smooth between them
PIECE = 64  # this many pictures, with their coordinates, fit in the processor's cache


@dataclass(frozen=True)
class Distortion:
    """Bends each square picture at random. Pass it to `fit` as `augment`.

    The elastic part follows the idea of Simard, Steinkraus and Platt (2003).
    """

    rotation: float = 10  # at most this many degrees either way
    scale: float = 0.1  # each axis grows or shrinks by at most this share
    shift: float = 1.5  # at most this many pixels along each axis
    elastic: float = 1.0  # the standard deviation, in pixels, of the smooth wobble

    def __post_init__(self) -> None:
        for field in fields(self):
            checks.amount(getattr(self, field.name), field.name)

    def __call__(self, images: ArrayLike, rng: np.random.Generator) -> Array:
        """Return a distorted copy of each row of `images`."""
        images = checks.rows(images, name="images")
        side = math.isqrt(images.shape[1])
        if side * side != images.shape[1]:
            raise ValueError(f"A row of {images.shape[1]} numbers is not a square picture.")
        pictures = images.reshape(-1, side, side)
        pieces = np.split(pictures, range(PIECE, len(pictures), PIECE))
        bent = [sample(piece, *self.sources(len(piece), side, rng)) for piece in pieces]
        return np.concatenate(bent).reshape(images.shape)

    def sources(self, n: int, side: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """Return the row and the column that each pixel of `n` new pictures is read from."""
        angle = np.radians(rng.uniform(-self.rotation, self.rotation, n))
        cos, sin = np.cos(angle), np.sin(angle)
        stretch = 1 + rng.uniform(-self.scale, self.scale, (2, 1, n))
        turn = (np.array([[cos, -sin], [sin, cos]]) * stretch).transpose(0, 2, 1)
        centre = (side - 1) / 2 + rng.uniform(-self.shift, self.shift, (2, n, 1))
        wobble = self.elastic * rng.standard_normal((2, n, KNOTS * KNOTS))
        # Each source is a weighted sum of the same few patterns, so one product makes them all.
        amounts = np.concatenate([turn, centre, wobble], axis=2, dtype=np.float32)
        rows, columns = (amounts @ patterns(side)).reshape(2, n, side, side)
        return rows, columns


@cache
def patterns(side: int) -> Array:
    """Return, each as a flat picture: the row ramp, the column ramp, ones, and a bump a knot."""
    ramps = np.indices((side, side)).reshape(2, -1) - (side - 1) / 2
    distance = np.linspace(0, KNOTS - 1, side) - np.arange(KNOTS)[:, None]
    bump = np.exp(-(distance**2))
    bump /= np.linalg.norm(bump, axis=0)  # so that every pixel wobbles by the same amount
    return np.vstack([ramps, np.ones(side * side), np.kron(bump, bump)], dtype=np.float32)


def sample(pictures: Array, rows: Array, columns: Array) -> Array:
    """Read each picture between its pixels, by mixing the four nearest. Outside it is 0."""
    n, side, _ = pictures.shape
    width = side + 3
    framed = np.zeros((n, width, width), np.float32)
    framed[:, 1:-2, 1:-2] = pictures
    rows, columns = np.clip(rows, -1, side), np.clip(columns, -1, side)
    top, left = np.floor(rows), np.floor(columns)
    down, right = rows - top, columns - left
    first_pixel = np.arange(n).reshape(n, 1, 1) * width * width + width + 1
    corner = (top * width + left).astype(np.intp) + first_pixel
    a, b, c, d = (framed.ravel()[step:].take(corner) for step in (0, 1, width, width + 1))
    upper, lower = a + right * (b - a), c + right * (d - c)
    return upper + down * (lower - upper)
