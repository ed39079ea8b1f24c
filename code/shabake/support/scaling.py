"""Train a network in standard units, and keep its weights in the caller's.

Standardizing is linear, and so is a layer before its activation. So the first layer can absorb the
units of the inputs, and the last those of the targets, without changing what the network computes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from shabake.activations import Linear, ReLU
from shabake.costs import Quadratic
from shabake.support import checks, state, tabular
from shabake.support.checks import Array
from shabake.support.state import Net
from shabake.support.units import MANY, Units, column_name

Pair = tuple[Units, Units | None]  # of the inputs, and of the targets if those are scaled


def choose(net: Net, X: Array, Y: Array, names: list[str] | None) -> tuple[Pair | None, Pair]:
    """Return the units that the weights are in now (None for random ones), and those to train in.

    A network keeps its units, and so goes on exactly where it was, until data in others arrives.
    """
    x_old, y_old = net._state.x_units, net._state.y_units
    x_new, y_new = _x_units(net, X, names), _y_units(net, Y)
    if state.is_fresh(net):
        return None, (x_new, y_new)
    x_old = x_old or x_new
    some = checks.sample(X, 500)
    as_before = x_old.original(x_new.standard(some, float))
    if net._state.scale:
        check_reach(net, as_before)
    if y_new is not None:
        answers = _y_units(net, tabular.outputs(net, as_before))
        assert answers is not None
        y_old = y_old or answers
        if not (_differ(y_old, y_new) & _differ(answers, y_new)).any():
            y_new = y_old
    return (x_old, y_old), (x_new, y_new)


def float_type(net: Net, X: Array, units: Pair, names: list[str] | None) -> np.dtype[Any]:
    """Return the type to train in. Weights in the caller's units need digits for the offset too."""
    offsets = np.abs(units[0].mean) / units[0].spread
    if net._state.follows_data:
        return np.dtype(np.float32 if X.dtype == np.float32 and offsets.max() < 1e3 else float)
    if offsets.max() * np.finfo(net.dtype).eps > 0.01:
        raise ValueError(
            f"Column {column_name(int(offsets.argmax()), names)} varies too little for its size to "
            f"be learned in {net.dtype}. Subtract its mean, or leave dtype out."
        )
    return net.dtype


@contextmanager
def standard_weights(net: Net, old: Pair | None, new: Pair) -> Iterator[None]:
    """Hold the weights in standard units for one run, however it ends."""
    if old is not None:
        x, y = old
        last = (-y.mean / y.spread, 1 / y.spread) if y else None
        _absorb(net, -x.mean / x.spread, 1 / x.spread, last)
    x, y = net._state.x_units, net._state.y_units = new
    try:
        yield
    finally:
        _absorb(net, x.mean, x.spread, (y.mean, y.spread) if y else None)


def check_reach(net: Net, X: Array) -> None:
    """Refuse input of a size that the first layer, with the weights that it has, cannot learn."""
    if len(net.sizes) == 2 and isinstance(net.output, Linear):
        return
    some = checks.sample(X, 500)
    size, z = checks.largest(some), np.abs(net.weights[0] @ some.T + net.biases[0])
    too_large = size > 10 and np.mean(z > 30) > 0.5
    too_small = 0 < size < 0.02 and len(X) > 1 and z.std(axis=1).max() < 0.1
    if too_large or too_small:
        raise ValueError(
            f"The input is unscaled: it reaches {size:g}, and these weights cannot learn from it. "
            "Bring each feature to about -1 to 1 (divide pixels by 255); or call fit on a new "
            "network, which does that itself."
        )


def _x_units(net: Net, X: Array, names: list[str] | None) -> Units:
    known = net._state.x_units
    if known is not None:
        if len(X) < MANY and net.check_units:
            known.check(X, names, "network")
        if known.still_serve(X):
            return known.covering(X)
    units = Units.of(X)
    return units.unless_ready() if net._state.scale else units.as_they_are()


def _y_units(net: Net, Y: Array) -> Units | None:
    """Measure the targets, if the last layer can absorb their units and the cost allows it."""
    unbounded = type(net.output) in (Linear, ReLU)
    if not (net._state.scale and unbounded and type(net.cost) is Quadratic):
        return None
    units = Units.of(Y)
    if isinstance(net.output, ReLU):  # it can be stretched, but not shifted
        return replace(units, mean=0 * units.mean, spread=np.hypot(units.mean, units.spread))
    return units


def _differ(old: Units, new: Units) -> Array:
    """Say which columns have moved by four spreads, or grown or shrunk fourfold."""
    ratio = new.spread / old.spread if new.rows >= min(MANY, old.rows) else 1
    return (np.abs(new.mean - old.mean) > 4 * old.spread) | (ratio > 4) | (ratio < 1 / 4)


def _absorb(net: Net, mean: Array, spread: Array, last: tuple[Array, Array] | None) -> None:
    """Make the network take `x * spread + mean` for x, and give its answers in `last` likewise."""
    weights, biases = list(net.weights), list(net.biases)
    weights[0] = (weights[0] / spread).astype(net.dtype)
    biases[0] = biases[0] - weights[0] @ mean[:, None]
    if last is not None:
        mean, spread = (values[:, None] for values in last)
        weights[-1], biases[-1] = weights[-1] * spread, biases[-1] * spread + mean
    net.weights, net.biases = weights, biases
    state.check_parameters(net)
