"""Time the four networks of `speed.py` beside the package as it was at an earlier commit.

python benchmarks/earlier.py COMMIT
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median

from network_cases import EPOCHS, RECIPES, Recipe

ROOT, ROUNDS = Path(__file__).parents[1], 5
SCRIPT = """
import time
from shabake import Network
from shabake.data import load_mnist
X, y = load_mnist()[0]
net, start = Network({0.sizes}, "relu", seed=0, dtype="float32"), time.perf_counter()
net.fit(X, y, epochs={1}, batch_size={0.batch}, optimizer={0.optimizer!r}, learning_rate={0.rate})
print(time.perf_counter() - start)
"""


def seconds(code: Path, recipe: Recipe) -> float:
    command = [sys.executable, "-c", SCRIPT.format(recipe, EPOCHS)]
    environment = os.environ | {"PYTHONPATH": str(code), "TQDM_DISABLE": "1"}
    return float(subprocess.check_output(command, env=environment))


def main(commit: str) -> None:
    print("| network | seconds then | now | ratio |\n" + "|---" * 4 + "|")
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "code.zip")
        subprocess.check_call(["git", "archive", "-o", archive, commit, "code"], cwd=ROOT)
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        both = Path(folder, "code"), ROOT / "code"
        for recipe in RECIPES:
            turns = [[seconds(code, recipe) for code in both] for _ in range(ROUNDS)]
            then, now = map(median, zip(*turns, strict=True))
            ratio = median(new / old for old, new in turns)
            print(f"| {recipe.sizes} | {then:.2f} | {now:.2f} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
