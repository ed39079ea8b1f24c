"""Time a job's matrix products with nothing around them: a floor for code that calls NumPy."""

import timeit
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np


class Product(NamedTuple):
    """A (rows, inner) matrix times an (inner, columns) one, so many times."""

    times: float
    rows: int
    inner: int
    columns: int
    dtype: str = "float32"

    @property
    def operations(self) -> int:
        return 2 * self.rows * self.inner * self.columns

    def seconds(self) -> float:
        """Return the time in the best memory layout, with the operands already in the cache."""
        m, k, n = self.rows, self.inner, self.columns
        layouts = (
            (np.ones((rows, columns), self.dtype), np.ones((columns, rows), self.dtype).T)
            for rows, columns in [(m, k), (k, n), (m, n)]
        )
        number = min(10**9 // self.operations + 1, 200)
        best = min(
            min(timeit.repeat(partial(np.matmul, a, b, out=c), number=number, repeat=3))
            for a, b, c in product(*layouts)
        )
        return self.times * best / number


def of_network(sizes: list[int], batch: int, samples: int, dtype: str) -> list[Product]:
    """List each layer's forward product, its gradient, and the error that it sends back."""
    shapes = []
    for layer, (n_in, n_out) in enumerate(pairwise(sizes)):
        shapes += [(n_out, n_in, batch), (n_out, batch, n_in)]
        shapes += [(n_in, n_out, batch)] if layer else []
    return [Product(samples / batch, *shape, dtype) for shape in shapes]
