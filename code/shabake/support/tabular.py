"""The checks and chores of a network's methods in which a sample is a row."""

import numpy as np
from numpy.typing import ArrayLike

from shabake.support import checks, labels, state
from shabake.support.checks import Array
from shabake.support.state import Net


def rows(net: Net, X: ArrayLike, names: list[str] | None, name: str = "X") -> Array:
    """Return X as checked rows, with a table's columns in the order of `names`."""
    state.check_parameters(net)
    return checks.rows(checks.by_name(X, names, "network"), net.sizes[0], name)


def familiar_rows(net: Net, X: ArrayLike) -> Array:
    """Return X as checked rows, if it has the columns and the units that `fit` saw."""
    names, units = net._state.feature_names, net._state.x_units
    data = rows(net, X, names)
    if units is not None and net.check_units:
        units.check(data, names or checks.column_names(X), "network")
    return data


def answers(net: Net, X: ArrayLike, y: ArrayLike, samples: int) -> Array:
    """Return the targets against which right answers are counted."""
    checks.paired(X, y)
    return labels.to_choices(net, y, samples)


def run(net: Net, X: Array) -> Array:
    """Return a row of outputs for each of the checked rows X."""
    pieces = (X[some].astype(net.dtype, copy=False) for some in checks.slices(len(X), 1024))
    return np.concatenate([net.feedforward(piece.T).T for piece in pieces])


def outputs(net: Net, X: Array) -> Array:
    """Like `run`, but never return NaN."""
    A = run(net, X)
    if np.isnan(A).any():
        raise ValueError("The outputs are NaN; look for NaN in the weights, or scale X down.")
    return A
