"""The speed cases for the self-organizing map: data, contenders and one measure of quality.

A contender takes the data and returns weights of shape (neurons, features), row by row. It does
its own initialization, and imports its library on the first call, so warm it up before timing.
"""

import contextlib
import io
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from case import Case

from shabake import SOM
from shabake.data import load_mnist, ring
from shabake.support.checks import Array

Shape = tuple[int, int]
Data = Callable[[], Array]


def quality(weights: Array, X: Array, shape: Shape) -> dict[str, float]:
    """Measure a rectangular map in float64, with no contender's code. Lower is better."""
    w = np.asarray(weights, dtype=float)
    distances, apart = [], []
    for x in np.array_split(X.astype(float), len(X) // 2000 + 1):
        best = np.argpartition((w**2).sum(axis=1) - 2 * x @ w.T, 1, axis=1)[:, :2]
        distances.append(np.linalg.norm(x - w[best[:, 0]], axis=1))
        rows, columns = np.unravel_index(best, shape)
        apart.append((np.ptp(rows, axis=1) > 1) | (np.ptp(columns, axis=1) > 1))
    return {
        "quantization_error": float(np.concatenate(distances).mean()),
        "topographic_error": float(np.concatenate(apart).mean()),
    }


def digits(samples: int) -> Array:
    images, _ = load_mnist()[0]
    return np.array(images[:samples])


def colours(samples: int) -> Array:
    return np.random.default_rng(0).random((samples, 3), dtype=np.float32)


def clusters(samples: int) -> Array:
    """Return rows of 20 features around 12 centres, scaled to lie about between 0 and 1."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((samples, 20), dtype=np.float32)
    X *= 0.08
    X += rng.uniform(0.2, 0.8, (12, 20)).astype(np.float32)[rng.integers(12, size=samples)]
    return X


# Batch training, each with its own defaults.


def batch_shabake(X: Array, shape: Shape) -> Array:
    return SOM(shape).fit(X, progress=False).weights


def batch_fastersom(X: Array, shape: Shape) -> Array:
    import fastersom

    return np.asarray(fastersom.SOM(*shape, random_state=0, device="cpu").fit(X).weights_)


# Online training, with MiniSom's schedules in both: a Gaussian that narrows in equal steps towards
# 1, and a rate that falls from 0.5 towards 0. MiniSom's weights are always float64.


def online_shabake(X: Array, shape: Shape, epochs: int) -> Array:
    first = max(shape) / 4
    som = SOM(shape, seed=0).fit(
        X,
        epochs=epochs,
        sigma=lambda epoch: first + (1 - first) * epoch / epochs,
        learning_rate=lambda epoch: 0.5 * (1 - epoch / epochs),
        progress=False,
    )
    return som.weights


def online_minisom(X: Array, shape: Shape, epochs: int) -> Array:
    from minisom import MiniSom

    som = MiniSom(
        *shape,
        X.shape[1],
        sigma=max(shape) / 4,
        decay_function="linear_decay_to_zero",
        sigma_decay_function="linear_decay_to_one",
        random_seed=0,
    )
    som.train(X, epochs, random_order=True, use_epochs=True)
    return np.reshape(som.get_weights(), (-1, X.shape[1]))


# The 15,000 compiled online steps of numbasom's README, against our default batch map.


def online_numbasom(X: Array, shape: Shape, steps: int) -> Array:
    import numbasom

    with contextlib.redirect_stdout(io.StringIO()):  # it prints its time
        return np.reshape(numbasom.SOM(shape).train(X, steps), (-1, X.shape[1]))


def _case(name: str, data: Data, shape: Shape, ways: dict[str, Any], target: float = 0) -> Case:
    contenders: dict[str, Any] = {who: partial(way, shape=shape) for who, way in ways.items()}
    return Case(name, data, contenders, partial(quality, shape=shape), dict.fromkeys(ways, target))


def _batch(rows: int, features: int, data: Callable[[int], Array], shape: Shape) -> Case:
    name = f"batch SOM, {rows:,}×{features} on {shape[0]}×{shape[1]}"
    ways = {"shabake": batch_shabake, "fastersom": batch_fastersom}
    return _case(name, partial(data, rows), shape, ways, 2)


def _online(name: str, data: Data, shape: Shape, epochs: int) -> Case:
    ours, theirs = partial(online_shabake, epochs=epochs), partial(online_minisom, epochs=epochs)
    return _case(f"online SOM, {name}", data, shape, {"shabake": ours, "MiniSom": theirs}, 2)


def _compiled(name: str, data: Data, shape: Shape) -> Case:
    ways = {"shabake": batch_shabake, "numbasom": partial(online_numbasom, steps=15_000)}
    return _case(f"default SOM, {name}", data, shape, ways)


SMALL: list[tuple[str, Data, Shape]] = [
    ("the ring on a chain of 20", partial(ring, 1000, seed=0), (1, 20)),
    ("5,000×20 on 15×15", partial(clusters, 5000), (15, 15)),
    ("2,000×784 on 15×15", partial(digits, 2000), (15, 15)),
]
CASES = [
    _batch(10_000, 784, digits, (20, 20)),
    _batch(100_000, 3, colours, (20, 20)),
    _batch(50_000, 20, clusters, (30, 30)),
    *(_online(*case, epochs) for case, epochs in zip(SMALL, (50, 5, 3), strict=True)),
    *(_compiled(*case) for case in SMALL),
]
