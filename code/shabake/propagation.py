"""The two passes through a network. Every matrix has one sample in each column."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from shabake.arrays import ones
from shabake.checks import Array
from shabake.costs import CrossEntropy

if TYPE_CHECKING:
    from shabake.network import Network


class Pass(NamedTuple):
    """What the forward pass keeps for the backward pass, layer by layer."""

    inputs: list[Array]  # what each layer received, after any dropout
    zs: list[Array]
    activations: list[Array]
    masks: list[Array]  # the dropout mask of each hidden layer; empty without dropout


def forward(net: "Network", a: Array, dropout: float = 0) -> Pass:
    """Carry `a` through every layer. The output is the last of `activations`."""
    kept = Pass([], [], [], [])
    last = len(net.weights) - 1
    for layer, (w, b) in enumerate(zip(net.weights, net.biases, strict=True)):
        kept.inputs.append(a)
        z = w.dot(a)  # the same as w @ a, and quicker to start
        z += b
        a = net.output(z) if layer == last else net.activation(z)
        kept.zs.append(z)
        kept.activations.append(a)
        if dropout and layer != last:
            alive = net.rng.random(a.shape, dtype=np.float32) >= dropout
            kept.masks.append(alive.astype(net.dtype) / (1 - dropout))
            a = a * kept.masks[-1]
    return kept


def outputs(net: "Network", X: Array) -> Array:
    """Return a row of outputs for each row of X, a piece at a time to keep memory small."""
    pieces = (X[i : i + 1024].astype(net.dtype, copy=False) for i in range(0, len(X), 1024))
    return np.vstack([forward(net, piece.T).activations[-1].T for piece in pieces])


def backward(
    net: "Network", kept: Pass, y: Array, share: float, nabla_b: list[Array], nabla_w: list[Array]
) -> None:
    """Fill `nabla_b` and `nabla_w` with the gradient of `share` times the summed cost."""
    inputs, zs, activations, masks = kept
    z, a = zs[-1], activations[-1]
    if isinstance(net.cost, CrossEntropy):
        delta = share * (a - y)  # the output's own derivative cancels against the cost's
    else:
        delta = share * net.cost_derivative(a, y) * net.output.derivative(z, a)
    each_sample = ones(y.shape[1], net.dtype)
    for layer in reversed(range(len(zs))):
        nabla_b[layer][:, 0] = delta.dot(each_sample)  # the sum of each row
        np.matmul(delta, inputs[layer].T, out=nabla_w[layer])
        if layer > 0:
            delta = net.weights[layer].T.dot(delta)
            delta *= net.activation.derivative(zs[layer - 1], activations[layer - 1])
            if masks:
                delta *= masks[layer - 1]
