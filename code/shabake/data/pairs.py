"""Labels and images in the forms that the network's equations use."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from shabake.support import checks
from shabake.support.checks import Array


def one_hot(labels: ArrayLike, classes: int = 10) -> Array:
    """Return one float32 row for each label: 1 at the label's position and 0 elsewhere."""
    indices = _class_numbers(labels, checks.count(classes, "classes"))
    return np.asarray(indices[..., np.newaxis] == np.arange(classes), dtype=np.float32)


_one_hot = one_hot  # inside as_pairs, the argument hides the function's name


def as_pairs(
    images: ArrayLike, labels: ArrayLike, one_hot: bool = True, classes: int = 10
) -> list[tuple[Array, Any]]:
    """Return the list of `(x, y)` that `Network.SGD` takes.

    `x` is a column, and a view of its row in `images`. `y` is a one-hot column or, with
    `one_hot=False`, the label as an `int`.
    """
    checks.paired(images, labels, "labels")
    xs = checks.rows(images, name="images")[:, :, np.newaxis]
    indices = _class_numbers(labels, checks.count(classes, "classes") if one_hot else np.inf)
    if indices.shape != (len(xs),):
        raise ValueError(
            f"There are {len(xs)} images but labels has shape {indices.shape}; "
            "pass one label for each row of images."
        )
    ys = _one_hot(indices, classes)[:, :, np.newaxis] if one_hot else indices.tolist()
    return list(zip(xs, ys, strict=True))


def _class_numbers(labels: ArrayLike, classes: float) -> Array:
    """Return the labels as integers. A label of -1 would otherwise pass for the last class."""
    values = checks.numbers(labels, "labels")
    if values.ndim > 1:
        raise ValueError(f"labels has shape {values.shape}; pass a flat list of class numbers.")
    wrong = values[(values < 0) | (values >= classes) | (values % 1 != 0)]
    if wrong.size:
        raise ValueError(
            f"labels holds {wrong[0]}, but a label is a whole number from 0 to {classes - 1}. "
            "Number the classes from 0, and pass classes= if there are more."
        )
    return values.astype(np.int64)
