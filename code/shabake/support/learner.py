"""A network as the training loop sees it: one flat vector, its gradient, and scores."""

from collections.abc import Callable

import numpy as np

from shabake.support import checks, labels, tabular
from shabake.support.checks import Array
from shabake.support.state import Net
from shabake.support.watch import Score

Augment = Callable[[Array, np.random.Generator], Array]


class Learner:
    """Takes rows in the caller's units, and targets in standard ones."""

    def __init__(self, net: Net, l2: float, dropout: float, augment: Augment | None) -> None:
        assert net._state.x_units is not None
        self.net, self.units = net, net._state.x_units
        self.l2, self.dropout, self.augment = l2, dropout, augment
        # The layers become views of one flat vector, so that an optimizer steps them all at once.
        layers = net.weights + net.biases
        self.parameters = np.concatenate([p.ravel() for p in layers])
        self.flat_gradient = np.empty_like(self.parameters)
        views, self.gradients = _views(self.parameters, layers), _views(self.flat_gradient, layers)
        net.weights, net.biases = views[: len(net.weights)], views[len(net.weights) :]
        self.n_weights = sum(w.size for w in net.weights)

    def gradient(self, X: Array, Y: Array) -> Array:
        """Return the gradient of the mean cost of these rows, plus that of the L2 term."""
        net = self.net
        if self.augment is not None:
            X = checks.rows(self.augment(X, net.rng), X.shape[1], "augment's result")
            if len(X) != len(Y):
                raise ValueError("augment must return one row for each row that it is given.")
        net._state.dropout = self.dropout
        try:
            nabla_b, nabla_w = net.backprop(self.units.standard(X, net.dtype).T, Y.T)
        finally:
            net._state.dropout = 0
        for total, mean in zip([*nabla_w, *nabla_b], self.gradients, strict=True):
            np.multiply(total, 1 / len(X), out=mean)
        if self.l2:
            self.flat_gradient[: self.n_weights] += self.l2 * self.parameters[: self.n_weights]
        return self.flat_gradient

    def score(self, X: Array, Y: Array) -> Score:
        net, units = self.net, self.net._state.y_units
        pieces = (self.units.standard(X[some], net.dtype) for some in checks.slices(len(X), 4096))
        A = np.concatenate([tabular.run(net, piece) for piece in pieces])
        found = score(net, A, Y, net.classes is not None)
        if units is None:
            return found
        return found._replace(
            shown_cost=net.cost((A * units.spread).T, (Y * units.spread).T) / len(A)
        )


def score(net: Net, A: Array, Y: Array, counted: bool) -> Score:
    """Compare rows of outputs with rows of targets."""
    cost, errors = float(net.cost(A.T, Y.T)) / len(A), A - Y
    accuracy = labels.count_right(A, Y) / len(A) if counted else None
    return Score(cost, cost, accuracy, float(np.vdot(errors, errors)) / len(A))


def _views(flat: Array, layers: list[Array]) -> list[Array]:
    pieces = np.split(flat, np.cumsum([p.size for p in layers[:-1]]))
    return [piece.reshape(p.shape) for piece, p in zip(pieces, layers, strict=True)]
