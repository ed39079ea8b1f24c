"""Stochastic gradient descent."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import Any

import numpy as np

from shabake.exercises.exercise import exercise
from shabake.support.checks import Array


def training_plans(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield from [(6, 3, 1), (7, 3, 2), (4, 10, 3), (50_000, 1000, 5), (50_000, 128, 30)]


@exercise(training_plans)
def count_updates(n: int, mini_batch_size: int, epochs: int) -> Any:
    return epochs * ceil(n / mini_batch_size)


@count_updates.mistake("دستهٔ کوتاهِ آخر هم یک قدم است. تقسیم را رو به بالا گرد کنید.")
def _(n: int, mini_batch_size: int, epochs: int) -> Any:
    return epochs * (n // mini_batch_size)


@count_updates.mistake("وقتی تقسیم باقی‌مانده ندارد، دستهٔ کوتاهی هم در کار نیست؛ یکی زیاد شمرده‌اید.")
def _(n: int, mini_batch_size: int, epochs: int) -> Any:
    return epochs * (n // mini_batch_size + 1)


@count_updates.mistake("ته‌ماندهٔ یک دوره به دورهٔ بعد نمی‌رود. اول قدم‌های یک دوره را بشمارید.")
def _(n: int, mini_batch_size: int, epochs: int) -> Any:
    return ceil(epochs * n / mini_batch_size)


@count_updates.mistake("قدمِ نصفه نداریم: هر دسته، کامل یا کوتاه، درست یک قدم است.")
def _(n: int, mini_batch_size: int, epochs: int) -> Any:
    return epochs * n / mini_batch_size


def marked_outputs(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[0.9, 0.2, 0.4, 0.1], [0.3, 0.8, 0.6, 0.7]]), np.array([0, 0, 0, 1])
    for classes, samples in (3, 12), (10, 60):
        labels = np.concatenate([np.arange(classes), rng.integers(classes, size=samples - classes)])
        outputs = 0.7 * rng.random((classes, samples))
        outputs[labels, np.arange(samples)] += 0.3
        yield outputs, labels


def _right_by_digit(outputs: Array, labels: Array) -> Array:
    return np.bincount(labels, weights=outputs.argmax(axis=0) == labels)


@exercise(marked_outputs)
def accuracy_by_digit(outputs: Array, labels: Array) -> Any:
    return _right_by_digit(outputs, labels) / np.bincount(labels)


@accuracy_by_digit.mistake("این تعداد جواب‌های درست است. آن را بر تعداد نمونه‌های طبقه تقسیم کنید.")
def _(outputs: Array, labels: Array) -> Any:
    return _right_by_digit(outputs, labels)


@accuracy_by_digit.mistake("بر تعداد همهٔ نمونه‌ها تقسیم کرده‌اید. مخرج، نمونه‌های همان طبقه است.")
def _(outputs: Array, labels: Array) -> Any:
    return _right_by_digit(outputs, labels) / len(labels)


@accuracy_by_digit.mistake("نمونه‌ها را با جواب شبکه جدا کرده‌اید. ماسک را از `labels` بسازید.")
def _(outputs: Array, labels: Array) -> Any:
    said = np.bincount(outputs.argmax(axis=0), minlength=len(outputs))
    return _right_by_digit(outputs, labels) / said


@accuracy_by_digit.mistake("این‌ها درصدند. کسری میان صفر و ۱ برگردانید.")
def _(outputs: Array, labels: Array) -> Any:
    return 100 * accuracy_by_digit.solution(outputs, labels)


def noisy_lines(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield 0.0, np.array([1.0, 2.0, 1.0, 3.0]), np.array([2.0, 4.0, 3.0, 5.0]), 2, 0.1
    for n, m in (7, 3), (5, 1), (4, 10):
        xs = rng.normal(size=n).round(1)
        yield 0.5, xs, (3 * xs + rng.normal(size=n)).round(1), m, 0.2


def _epoch(w: float, xs: Array, ys: Array, m: int, step: Callable[[Array], Any]) -> float:
    """Run one epoch, in which `step` turns the gradients of a batch into the step to take."""
    for start in range(0, len(xs), m):
        x, y = xs[start : start + m], ys[start : start + m]
        w -= step((w * x - y) * x)
    return w


@exercise(noisy_lines)
def slope_after_epoch(w: float, xs: Array, ys: Array, m: int, eta: float) -> Any:
    return _epoch(w, xs, ys, m, lambda gradients: eta * gradients.mean())


@slope_after_epoch.mistake("گرادیان‌های دسته را جمع زده‌اید. قدم با میانگین آن‌ها برداشته می‌شود.")
def _(w: float, xs: Array, ys: Array, m: int, eta: float) -> Any:
    return _epoch(w, xs, ys, m, lambda gradients: eta * gradients.sum())


@slope_after_epoch.mistake(
    "دستهٔ آخر ممکن است کمتر از `m` نمونه داشته باشد. بر طول خودش تقسیم کنید."
)
def _(w: float, xs: Array, ys: Array, m: int, eta: float) -> Any:
    return _epoch(w, xs, ys, m, lambda gradients: eta * gradients.sum() / m)


@slope_after_epoch.mistake("دستهٔ کوتاهِ آخر را دور ریخته‌اید. آن هم باید یک قدم بدهد.")
def _(w: float, xs: Array, ys: Array, m: int, eta: float) -> Any:
    return _epoch(w, xs, ys, m, lambda gradients: eta * gradients.mean() * (len(gradients) == m))


@slope_after_epoch.mistake("رو به سربالایی می‌روید. گرادیان را از `w` کم کنید.")
def _(w: float, xs: Array, ys: Array, m: int, eta: float) -> Any:
    return slope_after_epoch.solution(w, xs, ys, m, -eta)


@slope_after_epoch.mistake("حلقهٔ آخر زنجیره جا افتاده است: اختلاف `w * x - y` را در `x` ضرب کنید.")
def _(w: float, xs: Array, ys: Array, m: int, eta: float) -> Any:
    for start in range(0, len(xs), m):
        w -= eta * np.mean((w * xs - ys)[start : start + m])
    return w
