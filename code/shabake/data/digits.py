"""The two sets of handwritten digits, in one form."""

import gzip
import pickle
from typing import NamedTuple

import numpy as np

from shabake.data.cdb import read_cdb
from shabake.data.download import fetch
from shabake.data.files import HODA_REMAINING, HODA_TEST, MNIST, DataFile
from shabake.data.pictures.prepare import prepare_digit
from shabake.support.checks import Array

HODA_VALIDATION = 2352  # of the 22,352 remaining samples, which leaves 20,000 to train on


class Digits(NamedTuple):
    """`images` is (n, 784) float32, from 0 (paper) to 1 (ink); `labels` is (n,) int64."""

    images: Array
    labels: Array


def load_mnist() -> tuple[Digits, Digits, Digits]:
    """Return MNIST's 50,000 training, 10,000 validation and 10,000 test digits."""
    # Unpickling can run code. It is safe here because `fetch` has checked the file's hash.
    with gzip.open(fetch(MNIST)) as file:
        train, validation, test = pickle.load(file, encoding="latin1")
    return Digits(*train), Digits(*validation), Digits(*test)


def load_hoda() -> tuple[Digits, Digits, Digits]:
    """Return Hoda's Persian digits: 20,000 training, 2,352 validation and 20,000 test.

    The test digits keep the order of their file, which is sorted by label.
    """
    images, labels = _prepared(HODA_REMAINING)
    # NumPy promises that RandomState's stream never changes, so every reader gets this split.
    order = np.random.RandomState(0).permutation(len(labels))
    validation, train = order[:HODA_VALIDATION], order[HODA_VALIDATION:]
    return (
        Digits(images[train], labels[train]),
        Digits(images[validation], labels[validation]),
        _prepared(HODA_TEST),
    )


def _prepared(file: DataFile) -> Digits:
    images, labels = read_cdb(fetch(file))
    return Digits(np.array([prepare_digit(image) for image in images]), labels)
