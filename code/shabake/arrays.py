"""Quicker forms of three things that training does many thousands of times. See lesson 9."""

from functools import lru_cache
from typing import Any

import numpy as np

from shabake.checks import Array


@lru_cache(maxsize=16)
def ones(length: int, dtype: np.dtype[Any]) -> Array:
    """Return a shared vector of ones. A product with it is a sum, and starts sooner than `sum`."""
    vector = np.ones(length, dtype)
    vector.flags.writeable = False
    return vector


def squared_lengths(rows: Array) -> Array:
    """Return the sum of the squares in each row."""
    width = rows.shape[-1]
    # vecdot needs no array for the squares, but starts afresh on every row.
    return np.vecdot(rows, rows) if width > 64 else (rows * rows).dot(ones(width, rows.dtype))


def aligned_zeros(like: Array) -> Array:
    """Return `np.zeros_like(like)`, starting on one of the 64-byte lines that a processor reads."""
    memory = np.zeros(like.nbytes + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + like.nbytes].view(like.dtype).reshape(like.shape)
