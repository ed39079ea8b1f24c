"""The long runs: test accuracy, as the median of three seeds.

    python benchmarks/accuracy.py [WORD ...]    only the runs whose name holds a WORD

The settings were chosen on the validation split. A long run then trains on that split too.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import numpy as np

from shabake import Distortion, Network
from shabake.data import Digits, load_hoda, load_mnist, one_hot

SEEDS = (0, 1, 2)


@dataclass(frozen=True)
class Run:
    name: str
    load: Callable[[], tuple[Digits, Digits, Digits]]
    hidden: list[int]
    target: float
    seconds: float = np.inf
    smoothing: float = 0  # this share of each one-hot target is spread over all ten digits
    options: dict[str, Any] = field(default_factory=dict)

    def measure(self, seed: int) -> tuple[float, float]:
        """Return the test accuracy and the seconds of training."""
        train, validation, test = self.load()
        X, y = train
        if self.options:
            X, labels = (np.concatenate(both) for both in zip(train, validation, strict=True))
            y = one_hot(labels) * (1 - self.smoothing) + self.smoothing / 10
        start = time.perf_counter()
        net = Network([784, *self.hidden, 10], "relu", "softmax", seed=seed)
        net.fit(X, y, **self.options)
        seconds = time.perf_counter() - start
        return net.accuracy(*test), seconds


PLAIN = {
    "epochs": 40,
    "optimizer": "momentum",
    "learning_rate": (0.15, 0.001),
    "l2": 5e-5,
    "dropout": 0.25,
}
AUGMENTED = {
    "epochs": 80,
    "optimizer": "momentum",
    "learning_rate": (0.1, 0.001),
    "l2": 2e-5,
    "augment": Distortion(),
}
RUNS = [
    Run("MNIST, no options", load_mnist, [256], 0.978, seconds=10),
    Run("MNIST, plain", load_mnist, [512, 256], 0.985, smoothing=0.1, options=PLAIN),
    Run("MNIST, augmented", load_mnist, [512, 256], 0.993, seconds=300, options=AUGMENTED),
    Run("Hoda, augmented", load_hoda, [512, 256], 0.992, options=AUGMENTED),
]


def main(words: list[str]) -> None:
    print("| run | each seed | median | seconds | target | met |\n" + "|---" * 6 + "|")
    for run in RUNS:
        if words and not any(word in run.name for word in words):
            continue
        accuracies, times = zip(*(run.measure(seed) for seed in SEEDS), strict=True)
        accuracy, seconds = median(accuracies), median(times)
        target = f"{run.target:.1%}" + (f" in {run.seconds:g} s" if run.seconds < np.inf else "")
        met = "yes" if accuracy >= run.target and seconds <= run.seconds else "no"
        each = ", ".join(f"{one:.2%}" for one in accuracies)
        cells = run.name, each, f"{accuracy:.2%}", f"{seconds:.1f}", target, met
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
