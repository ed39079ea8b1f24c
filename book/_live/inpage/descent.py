"""The gradient-descent lab: three landscapes, and a walk down one of them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from shabake.optimizers import Momentum
from shabake.support.checks import Array

REACH = (4.0, 3.0)  # the map shows this far from the origin along each axis
STEPS = 200
NEAR = 0.02  # to a minimum, and as slow as this, counts as having arrived
LOST = 1e3


class Landscape(NamedTuple):
    cost: Callable[[Any, Any], Any]
    gradient: Callable[[Any, Any], list[Any]]
    minima: list[tuple[float, float]]  # the deepest first; its cost is 0


LANDSCAPES = {
    "bowl": Landscape(lambda u, v: u**2 + v**2, lambda u, v: [2 * u, 2 * v], [(0, 0)]),
    "valley": Landscape(
        lambda u, v: 0.2 * u**2 + 4 * v**2, lambda u, v: [0.4 * u, 8 * v], [(0, 0)]
    ),
    "pits": Landscape(
        lambda u, v: (u**4 / 4 + u**3 / 6 - 2 * u**2 - 2 * u + 20 / 3) / 4 + v**2,
        lambda u, v: [(u + 2) * (u + 0.5) * (u - 2) / 4, 2 * v],
        [(2, 0), (-2, 0)],
    ),
}


def survey(name: str) -> dict[str, Any]:
    """Return the heights on a grid, top row first, and the levels at which to draw contours."""
    land = LANDSCAPES[name]
    u, v = np.meshgrid(np.linspace(-REACH[0], REACH[0], 97), np.linspace(REACH[1], -REACH[1], 73))
    heights = land.cost(u, v)
    levels = np.linspace(0, 1, 21)[1:-1] ** 2 * heights.max()
    return {"reach": REACH, "heights": heights.round(4), "levels": levels, "minima": land.minima}


def walk(name: str, start: list[float], rate: float, momentum: float) -> dict[str, Any]:
    """Return the path from `start`, the cost along it, and how it ended."""
    land, optimizer = LANDSCAPES[name], Momentum(momentum)
    w = np.array(start, dtype=float)
    path, ending = [w.copy()], None
    while ending is None and len(path) <= STEPS:
        optimizer.step(w, np.array(land.gradient(*w)), rate)
        path.append(w.copy())
        ending = _ending(land, path[-2], w)
    if ending in ("arrived", "trapped", "flat"):
        path.pop()  # that step only showed that the walk had come to rest
    costs = land.cost(*np.transpose(path))
    if ending is None:
        ending = "slow" if np.all(np.diff(costs[-50:]) < -1e-12) else "swinging"
    return {"path": path, "costs": costs, "ending": ending}


def _ending(land: Landscape, before: Array, w: Array) -> str | None:
    if np.abs(w).max() > LOST:
        return "diverged"
    distances = np.linalg.norm(w - np.array(land.minima), axis=1)
    if max(distances.min(), np.linalg.norm(w - before)) < NEAR:
        return "arrived" if distances.argmin() == 0 else "trapped"
    return "flat" if np.linalg.norm(w - before) + np.linalg.norm(land.gradient(*w)) < 1e-9 else None
