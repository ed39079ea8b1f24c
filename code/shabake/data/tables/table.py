"""Read a table from a CSV, TSV or Excel file, as people really save them.

pandas reads the file. What is added here is to refuse, with the cause, whatever it would guess at.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from shabake.data.tables.cells import check_size
from shabake.support import checks
from shabake.support.storage import FilePath

if TYPE_CHECKING:
    from pandas import DataFrame, Series


def read_table(
    path: FilePath,
    *,
    encoding: str = "utf-8",
    decimal: str | None = None,
    text: Iterable[str] = (),
    header: int | None = None,
    sheet: str | None = None,
) -> "DataFrame":
    """Return the table in a file, with its number columns as numbers.

    The options are for files that can be read in two ways, and the error says which one to pass.
    `decimal` is ".", "," or "/". `text` names columns to leave as text. `header` is the number of
    the row that holds the column names, counted from 1, or 0 if there is none.
    """
    import pandas as pd

    from shabake.data.tables.columns import STYLES, likely_marks
    from shabake.data.tables.layout import find_columns

    if decimal is not None:
        checks.choice(decimal, STYLES, "decimal mark")
    if header is not None:
        header = checks.count(header, "header", least=0)
    as_text = {text} if isinstance(text, str) else set(text)
    try:
        cells, widths, separator = _open(Path(path).expanduser(), encoding, sheet)
        columns = find_columns(cells, widths, header)
        names = [column.name for column in columns]
        if unknown := as_text - set(names):
            raise ValueError(f"It has no column {unknown.pop()!r}; choose from {names}.")
        others = [column for column in columns if column.name not in as_text]
        marks = {decimal} if decimal else likely_marks(others, separator)
        table = {
            c.name: c.cells.mask(c.cells == "", None) if c.name in as_text else c.read(marks)
            for c in columns
        }
    except ValueError as error:
        raise ValueError(f"Cannot read {path}. {error}") from None
    return pd.DataFrame({name: column.to_numpy() for name, column in table.items()})


def _open(path: Path, encoding: str, sheet: str | None) -> tuple["DataFrame", "Series | None", str]:
    """Return the cells and, for a text file, the length of each row and the separator."""
    from shabake.data.tables.delimited import read_delimited
    from shabake.data.tables.workbook import read_workbook

    check_size(path.stat().st_size)
    with path.open("rb") as file:
        kind = file.read(4)
    if kind == b"\xd0\xcf\x11\xe0":
        raise ValueError("It is an old .xls file, or has a password. Save it as a plain .xlsx.")
    if kind == b"PK\x03\x04":
        return read_workbook(path, sheet), None, ""
    return read_delimited(path, encoding)
