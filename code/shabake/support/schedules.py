"""How a setting, such as the learning rate, changes from one epoch to the next."""

from collections.abc import Callable

import numpy as np

from shabake.support import checks

Schedule = float | tuple[float, float] | Callable[[int], float]


def per_epoch(schedule: Schedule, epochs: int, name: str, most: float = np.inf) -> list[float]:
    """Return the setting's value in each epoch.

    A number stays constant, a pair `(first, last)` moves in equal steps from the first epoch to
    the last, and a function is called with each epoch's number, starting at 0.
    """
    if callable(schedule):
        return [checks.amount(schedule(e), f"{name} in epoch {e}", most) for e in range(epochs)]
    ends = schedule if isinstance(schedule, tuple | list) else (schedule, schedule)
    if len(ends) != 2:
        raise ValueError(f"{name} must be a number, a pair (first, last) or a function of epoch.")
    first, last = (checks.amount(end, name, most) for end in ends)
    return [float(value) for value in np.linspace(first, last, epochs)]
