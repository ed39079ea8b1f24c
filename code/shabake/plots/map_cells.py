"""A lattice drawn as cells, squares or hexagons, with neuron 0 at the top left."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from shabake.plots.style import fa
from shabake.som.lattice import Lattice
from shabake.support.checks import Array


def lattice_axes(lattice: Lattice, title: str, ax: Axes | None) -> Axes:
    """Return `ax`, or a new panel, framed so that the cells at the edges show in full."""
    if ax is None:
        height = np.clip(4.2 * lattice.rows / lattice.columns, 0.8, 5) + 0.5
        ax = plt.subplots(figsize=(5.2, height))[1]
    right, bottom = lattice.positions.max(axis=0)
    ax.set(xlim=(-0.55, right + 0.55), ylim=(bottom + 0.62, -0.62), aspect="equal")
    ax.set_title(label_text(title), parse_math=False)
    ax.set_axis_off()
    return ax


def draw_cells(lattice: Lattice, ax: Axes, **style: Any) -> PolyCollection:
    """Add one cell for each neuron, in the order of the map's weights."""
    sides, radius = (6, 3**-0.5) if lattice.hexagonal else (4, 2**-0.5)
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    corners = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    outline: dict[str, Any] = {
        "edgecolors": "0.75",
        "linewidths": min(8 / max(lattice.rows, lattice.columns), 0.6),
    }
    cells = PolyCollection(list(lattice.positions[:, None] + corners), **(outline | style))
    ax.add_collection(cells, autolim=False)
    return cells


def shade_cells(
    lattice: Lattice,
    values: Array,
    ax: Axes,
    cmap: str,
    label: str = "",
    lowest: float | None = None,
) -> Array:
    """Shade the cells by `values`, beside a colour bar, and return their colours."""
    cells = draw_cells(lattice, ax, array=values.ravel(), cmap=cmap, clim=(lowest, None))
    flat = lattice.columns > 3 * lattice.rows  # a chain leaves no height for an upright bar
    bar = ax.figure.colorbar(
        cells,
        ax=ax,
        location="bottom" if flat else "right",
        shrink=0.8,
        ticks=MaxNLocator(4, integer=values.dtype.kind == "i"),
        label=label_text(label),
        format="{x:,.0f}" if np.abs(values).max() >= 1e6 else None,  # "1e9" would hit the title
    )
    bar.ax.tick_params(labelsize=10)
    return np.asarray(cells.to_rgba(values.ravel()))


def write_in_cells(lattice: Lattice, texts: list[str], colors: Array, ax: Axes) -> None:
    """Write each neuron's text, in white on a dark cell and in black on a light one."""
    size = min(1.25 * cell_width(lattice, ax) / max(2, *map(len, texts)), 14)
    dark = colors[:, :3] @ [0.3, 0.59, 0.11] < 0.5
    for (x, y), text, on_dark in zip(lattice.positions, texts, dark, strict=True):
        if text:
            ink = "white" if on_dark else "black"
            style: dict[str, Any] = {"ha": "center", "va": "center_baseline", "in_layout": False}
            ax.text(x, y, text, size=size, color=ink, parse_math=False, **style)


def cell_width(lattice: Lattice, ax: Axes) -> float:
    """Return about how many points wide a cell is drawn."""
    return float(ax.bbox.width / (lattice.columns + 0.5) * 72 / ax.figure.dpi)


def label_text(text: object) -> str:
    """Return Persian text as a right-to-left label, and leave a name such as CO2 as it is."""
    return str(text) if str(text).isascii() else fa(text)
