"""Exercises that check themselves: `check("name", your_function)` answers in Persian."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import Any

from shabake.exercises.exercise import EXERCISES, Exercise
from shabake.exercises.marking import Verdict, mark
from shabake.support.report import say

__all__ = ["Verdict", "all_exercises", "check", "verdicts"]

verdicts: dict[str, Verdict] = {}  # the latest for each exercise that has been checked


def all_exercises() -> dict[str, Exercise]:
    """Return every lesson's exercises by name."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return EXERCISES


def check(name: str, answer: Callable[..., Any]) -> None:
    """Try `answer` on several inputs, and print what is right or wrong with it."""
    if name not in all_exercises():
        raise ValueError(f"There is no exercise {name!r}; keep the name that the lesson gives.")
    verdicts[name] = mark(EXERCISES[name], answer)
    passed = "Right" if verdicts[name].passed else "Not right yet"
    say(str(verdicts[name]), f"{passed}. To read the Persian, run python -X utf8.")
