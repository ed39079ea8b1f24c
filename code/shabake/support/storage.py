"""Model files: a NumPy `.npz` of plain arrays and one JSON header. Nothing is pickled."""

import json
import os
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from shabake.support.checks import Array

FilePath = str | os.PathLike[str]
FORMAT = 2
MAX_BYTES = 2 * 1024**3


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Yield a draft path that takes the place of `path` only when it is written in full."""
    path = Path(path).expanduser()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"The folder {path.parent} does not exist; create it first.")
    draft = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft), draft):
            raise
        reason = f"{error.strerror}. Save elsewhere or, if a program has this file open, close it"
        raise OSError(error.errno, reason, str(path)) from None
    finally:
        with suppress(OSError):  # there may be no draft, and this must not hide the cause
            draft.unlink()


def write(path: FilePath, kind: str, settings: dict[str, Any], arrays: dict[str, Array]) -> None:
    """Write a model of class `kind` under exactly the name given."""
    header = json.dumps({"format": FORMAT, "kind": kind, "settings": settings})
    with replacing(path) as draft, draft.open("wb") as file:
        # The header goes last, so that an archive that has lost its end cannot pass for whole.
        np.savez(file, allow_pickle=False, **arrays, header=header)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def reading(path: FilePath, kind: str) -> Iterator[tuple[dict[str, Any], dict[str, Array]]]:
    """Yield the settings and arrays of a saved `kind`. A missing entry counts as a damaged file."""
    damaged = ValueError(
        f"{path} is damaged, or was not written by {kind}.save. Copy or save the model again."
    )
    with Path(path).expanduser().open("rb") as file:
        try:
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            if size <= MAX_BYTES:
                arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
                header = json.loads(str(arrays.pop("header")))
                version, saved_kind = int(header["format"]), header["kind"]
        except Exception as error:  # a broken archive can raise nearly anything
            raise damaged from error
    if size > MAX_BYTES:
        raise ValueError(f"{path} is damaged or too large: a model may take up to 2 GiB.")
    if version > FORMAT:
        raise ValueError(f"{path} has format {version}, newer than {FORMAT}; upgrade shabake.")
    if saved_kind != kind:
        raise ValueError(f"{path} holds a {saved_kind}; open it with {saved_kind}.load.")
    try:
        yield header["settings"], arrays
    except (KeyError, TypeError) as error:
        raise damaged from error
