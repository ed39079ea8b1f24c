"""Why learning stalls."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from shabake.activations import Softmax
from shabake.costs import CrossEntropy
from shabake.exercises.exercise import exercise
from shabake.support.checks import Array


def score_rows(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield (np.array([[2.0, 1.0, 0.0], [0.0, 0.0, 3.0]]),)
    yield (rng.normal(size=(3, 3)).round(1),)
    yield (np.array([[1000.0, 1001.0, 999.0], [-1000.0, -1002.0, -1000.0]]),)


@exercise(score_rows)
def softmax_rows(Z: Array) -> Any:
    return Softmax()(Z.T).T


@softmax_rows.mistake("فرمول درست است، اما `exp` سرریز می‌کند. اول بیشینهٔ هر سطر را از آن کم کنید.")
def _(Z: Array) -> Any:
    return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)


@softmax_rows.mistake("بیشینهٔ کل ماتریس سطرهای کوچک را صفر می‌کند. هر سطر بیشینهٔ خودش را می‌خواهد.")
def _(Z: Array) -> Any:
    return np.exp(Z - Z.max()) / np.exp(Z - Z.max()).sum(axis=1, keepdims=True)


@softmax_rows.mistake("مجموع هر ستون را ۱ کرده‌اید، اما اینجا هر نمونه یک سطر است: `axis=1`.")
def _(Z: Array) -> Any:
    return Softmax()(Z)


@softmax_rows.mistake("بدون `keepdims=True` بیشینه‌ها و مجموع‌ها روبه‌روی سطر خودشان قرار نمی‌گیرند.")
def _(Z: Array) -> Any:
    powers = np.exp(Z - Z.max(axis=1))
    return powers / powers.sum(axis=1)


def relu_layers(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    x = np.array([[1.0, 2.0, 3.0]])
    yield np.array([[1.0], [-1.0], [1.0]]), np.array([[-2.5], [0.0], [-4.0]]), x
    yield np.array([[1.0], [1.0]]), np.array([[0.0], [-3.0]]), x
    yield rng.normal(size=(8, 3)).round(2), rng.normal(size=(8, 1)).round(2), rng.random((3, 6))


@exercise(relu_layers)
def silent_relus(w: Array, b: Array, x: Array) -> Any:
    return np.flatnonzero((w @ x + b <= 0).all(axis=1))


@silent_relus.mistake("نورونی که فقط برای بعضی نمونه‌ها خاموش است از بقیهٔ نمونه‌ها گرادیان می‌گیرد.")
def _(w: Array, b: Array, x: Array) -> Any:
    return np.flatnonzero((w @ x + b <= 0).any(axis=1))


@silent_relus.mistake("نمونه‌ها را شمرده‌اید، نه نورون‌ها را. هر نورون یک سطر است: `axis=1`.")
def _(w: Array, b: Array, x: Array) -> Any:
    return np.flatnonzero((w @ x + b <= 0).all(axis=0))


@silent_relus.mistake("در خودِ صفر هم شیب را صفر می‌گیریم: به جای `<` بنویسید `<=`.")
def _(w: Array, b: Array, x: Array) -> Any:
    return np.flatnonzero((w @ x + b < 0).all(axis=1))


@silent_relus.mistake("نورون‌ها را درست یافته‌اید. حالا با `np.flatnonzero` شماره‌هایشان را بگیرید.")
def _(w: Array, b: Array, x: Array) -> Any:
    return (w @ x + b <= 0).all(axis=1)


def labelled_scores(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[2.0], [1.0], [0.0]]), np.array([1])
    yield rng.normal(size=(3, 4)).round(1), np.array([0, 2, 1, 2])
    yield np.array([[1000.0, -1000.0], [0.0, -1001.0], [998.0, -999.0]]), np.array([1, 2])


@exercise(labelled_scores)
def entropy_from_scores(z: Array, labels: Array) -> Any:
    return np.mean(np.logaddexp.reduce(z, axis=0) - z[labels, np.arange(len(labels))])


@entropy_from_scores.mistake("این مجموع هزینهٔ نمونه‌هاست و با تعدادشان رشد می‌کند. میانگین بگیرید.")
def _(z: Array, labels: Array) -> Any:
    return len(labels) * entropy_from_scores.solution(z, labels)


@entropy_from_scores.mistake("رابطه درست است، اما `exp` سرریز می‌کند. بیشینهٔ هر ستون را کم کنید.")
def _(z: Array, labels: Array) -> Any:
    return np.mean(np.log(np.exp(z).sum(axis=0)) - z[labels, np.arange(len(labels))])


@entropy_from_scores.mistake(
    "احتمالِ بسیار کوچک صفر می‌شود و لگاریتم ندارد. هزینه را بدون ساختن احتمال‌ها حساب کنید."
)
def _(z: Array, labels: Array) -> Any:
    return -np.mean(np.log(Softmax()(z)[labels, np.arange(len(labels))]))


@entropy_from_scores.mistake("کفِ احتمال، هزینه‌های بزرگ را کم نشان می‌دهد. از خودِ `z` حساب کنید.")
def _(z: Array, labels: Array) -> Any:
    return CrossEntropy()(Softmax()(z), np.eye(len(z))[:, labels]) / len(labels)


@entropy_from_scores.mistake("بیشینه را فقط در یکی از دو جمله کم کرده‌اید. از هر دو کم کنید.")
def _(z: Array, labels: Array) -> Any:
    return entropy_from_scores.solution(z, labels) - z.max(axis=0).mean()
