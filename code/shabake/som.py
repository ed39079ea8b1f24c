"""Kohonen's self-organizing map."""

from collections import Counter
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from shabake import checks, report, storage
from shabake.checks import Array, column_names
from shabake.competition import Matches, match, slices
from shabake.cooperation import gaussian_shares, neighbour_shares
from shabake.kohonen import batch_step, online_steps
from shabake.lattice import Lattice, Shape, make_lattice, suggested_shape
from shabake.placement import PLACEMENTS
from shabake.schedules import Schedule
from shabake.som_data import float_rows
from shabake.som_plan import choose_method, plan


class SOM:
    """A chain of `shape` neurons, or a sheet of `(rows, columns)`, that learns to cover its data.

    `lattice` is "rectangular" or "hexagonal", and `wrap` joins its opposite edges. `init` is
    "pca", "random", "grid" or an array of starting weights.
    """

    suggested_shape = staticmethod(suggested_shape)

    def __init__(
        self,
        shape: Shape,
        *,
        lattice: str = "rectangular",
        wrap: bool = False,
        init: str | ArrayLike = "pca",
        seed: int | None = None,
    ) -> None:
        self.lattice: Lattice = make_lattice(shape, lattice, wrap)
        self.feature_names: list[str] | None = None
        self.history: dict[str, list[float]] = {}
        self.snapshots: list[Array] = []
        self._rng = np.random.default_rng(seed)
        if type(self._rng.bit_generator) is not np.random.PCG64:  # the one kind that a file holds
            self._rng = np.random.default_rng(self._rng.integers(2**63))
        self._weights: Array | None = None
        self._init = init if isinstance(init, str) else None
        if isinstance(init, str):
            checks.choice(init, PLACEMENTS, "init")
        else:
            self.weights = init
            self.feature_names = column_names(init)

    def __repr__(self) -> str:
        rows, columns = self.shape
        kind = ", lattice='hexagonal'" if self.lattice.hexagonal else ""
        wrap = ", wrap=True" if self.lattice.wrap else ""
        return f"SOM({columns if rows == 1 else self.shape}{kind}{wrap})"

    @property
    def shape(self) -> tuple[int, int]:
        """The lattice's (rows, columns). A chain is one row."""
        return self.lattice.rows, self.lattice.columns

    @property
    def weights(self) -> Array:
        """One row for each neuron, in the lattice's order. Editing or assigning takes effect."""
        if self._weights is None:
            raise ValueError("This map has no weights yet; call fit(X) or initialize(X) first.")
        return self._weights

    @weights.setter
    def weights(self, values: ArrayLike) -> None:
        features = len(self.feature_names) if self.feature_names else None
        weights = float_rows(values, features, self.feature_names, "weights")
        if len(weights) != self.lattice.size:
            raise ValueError(
                f"The map has {self.lattice.size} neurons, but the weights have shape "
                f"{weights.shape}; give one row for each neuron."
            )
        self._weights = weights.copy()

    def initialize(self, X: ArrayLike) -> Self:
        """Place the neurons afresh among the rows of `X`, as `init` says, without training."""
        if self._init is None:
            raise ValueError(
                "This map was given its starting weights; to start over, make a new SOM."
            )
        data = float_rows(X)
        self._weights = PLACEMENTS[self._init](self.lattice, data, self._rng).astype(data.dtype)
        self.feature_names, self.history, self.snapshots = column_names(X), {}, []
        return self

    def fit(
        self,
        X: ArrayLike,
        *,
        method: str | None = None,
        epochs: int | None = None,
        learning_rate: Schedule | None = None,
        sigma: Schedule | None = None,
        theta: Schedule | None = None,
        shuffle: bool | None = None,
        snapshots: bool = False,
        snapshot_every: int | None = None,
        progress: bool = True,
    ) -> Self:
        """Train on the rows of `X`, carrying on from the present weights if there are any.

        `method` is "batch" or "online". Left out, it is "batch" unless `learning_rate`, `theta`,
        `shuffle` or `snapshot_every` is given, since only online training has those.
        `sigma` is the width of a Gaussian neighbourhood, and shrinks by default; `theta` replaces
        it with a share for direct neighbours alone. These two and `learning_rate` each take a
        number, a pair `(first, last)` or a function of the epoch.

        `snapshots=True` keeps the weights at the start and after each epoch in `self.snapshots`;
        `snapshot_every=n` also keeps them after every n rows of an epoch.
        """
        method = choose_method(
            method,
            learning_rate=learning_rate,
            theta=theta,
            shuffle=shuffle,
            snapshot_every=snapshot_every,
        )
        settings = plan(self.lattice, method, epochs, learning_rate, sigma, theta)
        if snapshot_every is not None:
            snapshot_every = checks.count(snapshot_every, "snapshot_every")
        data = self._begin(X)
        self.snapshots = [self.weights.copy()] if snapshots or snapshot_every else []

        # The matches that measure one epoch also give the next batch step its winners.
        matches = match(data, self.weights)
        with report.progress_bar(len(settings) * len(data), progress) as bar:
            for setting in settings:
                if method == "batch":
                    self._weights = batch_step(
                        self.weights, data, matches.winner, self.lattice, setting["sigma"]
                    )
                    self._snapshot()
                else:
                    self._online_epoch(data, setting, shuffle is None or shuffle, snapshot_every)
                matches = match(data, self.weights)
                for name, value in (self._errors(matches) | setting).items():
                    self.history.setdefault(name, []).append(value)
                bar.update(len(data))
        return self

    def winner(self, x: ArrayLike) -> int:
        """Return the index of the neuron nearest to the one sample `x`."""
        winners = self.predict(np.atleast_1d(x) if np.isscalar(x) else x)
        if len(winners) != 1:
            raise ValueError(f"winner takes one sample, not {len(winners)}; use predict(X).")
        return int(winners[0])

    def predict(self, X: ArrayLike) -> Array:
        """Return the index of each row's winner."""
        return self._match(X).winner

    def distances(self, X: ArrayLike) -> Array:
        """Return each row's distance to its winner. The largest mark the outliers."""
        return self._match(X).distance

    def hits(self, X: ArrayLike) -> Array:
        """Return how many rows each neuron wins."""
        return np.bincount(self.predict(X), minlength=self.lattice.size)

    def neuron_labels(self, X: ArrayLike, labels: ArrayLike) -> list[Any]:
        """Return the commonest label among the rows that each neuron wins, or None if it has none.

        A tie goes to the label that comes first in the data.
        """
        winners, given = self.predict(X), np.asarray(labels, dtype=object)
        if given.shape != winners.shape:
            raise ValueError(
                f"labels has shape {given.shape}; give one label for each of the "
                f"{len(winners)} rows."
            )
        votes: list[Counter[Any]] = [Counter() for _ in range(self.lattice.size)]
        for winner, label in zip(winners, given, strict=True):
            missing = not isinstance(label, str) and str(label) in ("None", "nan", "<NA>", "NaT")
            if not missing:
                votes[winner][label] += 1
        return [vote.most_common(1)[0][0] if vote else None for vote in votes]

    def inertia(self, X: ArrayLike) -> float:
        """Return the sum of squared distances from the rows to their winners."""
        return self._errors(self._match(X))["inertia"]

    def quantization_error(self, X: ArrayLike) -> float:
        """Return the mean distance from a row to its winner."""
        return self._errors(self._match(X))["quantization_error"]

    def topographic_error(self, X: ArrayLike) -> float:
        """Return the share of rows whose two nearest neurons are not neighbours on the lattice."""
        return self._errors(self._match(X))["topographic_error"]

    def u_matrix(self) -> Array:
        """Return each neuron's mean distance to its neighbours' weights, as (rows, columns)."""
        weights = self.weights.astype(float)
        means = [
            np.linalg.norm(weights[near] - weight, axis=1).mean() if len(near) else 0.0
            for weight, near in zip(weights, self.lattice.neighbours, strict=True)
        ]
        return np.reshape(means, self.shape)

    def save(self, path: storage.FilePath) -> None:
        """Write the map and its history to `path`. Snapshots are left out."""
        settings = {
            "shape": self.shape,
            "lattice": self.lattice.kind,
            "wrap": self.lattice.wrap,
            "init": self._init,
            "feature_names": self.feature_names,
            "history": self.history,
            "random_state": self._rng.bit_generator.state,
        }
        storage.write(path, "SOM", settings, {"weights": self.weights})

    @classmethod
    def load(cls, path: storage.FilePath) -> Self:
        """Return the map that `save` wrote to `path`."""
        with storage.reading(path, "SOM") as (saved, arrays):
            init = saved["init"] or arrays["weights"]
            som = cls(saved["shape"], lattice=saved["lattice"], wrap=saved["wrap"], init=init)
            som.feature_names, som.history = saved["feature_names"], saved["history"]
            som.weights = arrays["weights"]
            som._rng.bit_generator.state = saved["random_state"]
        return som

    def _begin(self, X: ArrayLike) -> Array:
        """Check the data, give the map weights of the same type, and clear the history."""
        if self._weights is None:
            self.initialize(X)
        shape: tuple[int, ...] = getattr(X, "shape", ())
        features = self.weights.shape[1]
        if len(shape) == 2 and shape[1] != features:
            raise ValueError(
                f"fit carries on from the map's weights, which have {features} features, but X has "
                f"shape {shape}. Give one sample in each row, or make a new SOM for other data."
            )
        data = self._rows(X)
        self._weights = checks.numbers(self.weights, "weights").astype(data.dtype)
        if self.feature_names is None and len(shape) == 2:
            self.feature_names = column_names(X)
        self.history = {}
        return data

    def _online_epoch(
        self, data: Array, setting: dict[str, float], shuffle: bool, snapshot_every: int | None
    ) -> None:
        if "theta" in setting:
            shares = partial(neighbour_shares, self.lattice, theta=setting["theta"])
        else:
            shares = partial(gaussian_shares, self.lattice, sigma=setting["sigma"])
        order = self._rng.permutation(len(data)) if shuffle else np.arange(len(data))
        for part in slices(len(data), snapshot_every or 2**22 // data.shape[1]):
            rows = data[order[part]]
            self._weights = online_steps(self.weights, rows, setting["learning_rate"], shares)
            if snapshot_every or part.stop >= len(data):
                self._snapshot()

    def _snapshot(self) -> None:
        if self.snapshots:  # `fit` puts the starting weights here only if snapshots are wanted
            self.snapshots.append(self.weights.copy())

    def _rows(self, X: ArrayLike) -> Array:
        return float_rows(X, self.weights.shape[1], self.feature_names)

    def _match(self, X: ArrayLike) -> Matches:
        data = self._rows(X)
        weights = checks.numbers(self.weights, "weights")  # the caller may have edited them
        return match(data, weights.astype(np.result_type(data, weights), copy=False))

    def _errors(self, matches: Matches) -> dict[str, float]:
        distance = matches.distance.astype(float)
        apart = ~self.lattice.touching(matches.winner, matches.runner_up)
        return {
            "inertia": float(distance @ distance),
            "quantization_error": float(distance.mean()),
            "topographic_error": float(apart.mean()),
        }
