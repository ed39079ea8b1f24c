"""The Kohonen-chain lab. Every point lies within 2.2 of the origin along each axis."""

from typing import Any

import numpy as np

from shabake import SOM
from shabake.data import ring
from shabake.support.checks import Array

POINTS = 300
FALL, SLOWEST = 0.95, 0.01  # a falling rate is multiplied by FALL after each pass over the data

Rows = list[list[float]]


def sample(shape: str) -> Array:
    rng = np.random.default_rng(0)
    if shape == "ring":
        return ring(POINTS, seed=0)
    if shape == "square":
        return rng.uniform(-1.9, 1.9, (POINTS, 2))
    centres = np.array([[-1.2, -1.0], [1.2, -0.8], [0.0, 1.2]])
    return rng.normal(centres[np.arange(POINTS) % 3], 0.27).clip(-2.1, 2.1)


def scatter(neurons: int, seed: int) -> Array:
    """Return a tangled chain to start from."""
    return np.random.default_rng(seed).uniform(-2, 2, (neurons, 2))


def inertia(weights: Rows, data: Rows) -> float:
    return SOM(len(weights), init=weights).inertia(data)


def train(
    weights: Rows, data: Rows, seen: int, count: int, rate: float, theta: float, falling: bool
) -> dict[str, Any]:
    """Show the chain `count` more points after `seen` of them, or the rest of this epoch."""
    epoch, done = divmod(seen, len(data))
    order = np.random.default_rng(epoch).permutation(len(data))
    points = np.array(data)[order[done : done + count]]
    som = SOM(len(weights), init=weights, scale=False)
    som.check_units = False  # a few points say nothing of where the rest lie
    winner = som.winner(points[0])
    distance = som.distances(points[0])[0]
    som.fit(points, epochs=1, learning_rate=rate, theta=theta, shuffle=False, progress=False)
    seen += len(points)
    return {
        "point": points[0],
        "winner": winner,
        "distance": distance,
        "neighbours": som.lattice.neighbours[winner],
        "shares": [rate, rate * theta],
        "weights": som.weights,
        "inertia": som.inertia(data),
        "seen": seen,
        "rate": max(rate * FALL, SLOWEST) if falling and seen % len(data) == 0 else rate,
    }
