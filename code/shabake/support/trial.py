"""How long a small table should train: as long as rows held out of a rehearsal gain by it."""

from collections.abc import Callable

import numpy as np

from shabake.support.checks import Array
from shabake.support.watch import Score

# Trains on the first rows, scores the second after each epoch until told to stop, and undoes it.
Rehearse = Callable[[Array, Array, Callable[[Score], bool]], None]

FOLDS, FEWEST_ROWS, AMPLE_ROWS = 5, 20, 5000
WORSE = 1.05  # a held-out error this many times its lowest is overfitting, and not noise


def can_tell(X: Array) -> bool:
    """Say whether a rehearsal is needed, and whether held-out rows can judge it.

    Points fill a line or a plane too densely to be learned by heart in so short a run, and a truth
    table has no unseen rows to get right.
    """
    rows, features = X.shape
    binary = np.all((X.min(axis=0) == X) | (X.max(axis=0) == X))
    return features > 2 and rows >= FEWEST_ROWS and not (binary and rows == 2**features)


def best_epoch(rehearse: Rehearse, rows: int, longest: int, rng: np.random.Generator) -> int:
    """Return the epoch after which the held-out error turns upwards, or else the last."""
    order = rng.permutation(rows)
    splits = [(np.setdiff1d(order, held), held) for held in np.array_split(order, FOLDS)]
    first = _curve(rehearse, *splits[0], longest)
    if not _overfits(first):
        return longest
    # A fifth of a small table shows that the error turns, but only all five show where.
    horizon = min(max(2 * int(np.argmin(first)), longest // 6, 1), len(first))
    others = splits[1:] if rows < AMPLE_ROWS else []
    total = sum((_curve(rehearse, *each, horizon, whole=True) for each in others), first[:horizon])
    return int(np.argmin(total)) + 1


def _curve(rehearse: Rehearse, kept: Array, held: Array, epochs: int, whole: bool = False) -> Array:
    """Return the held-out error after each epoch, giving up on one that has long been rising.

    It is the squared error, for labels too: cross-entropy rises while accuracy is still improving.
    """
    errors: list[float] = []

    def stop(score: Score) -> bool:
        errors.append(score.squared_error)
        if len(errors) == epochs or whole or not _overfits(errors):
            return len(errors) == epochs
        return len(errors) - errors.index(min(errors)) > epochs / 2

    rehearse(kept, held, stop)
    return np.array(errors)


def _overfits(errors: list[float] | Array) -> bool:
    return bool(errors[-1] > WORSE * min(errors))
