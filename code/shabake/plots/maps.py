"""A self-organizing map drawn over its two-dimensional data, and its errors during training."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from shabake.plots.style import BLUE, RED, fa
from shabake.som import SOM
from shabake.som.lattice import Lattice
from shabake.support import checks
from shabake.support.checks import Array
from shabake.support.map_data import float_rows

ERRORS = {
    "quantization_error": "خطای کوانتش",
    "topographic_error": "خطای توپوگرافیک",
    "inertia": "اینرسی",
}


def plot_map(
    som: SOM | ArrayLike,
    X: ArrayLike | None = None,
    *,
    lattice: Lattice | None = None,
    links: bool = True,
    title: str = "",
    ax: Axes | None = None,
) -> None:
    """Draw the neurons over the points `X`, with a line between neighbours unless `links` is off.

    `som` is a map or bare weights. Bare weights are an open chain, unless `lattice` says otherwise.
    """
    weights = plane_points(som.weights if isinstance(som, SOM) else som, "weights")
    if lattice is None:
        lattice = som.lattice if isinstance(som, SOM) else Lattice(1, len(weights))
    if lattice.size != len(weights):
        raise ValueError(
            f"The lattice has {lattice.size} neurons but there are {len(weights)} rows of weights."
        )
    names = som.feature_names if isinstance(som, SOM) else None
    points = None if X is None else plane_points(X, "X", names)
    ax = ax or plt.subplots(figsize=(4.4, 4.4))[1]
    if points is not None:
        size = float(np.clip(3000 / len(points), 2, 22))
        ax.scatter(points[:, 0], points[:, 1], s=size, color="0.62", linewidths=0, rasterized=True)
    if links:
        width = 1.8 if lattice.size <= 40 else 1.1
        ax.add_collection(LineCollection(list(weights[linked(lattice)]), colors=BLUE, lw=width))
    size = float(np.clip(900 / lattice.size, 5, 45))
    x, y = weights.T
    ax.scatter(x, y, s=size, color=RED, edgecolors="black", linewidths=0.5, zorder=3)
    # Circles must look round, but columns in very different units would be squeezed to a line.
    width, height = ax.viewLim.size
    ax.set_aspect("equal" if 1 / 5 < width / height < 5 else "auto")
    ax.set_title(fa(title) if title else "")


def plot_map_errors(som: SOM, error: str | None = None, *, ax: Axes | None = None) -> None:
    """Draw one `error` of the history against the epochs or, by default, two of them in two panels.

    `error` is "quantization_error", "topographic_error" or "inertia".
    """
    if not som.history:
        raise ValueError("This map has no history yet; call fit(X) first.")
    if error is None:
        if ax is not None:
            raise ValueError(f"One ax shows one error; pass error= one of {list(ERRORS)}.")
        top, bottom = plt.subplots(2, sharex=True, figsize=(5.5, 4.6))[1]
        plot_map_errors(som, "quantization_error", ax=top)
        plot_map_errors(som, "topographic_error", ax=bottom)
        top.set_xlabel("")
        return
    label = checks.choice(error, ERRORS, "error")
    ax = ax or plt.subplots()[1]
    ax.plot(som.history[error], marker="o", markersize=3, clip_on=False)
    ax.set(xlabel=fa("دوره"), ylabel=fa(label))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def linked(lattice: Lattice) -> Array:
    """Return the pairs of neurons whose cells share a side."""
    pairs = [(a, b) for a, near in enumerate(lattice.neighbours) for b in near if a < b]
    ends = np.array(pairs, dtype=int).reshape(-1, 2)
    return np.asarray(ends[lattice.distance(ends[:, 0], ends[:, 1]) < 1.1])


def plane_points(data: ArrayLike, name: str, names: list[str] | None = None) -> Array:
    """Return `data` as rows of (x, y)."""
    points = float_rows(data, names=names, name=name)
    if points.shape[1] != 2:
        raise ValueError(
            f"This picture needs 2 features, but {name} has shape {points.shape}. Pass two "
            "columns, or see the map with plot_u_matrix or plot_component_planes."
        )
    return points
