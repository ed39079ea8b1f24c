"""Read the `.cdb` files of the Hoda data set."""

import struct
from pathlib import Path

import numpy as np

from shabake.support.checks import Array
from shabake.support.storage import FilePath

HEADER = 1024
MAX_BYTES = 64 * 1024**2


def read_cdb(path: FilePath) -> tuple[list[Array], Array]:
    """Return the images, each a (height, width) uint8 array of 0 and 1 (ink), and the labels."""
    with Path(path).expanduser().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path} is larger than 64 MiB, the limit for a .cdb file.")
    try:
        labels, shapes, runs = _records(data)
        return _decode(runs, shapes), np.array(labels, dtype=np.int64)
    except (ValueError, IndexError, struct.error) as error:
        raise ValueError(
            f"{path} is damaged, or is not a black-and-white Hoda .cdb file ({error}). "
            "Download it again."
        ) from None


def _records(data: bytes) -> tuple[list[int], list[tuple[int, int]], Array]:
    """Return each record's label and (height, width), and all the run lengths end to end."""
    height, width, count = struct.unpack_from("<BBI", data, 4)
    if data[522] != 0 or count == 0:
        raise ValueError("its header announces no such images")
    sizes_vary = height == 0 or width == 0
    labels, shapes, payloads = [], [], []
    at = HEADER
    for _ in range(count):
        if data[at] != 0xFF:
            raise ValueError(f"no record starts at byte {at}")
        labels.append(data[at + 1])
        if sizes_vary:
            width, height = data[at + 2], data[at + 3]
        at += 6 if sizes_vary else 4
        (length,) = struct.unpack_from("<H", data, at - 2)
        payloads.append(data[at : at + length])
        if length == 0 or sum(payloads[-1]) != height * width:
            raise ValueError(f"the runs at byte {at} do not fill their image")
        shapes.append((height, width))
        at += length
    return labels, shapes, np.frombuffer(b"".join(payloads), np.uint8)


def _decode(runs: Array, shapes: list[tuple[int, int]]) -> list[Array]:
    """Expand run lengths into images. Each row starts with paper; then ink and paper alternate."""
    heights, widths = np.array(shapes).T
    run_starts = np.cumsum(runs, dtype=np.int64) - runs
    row_widths = widths.repeat(heights)
    row_starts = np.cumsum(row_widths) - row_widths
    first_runs = np.searchsorted(run_starts, row_starts)
    if not np.array_equal(run_starts[first_runs], row_starts):
        raise ValueError("a run crosses the end of its row")
    runs_in_row = np.diff(first_runs, append=len(runs))
    is_ink = (np.arange(len(runs)) - first_runs.repeat(runs_in_row)) % 2
    pixels = is_ink.astype(np.uint8).repeat(runs)
    ends = np.cumsum(heights * widths).tolist()
    return [
        pixels[end - height * width : end].reshape(height, width)
        for end, (height, width) in zip(ends, shapes, strict=True)
    ]
