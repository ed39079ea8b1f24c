"""The one training loop, behind `Network.update_mini_batch`, `SGD` and `fit`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from shabake import checks, labels
from shabake.arrays import aligned_zeros
from shabake.checks import Array
from shabake.divergence import Guard
from shabake.optimizers import Optimizer
from shabake.propagation import backward, forward, outputs

if TYPE_CHECKING:
    from shabake.network import Network

Augment = Callable[[Array, np.random.Generator], Array]
BLOCK = 512  # about this many samples are fetched, augmented and scored at a time


class Training:
    """One run of mini-batch gradient descent on the rows of X."""

    def __init__(
        self,
        net: "Network",
        X: Array,
        targets: Array,
        batch_size: int,
        optimizer: Optimizer,
        l2: float = 0,
        dropout: float = 0,
        augment: Augment | None = None,
    ) -> None:
        # A table keeps each column together in memory, and batches are drawn by the row.
        self.X, self.targets = np.ascontiguousarray(X), np.ascontiguousarray(targets)
        self.net, self.batch_size = net, batch_size
        self.optimizer, self.l2, self.dropout, self.augment = optimizer, l2, dropout, augment
        # The layers become views of one flat vector, so that one operation steps them all.
        flat = np.concatenate([p.ravel() for p in net.weights + net.biases])
        self.parameters, self.gradient = aligned_zeros(flat), aligned_zeros(flat)
        self.parameters[:] = flat
        self.guard = Guard(net, self.parameters, X, targets)
        net.weights, net.biases = self._layers(self.parameters)
        self.nabla_w, self.nabla_b = self._layers(self.gradient)
        self.n_weights = sum(w.size for w in net.weights)

    def step(self, x: Array, y: Array, rate: float) -> Array:
        """Take one step along the mean gradient of the columns of x, and return their outputs."""
        kept = forward(self.net, x, self.dropout)
        backward(self.net, kept, y, 1 / x.shape[1], self.nabla_b, self.nabla_w)
        if self.l2:
            self.gradient[: self.n_weights] += self.l2 * self.parameters[: self.n_weights]
        self.optimizer.step(self.parameters, self.gradient, rate)
        return kept.activations[-1]

    def epoch(self, rate: float, order: Array, bar: Any = None) -> dict[str, float]:
        """Visit the rows in `order`, and return the scores of the outputs met on the way."""
        size = self.batch_size
        block = size * max(BLOCK // size, 1)
        cost, right = 0.0, 0
        with self.guard.epoch(rate):
            for start in range(0, len(order), block):
                rows = order[start : start + block]
                x, y = self._inputs(rows).T, self.targets.take(rows, axis=0).T
                batches = [slice(i, i + size) for i in range(0, len(rows), size)]
                a = np.hstack([self.step(x[:, batch], y[:, batch], rate) for batch in batches])
                cost += self.guard.check(x, y, a)
                right += labels.count_right(a.T, y.T)
                if bar is not None:
                    bar.update(len(rows))
        return _means(self.net, cost, right, len(order))

    def finish(self) -> None:
        """Check the last step too, which no later batch has tried."""
        with np.errstate(all="ignore"):
            X, targets = self.X[:BLOCK], self.targets[:BLOCK]
            self.guard.check(X.T, targets.T, outputs(self.net, X).T)

    def _inputs(self, rows: Array) -> Array:
        X = self.X.take(rows, axis=0)
        if self.augment is not None:
            X = checks.rows(self.augment(X, self.net.rng), X.shape[1], "augment's result")
            if len(X) != len(rows):
                raise ValueError("augment must return one row for each row that it is given.")
        return X.astype(self.net.dtype, copy=False)

    def _layers(self, flat: Array) -> tuple[list[Array], list[Array]]:
        """Cut `flat` into views with the shapes of the weights and of the biases."""
        layers = self.net.weights + self.net.biases
        pieces = np.split(flat, np.cumsum([p.size for p in layers[:-1]]))
        views = [piece.reshape(p.shape) for piece, p in zip(pieces, layers, strict=True)]
        return views[: len(views) // 2], views[len(views) // 2 :]


def scores(net: "Network", A: Array, targets: Array) -> dict[str, float]:
    """Return the mean cost of the rows of outputs A and, for a classifier, their accuracy."""
    return _means(net, float(net.cost(A.T, targets.T)), labels.count_right(A, targets), len(A))


def _means(net: "Network", cost: float, right: int, samples: int) -> dict[str, float]:
    found = {"cost": cost / samples}
    if net.classes is not None:
        found["accuracy"] = right / samples
    return found


class EarlyStopping:
    """Remembers the best parameters, and says when `patience` epochs have brought none better."""

    def __init__(self, parameters: Array, patience: int) -> None:
        self.parameters, self.patience = parameters, patience
        self.best, self.best_score, self.waited = parameters.copy(), (-np.inf, -np.inf), 0

    def is_due(self, validation: dict[str, float]) -> bool:
        score = (validation.get("accuracy", 0), -validation["cost"])
        self.waited += 1
        if score > self.best_score:
            self.best, self.best_score, self.waited = self.parameters.copy(), score, 0
        return self.waited >= self.patience

    def restore(self) -> None:
        self.parameters[:] = self.best
