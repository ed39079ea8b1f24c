"""Pictures of digits."""

import math
from collections.abc import Iterable

import matplotlib.pyplot as plt
from numpy.typing import ArrayLike

from shabake.plots.style import fa
from shabake.support import checks

MOST = 200


def show_digits(
    images: ArrayLike, labels: Iterable[object] | None = None, columns: int = 8, side: int = 28
) -> None:
    """Draw each image, as dark ink on white, under its label."""
    pixels = checks.numbers(images, "images")
    if pixels.shape[-2:] in ((side, side), (side * side, 1)):
        pixels = pixels.reshape(-1, side * side)
    pictures = checks.rows(pixels, side * side, "images").reshape(-1, side, side)
    titles = [""] * len(pictures) if labels is None else list(labels)
    if len(titles) != len(pictures):
        raise ValueError(f"There are {len(pictures)} images but {len(titles)} labels.")
    if len(pictures) > MOST:
        raise ValueError(f"Over {MOST} images are too small to see; pass images[:{MOST}].")
    columns = min(checks.count(columns, "columns"), len(pictures))
    rows = math.ceil(len(pictures) / columns)
    cell = min(6 / columns, 1.5)
    size = (cell * columns, (cell + (0 if labels is None else 0.28)) * rows)
    figure = plt.figure(figsize=size)
    for place, (picture, title) in enumerate(zip(pictures, titles, strict=True), start=1):
        ax = figure.add_subplot(rows, columns, place, xticks=[], yticks=[], title=fa(title))
        ax.imshow(picture, cmap="gray_r")
        ax.spines[:].set(visible=True, color="0.8")
