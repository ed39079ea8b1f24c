"""From chain to sheet."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from shabake.exercises.exercise import exercise
from shabake.som.lattice import Lattice
from shabake.support.checks import Array


def moments(rng: Generator) -> Iterator[tuple[Any, ...]]:
    yield 2, 5, 16.0, 1.0
    yield 0, 5, 16.0, 1.0
    yield 19, 20, 25.0, 0.8
    yield 7, 20, 2.5, 0.8


@exercise(moments)
def shrinking_sigma(epoch: int, epochs: int, first: float, last: float) -> Any:
    return np.geomspace(first, last, epochs)[epoch]


@shrinking_sigma.mistake("شما هر بار مقدار ثابتی کم کرده‌اید. باید در ضریب ثابتی ضرب کنید.")
def _(epoch: int, epochs: int, first: float, last: float) -> Any:
    return np.linspace(first, last, epochs)[epoch]


@shrinking_sigma.mistake("سیگما به `last` نمی‌رسد. شمارهٔ دورهٔ آخر `epochs - 1` است، نه `epochs`.")
def _(epoch: int, epochs: int, first: float, last: float) -> Any:
    return first * (last / first) ** (epoch / epochs)


@shrinking_sigma.mistake("کسر را وارونه نوشته‌اید و سیگما بزرگ می‌شود. ضریب کل `last / first` است.")
def _(epoch: int, epochs: int, first: float, last: float) -> Any:
    return first * (first / last) ** (epoch / (epochs - 1))


def seat_pairs(rng: Generator) -> Iterator[tuple[Any, ...]]:
    yield 0, 4, 3, 5
    yield 0, 14, 3, 5
    yield 13, 1, 4, 6
    yield 7, 7, 4, 6
    for rows, columns in (5, 8), (9, 4), (6, 7):
        yield *rng.integers(rows * columns, size=2).tolist(), rows, columns


def _gaps(a: int, b: int, rows: int, columns: int) -> Array:
    """Return how many rows and how many columns part two neurons, by the shorter way round."""
    gaps = np.abs(np.subtract(divmod(a, columns), divmod(b, columns)))
    return np.asarray(np.minimum(gaps, (rows, columns) - gaps))


@exercise(seat_pairs)
def torus_distance(a: int, b: int, rows: int, columns: int) -> Any:
    return float(Lattice(rows, columns, wrap=True).distance(a, b))


@torus_distance.mistake("این فاصله روی ورقهٔ باز است. در هر جهت، راهِ آن سوی لبه را هم بسنجید.")
def _(a: int, b: int, rows: int, columns: int) -> Any:
    return Lattice(rows, columns).distance(a, b)


@torus_distance.mistake("این مجذور فاصله است. جذر را جا انداخته‌اید.")
def _(a: int, b: int, rows: int, columns: int) -> Any:
    return (_gaps(a, b, rows, columns) ** 2).sum()


@torus_distance.mistake("فاصلهٔ سطری و ستونی را جمع زده‌اید. خط راست را فیثاغورس می‌دهد.")
def _(a: int, b: int, rows: int, columns: int) -> Any:
    return _gaps(a, b, rows, columns).sum()


@torus_distance.mistake("سطر و ستون هر دو از تقسیم بر `columns` به دست می‌آیند، نه بر `rows`.")
def _(a: int, b: int, rows: int, columns: int) -> Any:
    return Lattice(columns, rows, wrap=True).distance(a, b)


@torus_distance.mistake(
    "اختلاف دو سطر یا دو ستون ممکن است منفی باشد. پیش از `min` قدر مطلق بگیرید."
)
def _(a: int, b: int, rows: int, columns: int) -> Any:
    gaps = np.subtract(divmod(a, columns), divmod(b, columns))
    return np.linalg.norm(np.minimum(gaps, (rows, columns) - gaps))


def bubbles(rng: Generator) -> Iterator[tuple[Any, ...]]:
    four = np.array([[-1.0, 1.0], [0.4, 0.2], [1.5, -0.2], [1.5, 2.0]])
    yield four, Lattice(1, 4).positions, np.array([1.0, 1.0]), 0.5, 1.0
    for rows, columns, features, radius in (3, 4, 2, 2.0), (5, 5, 3, 1.5), (2, 3, 4, 0.5):
        weights, x = rng.normal(size=(rows * columns, features)), rng.normal(size=features)
        yield weights, Lattice(rows, columns).positions, x, 0.3, radius


def _from_winner(weights: Array, places: Array, x: Array) -> Array:
    winner = np.linalg.norm(x - weights, axis=1).argmin()
    return np.asarray(np.linalg.norm(places - places[winner], axis=1, keepdims=True))


@exercise(bubbles)
def bubble_step(weights: Array, positions: Array, x: Array, eta: float, radius: float) -> Any:
    return weights + eta * (_from_winner(weights, positions, x) <= radius) * (x - weights)


@bubble_step.mistake("فاصله تا برنده را از روی وزن‌ها گرفته‌اید. همسایگی را `positions` تعیین می‌کند.")
def _(weights: Array, positions: Array, x: Array, eta: float, radius: float) -> Any:
    return bubble_step.solution(weights, weights, x, eta, radius)


@bubble_step.mistake("نورونی که درست روی مرز حباب است هم سهم می‌برد: `<=` بنویسید، نه `<`.")
def _(weights: Array, positions: Array, x: Array, eta: float, radius: float) -> Any:
    return weights + eta * (_from_winner(weights, positions, x) < radius) * (x - weights)


@bubble_step.mistake("مجذور فاصله را با خودِ شعاع مقایسه کرده‌اید. اول جذر بگیرید.")
def _(weights: Array, positions: Array, x: Array, eta: float, radius: float) -> Any:
    return bubble_step.solution(weights, positions, x, eta, radius**0.5)
