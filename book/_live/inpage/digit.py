"""The digit lab: prepare a drawing, and read it with a small trained network."""

from functools import cache
from typing import Any

import numpy as np

from shabake import Network
from shabake.data import prepare_digit

network = cache(Network.load)


def read(ink: list[list[int]], weights: str) -> dict[str, Any]:
    """Return each layer's values for the drawing `ink`, from the network in the file `weights`."""
    image = prepare_digit(ink)
    net, x = network(weights), image[:, np.newaxis]
    hidden, outputs = net.activation(net.weights[0] @ x + net.biases[0]), net(x)
    return {
        "image": image,
        "hidden": hidden.ravel(),
        "outputs": outputs.ravel(),
        "digit": outputs.argmax(),
    }


def pattern(neuron: int, weights: str) -> Any:
    """Return what one hidden neuron looks for: its 784 weights, scaled to lie within ±1."""
    row = network(weights).weights[0][neuron]
    return row / np.abs(row).max()
