"""The checks and chores of a network's methods in which a sample is a column."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from shabake.support import checks, labels, scaling, state, tabular
from shabake.support.checks import Array
from shabake.support.learner import score
from shabake.support.state import Net
from shabake.support.watch import Watch

Pairs = Iterable[tuple[ArrayLike, ArrayLike]]
PairList = list[tuple[Any, Any]]


def inputs(net: Net, x: Any) -> tuple[bool, Array]:
    """Return whether x is flat, and x as checked columns."""
    if net._state.training and getattr(x, "ndim", 0) == 2:
        return False, x
    state.check_parameters(net)
    columns = checks.columns(x, net.sizes[0], "x").astype(net.dtype, copy=False)
    return np.ndim(x) != 2, columns


def batch(net: Net, x: Any, y: Any) -> tuple[Array, Array]:
    """Return inputs and targets as checked columns, one of each for a sample."""
    if net._state.training and getattr(x, "ndim", 0) == getattr(y, "ndim", 0) == 2:
        return x, y
    x, y = inputs(net, x)[1], checks.columns(y, net.sizes[-1], "y").astype(net.dtype)
    if x.shape[1] != y.shape[1]:
        raise ValueError(f"x has {x.shape[1]} columns but y has {y.shape[1]}; give one each.")
    labels.check_range(net, y.T)
    return x, y


def same_shape(net: Net, a: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    a, y = np.asarray(a, net.dtype), np.asarray(y, net.dtype)
    if a.shape != y.shape:
        raise ValueError(f"The outputs have shape {a.shape} but y has {y.shape}; reshape y.")
    return a, y


def side_by_side(net: Net, pairs: Pairs, eta: float) -> tuple[Array, Array]:
    """Return the pairs' inputs as the columns of one matrix, and their targets as another's."""
    if net._state.training:
        X, Y = (np.array(side, net.dtype) for side in zip(*pairs, strict=True))
        return X.reshape(len(X), -1).T, Y.reshape(len(Y), -1).T
    checks.amount(eta, "eta")
    X, y = _stack(net, pairs)
    Y = labels.to_targets(net, y, labels.known_classes(net), len(X))
    if labels.are_numbers(net, X, y):
        net.classes = None
    labels.mark_taught(net, Y)
    return X.T.astype(net.dtype), Y.T.astype(net.dtype)


def questions(net: Net, pairs: Pairs) -> tuple[Array, Array]:
    """Return the pairs' inputs and right answers, as rows."""
    X, y = _stack(net, pairs)
    return X, labels.to_choices(net, y, len(X))


def prepare(
    net: Net, pairs: Pairs, epochs: int, batch_size: int, eta: float, test_data: Pairs | None
) -> tuple[PairList, PairList, Watch]:
    """Check all that `SGD` was given. Return pairs of columns, those to count on, and a watch."""
    checks.count(epochs, "epochs")
    checks.count(batch_size, "mini_batch_size")
    checks.amount(eta, "eta")
    X, y = _stack(net, pairs)
    classes = None if labels.are_numbers(net, X, y) else labels.known_classes(net)
    Y, held, tests = labels.to_targets(net, y, classes, len(X)), None, []
    if test_data is not None:
        tests = list(test_data)
        X_test, y_test = _stack(net, tests)
        held = X_test, labels.to_targets(net, y_test, labels.known_classes(net), len(X_test))
        if labels.known_classes(net) is None or (classes is None and not labels.one_hot(held[1])):
            tests = []
    state.check_finite(net)
    scaling.check_reach(net, X)

    net.classes, net.history = classes, {}
    labels.mark_taught(net, Y)
    if net._state.x_units is not None:
        net._state.x_units = net._state.x_units.covering(X)
    # Copies, so that nothing done during the run can reach an array that the caller assigned.
    net.weights, net.biases = [w.copy() for w in net.weights], [b.copy() for b in net.biases]
    counted = classes is not None or bool(tests)
    watch = Watch(
        lambda: net.weights + net.biases,
        lambda X, Y: score(net, tabular.run(net, X), Y, counted),
        (X, Y),
        held,
        net.history,
        input_size=checks.largest(checks.sample(X, 500)),
    )
    columns = X[:, :, None], Y.astype(net.dtype, copy=False)[:, :, None]
    return list(zip(*columns, strict=True)), tests, watch


def _stack(net: Net, pairs: Iterable[tuple[Any, Any]]) -> tuple[Array, Array]:
    """Stack (x, y) pairs into the rows X and y that `fit` takes."""
    state.check_parameters(net)
    pairs = list(pairs)
    if not pairs:
        raise ValueError("There are no (x, y) pairs. A zip runs out after one use; make it a list.")
    if not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in pairs):
        raise ValueError("Pass a list of (x, y) pairs, such as as_pairs(images, labels) makes.")
    xs, ys = zip(*pairs, strict=True)
    X = checks.numbers(xs, "x")
    if checks.columns(X[0], net.sizes[0], "x").shape[1] != 1:
        raise ValueError(f"Each pair holds one sample, but x has shape {X[0].shape}; split it up.")
    if all(isinstance(y, int) or np.size(y) == 1 for y in ys):
        checks.unmasked(ys, "y")
        return X.reshape(len(X), -1), np.array(ys).reshape(-1)
    Y = checks.numbers(ys, "y")
    checks.columns(Y[0], net.sizes[-1], "y")
    return X.reshape(len(X), -1), Y.reshape(len(Y), -1)
