"""A labelled map, LVQ and the RBF network."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from shabake.exercises.exercise import exercise
from shabake.support.checks import Array


def ballots(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[1.0, 4, 9], [9, 4, 1]]), np.array([[0, 3], [0, 0], [2, 1]])
    yield np.array([[1.0, 4, 9], [4, 9, 1]]), np.array([[0, 0, 0], [0, 1, 5], [1, 4, 0]])
    votes = rng.permutation(24).reshape(6, 4)
    votes[[0, 3]] = 0
    yield rng.uniform(0, 9, (12, 6)), votes


@exercise(ballots)
def nearest_voted_label(squares: Array, votes: Array) -> Any:
    return votes.argmax(axis=1)[np.where(votes.any(axis=1), squares, np.inf).argmin(axis=1)]


@nearest_voted_label.mistake("نورون‌های بی‌رأی هنوز در رقابت‌اند و نام صفر می‌دهند. کنارشان بگذارید.")
def _(squares: Array, votes: Array) -> Any:
    return votes.argmax(axis=1)[squares.argmin(axis=1)]


@nearest_voted_label.mistake("با حذف ستون‌ها شماره‌ها عوض شده‌اند. نام‌ها را هم غربال کنید.")
def _(squares: Array, votes: Array) -> Any:
    return votes.argmax(axis=1)[squares[:, votes.any(axis=1)].argmin(axis=1)]


@nearest_voted_label.mistake("این شمارهٔ نورون است. نام او، یعنی پررأی‌ترین برچسبش، را برگردانید.")
def _(squares: Array, votes: Array) -> Any:
    return np.where(votes.any(axis=1), squares, np.inf).argmin(axis=1)


@nearest_voted_label.mistake("فاصلهٔ صفر نورونِ بی‌رأی را برنده می‌کند. به جایش `np.inf` بگذارید.")
def _(squares: Array, votes: Array) -> Any:
    return votes.argmax(axis=1)[(squares * votes.any(axis=1)).argmin(axis=1)]


def near_and_far(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[4.0, 16], [9, 1]]), 2.0
    yield rng.uniform(0, 30, (3, 4)).round(1), 3.0
    yield np.array([[1.0, 2, 4], [9000, 9001, 9004]]), 1.0


def _shares(scores: Array, axis: int = 1) -> Any:
    bumps = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return bumps / bumps.sum(axis=axis, keepdims=True)


@exercise(near_and_far)
def normalized_bumps(squares: Array, width: float) -> Any:
    return _shares(-squares / (2 * width**2))


@normalized_bumps.mistake(
    "برای نمونهٔ دور، صفر بر صفر تقسیم می‌شود. اول کمینهٔ هر سطر را از همان سطر کم کنید."
)
def _(squares: Array, width: float) -> Any:
    bumps = np.exp(-squares / (2 * width**2))
    return bumps / bumps.sum(axis=1, keepdims=True)


@normalized_bumps.mistake("جمع هر سطر باید ۱ شود، نه هر ستون: روی `axis=1` جمع بزنید.")
def _(squares: Array, width: float) -> Any:
    return _shares(-squares / (2 * width**2), axis=0)


@normalized_bumps.mistake("عددهای `squares` از قبل مجذورند؛ دوباره به توان نرسانیدشان.")
def _(squares: Array, width: float) -> Any:
    return normalized_bumps.solution(squares**2, width)


@normalized_bumps.mistake("کل مخرج را در پرانتز بگذارید: `(2 * width**2)`.")
def _(squares: Array, width: float) -> Any:
    return _shares(-squares / 2 * width**2)


@normalized_bumps.mistake("ضریب ۲ در مخرج جا افتاده است: `2 * width**2`.")
def _(squares: Array, width: float) -> Any:
    return _shares(-squares / width**2)


def labelled_samples(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for x in 5.0, 3.0:
        yield np.array([[1.0], [7.0]]), np.array([0, 1]), np.array([x]), 0, 0.25
    for label in 0, 1, 2, 0, 1, 2:
        yield rng.normal(size=(6, 3)), np.arange(6) % 3, rng.normal(size=3), label, 0.1


def _moved(prototypes: Array, x: Array, friends: Array, pull: float, push: float) -> Array:
    """Pull the nearest of `friends` towards `x`, and push the nearest prototype of all away."""
    gaps = x - prototypes
    squares = (gaps**2).sum(axis=1)
    steps = np.zeros((len(prototypes), 1))
    if not friends[squares.argmin()]:
        steps[squares.argmin()] = -push
        steps[np.where(friends, squares, np.inf).argmin()] = pull
    moved: Array = prototypes + steps * gaps
    return moved


@exercise(labelled_samples)
def pull_and_push(prototypes: Array, names: Array, x: Array, label: int, eta: float) -> Any:
    return _moved(prototypes, x, names == label, eta, eta)


@pull_and_push.mistake("برندهٔ غلط را دور کرده‌اید، اما نزدیک‌ترین الگوی هم‌نام را جلو نکشیده‌اید.")
def _(prototypes: Array, names: Array, x: Array, label: int, eta: float) -> Any:
    return _moved(prototypes, x, names == label, 0, eta)


@pull_and_push.mistake("برندهٔ غلط باید از `x` دور شود: قدم او را کم کنید، نه اضافه.")
def _(prototypes: Array, names: Array, x: Array, label: int, eta: float) -> Any:
    return _moved(prototypes, x, names == label, eta, -eta)


@pull_and_push.mistake("وقتی برنده درست است، در این قاعده هیچ الگویی نباید تکان بخورد.")
def _(prototypes: Array, names: Array, x: Array, label: int, eta: float) -> Any:
    moved = pull_and_push.solution(prototypes, names, x, label, eta)
    winner = ((x - prototypes) ** 2).sum(axis=1).argmin()
    if names[winner] == label:
        moved[winner] += eta * (x - prototypes[winner])
    return moved
