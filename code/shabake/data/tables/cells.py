"""The text of a cell, and the limits of a table. Readers and writers of tables share these."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_BYTES = 256 * 1024**2  # for a workbook, once it is unpacked
MAX_CELLS = 20_000_000
INVISIBLE = re.compile("[\u200b\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]")
FORMULA = r"['\s]*[=+\-@]"  # how text begins that a spreadsheet would run
AS_WRITTEN = {"header": None, "dtype": object, "na_filter": False}  # keeps pandas from guessing


def tidy(text: str) -> str:
    """Drop direction marks, and use the Persian forms of two letters that keyboards mix up."""
    if text.isascii():
        return text
    return INVISIBLE.sub("", text).replace("ي", "ی").replace("ك", "ک").replace("\xa0", " ")


def number_text(value: Any) -> str:
    """Write a number so that it has one reading: 1.234 could be 1234, but 1.2340 cannot."""
    text = str(value)
    return text + "0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


def each_cell(change: Callable[[Any], str], cells: "DataFrame") -> "DataFrame":
    """Return the changed cells, with their rows numbered from 1 as in the file."""
    import pandas as pd

    text = np.frompyfunc(change, 1, 1)(cells.to_numpy())  # several times faster than cells.map
    return pd.DataFrame(text, range(1, len(text) + 1), dtype=object)


def check_size(size: int = 0, cells: int = 0) -> None:
    if size > MAX_BYTES or cells > MAX_CELLS:
        raise ValueError(
            "It is too large: the limits are 256 MiB and 20 million cells, empty ones included. "
            "Split it, or copy the table alone into a new file."
        )
