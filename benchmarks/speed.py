"""Time the package beside the libraries that a reader might use instead (on Linux).

    python benchmarks/speed.py [WORD ...]    only the cases whose name holds a WORD

Each contender has a process of its own. After a first untimed run each, they take turns.
"""

import argparse
import os
import platform
import re
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

import network_cases
import numpy as np
import som_cases
from threadpoolctl import threadpool_info

CASES = {case.name: case for case in network_cases.CASES + som_cases.CASES}
REST = 0.3  # seconds for the last contender's threads to stop spinning


@cache
def data_of(case: str) -> Any:
    return CASES[case].data()


def run(case: str, contender: str) -> tuple[float, float, Any]:
    """Return the seconds taken, the process's peak megabytes meanwhile, and the result."""
    data = data_of(case)
    time.sleep(REST)
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak of loading the data
    start = time.perf_counter()
    result = CASES[case].contenders[contender](data)
    seconds = time.perf_counter() - start
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(peak) * 1024 / 1e6, result


def judge(case: str, result: Any) -> str:
    quality = CASES[case].quality(result, data_of(case))
    return ", ".join(f"{value:.4g}" for value in quality.values())


def machine() -> str:
    """Describe the matrix library, and measure its best float32 rate."""
    blas = next(pool for pool in threadpool_info() if pool["user_api"] == "blas")
    a, best = np.ones((2048, 2048), np.float32), np.inf
    for _ in range(10):
        start = time.perf_counter()
        a @ a
        best = min(best, time.perf_counter() - start)
    return (
        f"Python {platform.python_version()}, NumPy {np.__version__}, {blas['internal_api']} "
        f"{blas['version']} ({blas.get('architecture')} kernel, {blas['num_threads']} threads), "
        f"{2 * 2048**3 / best / 1e9:.0f} GFLOP/s in float32"
    )


def process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, mp_context=get_context("spawn"))


def compare(name: str, rounds: int) -> None:
    case = CASES[name]
    with ExitStack() as stack:
        pools = {who: stack.enter_context(process()) for who in case.contenders}
        turns = [
            {who: pool.submit(run, name, who).result() for who, pool in pools.items()}
            for _ in range(1 + rounds)
        ][1:]
        for who, (_, megabytes, result) in turns[-1].items():
            seconds = median(turn[who][0] for turn in turns)
            cells = [name, who, f"{seconds:.3g}", "", ""]
            if who != "shabake":
                ratio = median(turn[who][0] / turn["shabake"][0] for turn in turns)
                target = case.targets.get(who)
                cells = ["", who, f"{seconds:.3g}", f"{ratio:.2f}×", ""]
                if target:
                    cells[-1] = f"{target}×, {'met' if ratio >= target else '**missed**'}"
            quality = pools["shabake"].submit(judge, name, result).result()
            print("|", " | ".join([*cells, f"{megabytes:.0f}", quality]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    for pinned in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
        os.environ.pop(pinned, None)  # the processes started below pick the best kernel
    with process() as pool:
        print(pool.submit(machine).result(), end="\n\n")
    print("| work | library | seconds | our speed | target | peak MB | quality |")
    print("|---" * 7 + "|")
    for name in CASES:
        if not args.words or any(word in name for word in args.words):
            compare(name, args.rounds)


if __name__ == "__main__":
    main()
