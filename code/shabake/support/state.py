"""What a network remembers beside its weights, and what the support code may ask of one."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from shabake.support.checks import Array
from shabake.support.units import Units


@dataclass
class State:
    scale: bool
    follows_data: bool  # whether `fit` chooses the dtype
    drawn: int | None  # the checksum of the random first weights, which have no units yet
    taught: Array  # for each class, whether any training has used its neuron
    feature_names: list[str] | None = None
    x_units: Units | None = None
    y_units: Units | None = None
    training: bool = False  # a run has checked all its data, so its steps need not
    dropout: float = 0  # set only while `fit` asks for a gradient


class Net(Protocol):
    sizes: list[int]
    weights: list[Array]
    biases: list[Array]
    activation: Any
    output: Any
    cost: Any
    rng: np.random.Generator
    dtype: np.dtype[Any]
    classes: Array | None
    history: dict[str, list[float]]
    check_units: bool
    _state: State

    def feedforward(self, a: Array) -> Array: ...

    def backprop(self, x: Array, y: Array) -> tuple[list[Array], list[Array]]: ...


def new(net: Net, scale: bool, follows_data: bool) -> State:
    """Return the state of a network whose weights have just been drawn."""
    check_parameters(net)
    return State(bool(scale), follows_data, checksum(net), np.zeros(max(net.sizes[-1], 2), bool))


def checksum(net: Net) -> int:
    total = 0
    for p in net.weights + net.biases:
        total = zlib.crc32(np.ascontiguousarray(p).data, total)
    return total


def is_fresh(net: Net) -> bool:
    """Say whether the weights are still those that were drawn."""
    return checksum(net) == net._state.drawn


def check_parameters(net: Net) -> None:
    """Accept weights and biases that were assigned from outside, if they fit `sizes`."""
    shapes = [(n_out, n_in) for n_in, n_out in pairwise(net.sizes)]
    for name, wanted in ("weights", shapes), ("biases", [(n, 1) for n in net.sizes[1:]]):
        layers = [np.asarray(layer, net.dtype) for layer in getattr(net, name)]
        if (found := [layer.shape for layer in layers]) != wanted:
            raise ValueError(f"The {name} have shapes {found}, but {net.sizes} needs {wanted}.")
        setattr(net, name, layers)


def check_finite(net: Net) -> None:
    if not all(np.isfinite(p).all() for p in net.weights + net.biases):
        raise ValueError("The weights or biases hold NaN or infinity; assign finite ones.")


@contextmanager
def training(net: Net) -> Iterator[None]:
    """Spare each step the checks that the whole data has passed."""
    before, net._state.training = net._state.training, True
    try:
        yield
    finally:
        net._state.training = before
