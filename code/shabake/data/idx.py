"""Read IDX files, the format of the original MNIST and of Fashion-MNIST and EMNIST."""

import gzip
import math
import struct
import zlib
from io import BufferedIOBase
from pathlib import Path

import numpy as np

from shabake.support.checks import Array
from shabake.support.storage import FilePath

TYPES = {0x08: ">u1", 0x09: ">i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
MAX_BYTES = 2 * 1024**3


def read_idx(path: FilePath) -> Array:
    """Return the array in a plain or gzipped IDX file, with the file's own shape and type."""
    with Path(path).expanduser().open("rb") as file:
        # Browsers often unpack a download and keep its name, so the first bytes decide.
        zipped = file.peek(2).startswith(b"\x1f\x8b")
        try:
            return _parse(gzip.GzipFile(fileobj=file) if zipped else file)
        except (ValueError, EOFError, struct.error, zlib.error, gzip.BadGzipFile) as error:
            raise ValueError(
                f"{path} cannot be read as an IDX file: {error}. "
                "Check that it is the right file, and that it was downloaded in full."
            ) from None


def _parse(file: BufferedIOBase) -> Array:
    zero, kind, dimensions = struct.unpack(">HBB", file.read(4))
    if zero != 0 or kind not in TYPES:
        raise ValueError("it does not start as one")
    shape = struct.unpack(f">{dimensions}I", file.read(4 * dimensions))
    dtype = np.dtype(TYPES[kind])
    size = math.prod(shape) * dtype.itemsize
    if size > MAX_BYTES:
        raise ValueError(f"its header announces {size:,} bytes, and the limit is 2 GiB")
    data = file.read(size + 1)
    if len(data) != size:
        raise ValueError(f"its length does not agree with the shape {shape} in its header")
    return np.frombuffer(data, dtype).reshape(shape).astype(dtype.newbyteorder("="))
