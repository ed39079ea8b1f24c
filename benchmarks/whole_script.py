"""Time what a reader waits for: a whole script that fits 784-200-10, from start to accuracy.

    python benchmarks/whole_script.py

Each script loads the same float32 images from a file. scikit-learn has its own defaults, and
PyTorch our recipe: the epochs, the batches and the falling rate.
"""

import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from shabake.data import load_hoda, load_mnist

ROUNDS, TARGET = 5, 2
LOAD = """
import sys
import numpy as np
X, y, X_held, y_held = (np.load(f"{sys.argv[1]}/{i}.npy") for i in range(4))
epochs = int(sys.argv[2])
"""
SCRIPTS = {
    "shabake": """
from shabake import Network
print(Network([784, 200, 10], "relu", seed=0).fit(X, y).accuracy(X_held, y_held))
""",
    "scikit-learn": """
from sklearn.neural_network import MLPClassifier
model = MLPClassifier([200], random_state=0)
print(model.fit(X, y).score(X_held, y_held))
""",
    "PyTorch": """
import torch
from torch import nn
torch.manual_seed(0)
model = nn.Sequential(nn.Linear(784, 200), nn.ReLU(), nn.Linear(200, 10))
optimizer = torch.optim.Adam(model.parameters())
X, y = torch.from_numpy(X), torch.from_numpy(y)
for rate in np.linspace(0.004, 0.002 / epochs, epochs):
    optimizer.param_groups[0]["lr"] = float(rate)
    for rows in torch.randperm(len(X)).split(128):
        optimizer.zero_grad()
        nn.functional.cross_entropy(model(X[rows]), y[rows]).backward()
        optimizer.step()
print(np.mean(model(torch.from_numpy(X_held)).argmax(1).numpy() == y_held))
""",
}
SCRIPTS["PyTorch, fused Adam"] = SCRIPTS["PyTorch"].replace(
    "parameters()", "parameters(), fused=True"
)


def run(script: str, folder: str, epochs: int) -> tuple[float, float]:
    """Return the seconds that the script takes, and the accuracy that it prints."""
    command = [sys.executable, "-c", LOAD + script, folder, str(epochs)]
    start = time.perf_counter()
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - start, float(printed)


def main() -> None:
    print("| data | library | seconds | our speed | target | accuracy |\n" + "|---" * 6 + "|")
    for name, load in ("Hoda", load_hoda), ("MNIST", load_mnist):
        train, validation, _ = load()
        epochs = max(10, math.ceil(2000 / math.ceil(len(train.labels) / 128)))
        with tempfile.TemporaryDirectory() as folder:
            for i, array in enumerate([*train, *validation]):
                np.save(Path(folder, f"{i}.npy"), array)
            turns = [
                {who: run(script, folder, epochs) for who, script in SCRIPTS.items()}
                for _ in range(1 + ROUNDS)
            ][1:]
        for who, (_, accuracy) in turns[-1].items():
            seconds = median(turn[who][0] for turn in turns)
            ratio = median(turn[who][0] / turn["shabake"][0] for turn in turns)
            verdict = f"{ratio:.2f}× | {TARGET}×, {'met' if ratio >= TARGET else '**missed**'}"
            cells = name, who, f"{seconds:.2f}", " | " if who == "shabake" else verdict
            print("|", " | ".join(cells), f"| {accuracy:.2%} |", flush=True)


if __name__ == "__main__":
    main()
