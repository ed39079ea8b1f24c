"""The batch map."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from shabake.exercises.exercise import exercise
from shabake.support.checks import Array


def territories(rng: Generator) -> Iterator[tuple[Any, ...]]:
    points = np.array([[0.0, 1.0], [2.0, 5.0], [6.0, 0.0]])
    yield np.array([[1.0, 1.0], [5.0, 1.0]]), points, np.array([0, 0, 1])
    yield np.array([[1.0, 1.0], [9.0, 9.0], [5.0, 1.0]]), points, np.array([0, 0, 2])
    centres, X = rng.normal(size=(5, 3)), rng.normal(size=(30, 3))
    centres[-1] += 20
    yield centres, X, _distances(centres, X).argmin(axis=1)


def _distances(weights: Array, X: Array) -> Array:
    return np.asarray(np.linalg.norm(X[:, None] - weights, axis=2))


@exercise(territories)
def move_to_means(centres: Array, X: Array, winners: Array) -> Any:
    moved = centres.copy()
    for i in np.unique(winners):
        moved[i] = X[winners == i].mean(axis=0)
    return moved


@move_to_means.mistake("مرکزی که سطری نبرده به مبدأ رفته است. از رونوشت `centres` شروع کنید.")
def _(centres: Array, X: Array, winners: Array) -> Any:
    return move_to_means.solution(np.zeros_like(centres), X, winners)


@move_to_means.mistake("میانگینِ قلمرو خالی `nan` است. چنین مرکزی را سر جایش بگذارید.")
def _(centres: Array, X: Array, winners: Array) -> Any:
    return move_to_means.solution(np.full_like(centres, np.nan), X, winners)


@move_to_means.mistake("همهٔ ستون‌ها یک عدد شده‌اند. میانگین را با `axis=0` بگیرید.")
def _(centres: Array, X: Array, winners: Array) -> Any:
    return move_to_means.solution(centres, X.mean(axis=1), winners)


@move_to_means.mistake("این جمعِ سطرهای هر قلمرو است. آن را بر تعدادشان تقسیم کنید.")
def _(centres: Array, X: Array, winners: Array) -> Any:
    return move_to_means.solution(centres, X * np.bincount(winners)[winners, None], winners)


@move_to_means.mistake(
    "در `sums[winners] += X` از هر قلمرو فقط سطر آخر می‌ماند. `np.add.at` را ببینید."
)
def _(centres: Array, X: Array, winners: Array) -> Any:
    moved = centres.copy()
    moved[winners] = X / np.bincount(winners)[winners, None]
    return moved


def maps_and_rows(rng: Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[1.0], [5.0], [9.0]]), np.array([[0.0], [3.5], [6.0], [12.0]])
    yield rng.normal(size=(6, 3)), rng.normal(size=(20, 3))
    yield 1e9 + rng.normal(size=(8, 2)), 1e9 + rng.normal(size=(40, 2))


def mean_distance(result: Any, weights: Array, X: Array) -> str | None:
    """Judge the result. Without centring it is rounding noise, so no one wrong answer matches."""
    if np.ndim(result):
        return "خروجی باید یک عدد باشد: میانگین فاصله‌ها."
    if np.isclose(result, quantization_by_product.solution(weights, X), rtol=1e-6):
        return None
    if X.min() > 1e8:
        return "با عددهای کوچک درست است، اما با قیمت‌ها نه. پیش از ضرب، داده و وزن‌ها را مرکز کنید."
    return "مقدار درست نیست. برای هر سطر فاصله تا برنده‌اش را بگیرید و بعد میانگین بگیرید."


@exercise(maps_and_rows, judge=mean_distance)
def quantization_by_product(weights: Array, X: Array) -> Any:
    return _distances(weights, X).min(axis=1).mean()


@quantization_by_product.mistake("این میانگینِ مجذور فاصله‌هاست. پیش از میانگین، جذر بگیرید.")
def _(weights: Array, X: Array) -> Any:
    return (_distances(weights, X).min(axis=1) ** 2).mean()


@quantization_by_product.mistake("فاصله‌ها را جمع زده‌اید. خطای کوانتش میانگین آن‌هاست.")
def _(weights: Array, X: Array) -> Any:
    return _distances(weights, X).min(axis=1).sum()


@quantization_by_product.mistake("برای هر نورون نزدیک‌ترین سطر را گرفته‌اید. محور را عوض کنید.")
def _(weights: Array, X: Array) -> Any:
    return _distances(weights, X).min(axis=0).mean()


@quantization_by_product.mistake("جذر را پس از میانگین گرفته‌اید. اول جذرِ هر سطر، بعد میانگین.")
def _(weights: Array, X: Array) -> Any:
    return np.sqrt((_distances(weights, X).min(axis=1) ** 2).mean())


@quantization_by_product.mistake("از داده و وزن‌ها باید یک بردار را کم کنید، نه دو میانگین جدا را.")
def _(weights: Array, X: Array) -> Any:
    return quantization_by_product.solution(weights - weights.mean(axis=0), X - X.mean(axis=0))


def clouds(rng: Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[4.0, 4.0], [-2.0, -4.0]]), np.array([1.0, 0.0]), 1
    for features, rounds in (2, 2), (3, 3), (5, 20):
        X = rng.normal(size=(30, features)) @ rng.normal(size=(features, features)) + 3
        yield X, np.eye(features)[0], rounds


def _turned(points: Array, u: Array, rounds: int) -> Array:
    return np.asarray(np.linalg.matrix_power(points.T @ points, rounds) @ u)


def _unit(u: Array) -> Array:
    return np.asarray(u / np.linalg.norm(u))


@exercise(clouds)
def main_axis(X: Array, u: Array, rounds: int) -> Any:
    return _unit(_turned(X - X.mean(axis=0), u, rounds))


@main_axis.mistake("داده را مرکز نکرده‌اید. اول میانگین هر ستون را از آن کم کنید.")
def _(X: Array, u: Array, rounds: int) -> Any:
    return _unit(_turned(X, u, rounds))


@main_axis.mistake("هر ستون میانگین خودش را دارد: `X.mean(axis=0)`، نه `X.mean()`.")
def _(X: Array, u: Array, rounds: int) -> Any:
    return _unit(_turned(X - X.mean(), u, rounds))


@main_axis.mistake("جهت درست است، اما طول `u` باید ۱ بماند. هر بار آن را بر طولش تقسیم کنید.")
def _(X: Array, u: Array, rounds: int) -> Any:
    return _turned(X - X.mean(axis=0), u, rounds)


@main_axis.mistake("فقط یک دور اثر کرده است. هر دور باید از `u` دورِ قبل شروع شود.")
def _(X: Array, u: Array, rounds: int) -> Any:
    return main_axis.solution(X, u, 1)
