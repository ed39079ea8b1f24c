"""Filters that look at a square around each pixel."""

import numpy as np

from shabake.support.checks import Array


def spread(image: Array, radius: int) -> Array:
    """Give each pixel the largest value within `radius` of it, so that bright shapes grow."""
    for _ in range(2):  # down the columns, then, transposed, along the rows
        image = image.copy()
        reach = 0
        while reach < radius:
            step = min(reach + 1, radius - reach)
            image[step:] = np.maximum(image[step:], image[:-step])
            image[:-step] = np.maximum(image[:-step], image[step:])
            reach += step
        image = image.T
    return image


def soften(image: Array) -> Array:
    """Mix each pixel with its neighbours, which evens out noise."""
    framed = np.pad(image, 1, mode="edge")
    rows = framed[:-2] + framed[1:-1] + framed[2:]
    soft: Array = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]) / 9
    return soft


def fill_dark(image: Array, radius: int) -> Array:
    """Paint over dark shapes up to `2 * radius` wide. Wider ones keep their exact outline."""
    grown = spread(np.pad(image, radius, mode="edge"), radius)
    height, width = image.shape
    return -spread(-grown, radius)[radius : radius + height, radius : radius + width]


def pieces(mask: Array) -> Array:
    """Give each connected piece of `mask` a number of its own. Outside the mask it is 0."""
    numbers = np.arange(1, mask.size + 1).reshape(mask.shape) * mask
    while True:  # the largest number in a piece spreads until it fills the piece
        grown: Array = spread(numbers, 1) * mask
        if np.array_equal(grown, numbers):
            return grown
        numbers = grown
