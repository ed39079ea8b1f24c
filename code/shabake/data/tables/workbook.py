"""Have pandas read one sheet of an Excel workbook, and write its cells as text."""

import re
import warnings
import zipfile
import zlib
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from shabake.data.tables.cells import (
    AS_WRITTEN,
    MAX_CELLS,
    check_size,
    each_cell,
    number_text,
    tidy,
)

# Two things in a workbook's XML that pandas does not report: a format such as 0000000000, which
# shows a code's leading zeros, and a formula with no result beside it. A formula that was filled
# down from another cell is an empty tag.
NO_RESULT = rb"(?!<(\w+:)?v>[^<])"
UNREPORTED = rb'formatCode="00+"', rb"<(/(\w+:)?f|(\w+:)?f [^<>]*/)>" + NO_RESULT


def read_workbook(path: Path, sheet: str | None) -> pd.DataFrame:
    """Return the cells of the named sheet, or else of the only one that holds a table."""
    try:
        with zipfile.ZipFile(path) as parts:
            check_size(sum(part.file_size for part in parts.infolist()))
            xml = map(parts.read, parts.namelist())
            unreported = any(re.search(sign, part) for part in xml for sign in UNREPORTED)
        # The warnings are about styles and other parts that we do not read.
        with warnings.catch_warnings(action="ignore"), pd.ExcelFile(path, "openpyxl") as file:
            page = _choose(file.book, sheet)
            _check_extent(page)
            cells = each_cell(_text, file.parse(page.title, **AS_WRITTEN))
            if unreported:
                _complete(cells, page, path)
            return cells
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError) as error:
        raise ValueError("It is damaged, or is not an Excel workbook. Save it as .xlsx.") from error


def _choose(book: Any, name: str | None) -> Any:
    sheets = {page.title: page for page in book.worksheets if page.sheet_state == "visible"}
    if name is None:
        tables = [title for title, page in sheets.items() if _looks_like_table(page)]
        if len(tables) > 1:
            raise ValueError(
                f"It has several sheets, {tables}; pass one, as in sheet={tables[0]!r}."
            )
        name = next(iter(tables or sheets), "")
    if name not in sheets:
        raise ValueError(f"It has no sheet {name!r}; choose from {list(sheets)}.")
    return sheets[name]


def _looks_like_table(page: Any) -> bool:
    """Tell a table from an empty sheet, or from a cover that holds a line or two of notes."""
    rows = page.iter_rows(max_row=100, max_col=100, values_only=True)
    return sum(value is not None for row in rows for value in row) > 3


def _check_extent(page: Any) -> None:
    """Refuse a value so far from the rest that pandas would fill the memory with empty cells."""
    if page.max_row and page.max_row * page.max_column <= MAX_CELLS:
        return
    page.reset_dimensions()  # the recorded size counts cells that have only a format
    width = seen = 0
    for number, row in enumerate(page.values, 1):
        filled = [place for place, value in enumerate(row, 1) if value is not None]
        width, seen = max([width, *filled]), seen + len(row)
        check_size(cells=max(seen, number * width if filled else 0))


def _text(value: Any) -> str:
    if isinstance(value, float):  # pandas gives NaN for an error such as #DIV/0!
        return number_text(value) if value == value else "#N/A"
    if isinstance(value, int) and abs(value) >= 10**16:  # a measure: as a code it has lost digits
        return str(float(value))
    if isinstance(value, str):
        return tidy(value).strip()
    return str(value).removesuffix(" 00:00:00")


def _complete(cells: pd.DataFrame, page: Any, path: Path) -> None:
    """Put back the leading zeros that a format shows, and refuse a formula with no result."""
    page.reset_dimensions()  # some programs record a wrong size
    blanks = set()
    for cell in chain.from_iterable(page.rows):
        if isinstance(cell.value, int) and set(cell.number_format) == {"0"}:
            code = str(cell.value).zfill(len(cell.number_format))
            cells.iat[cell.row - 1, cell.column - 1] = code
        elif cell.value is None and cell.data_type == "n" and hasattr(cell, "coordinate"):
            blanks.add(cell.coordinate)
    if not blanks:
        return
    with pd.ExcelFile(path, "openpyxl", engine_kwargs={"data_only": False}) as file:
        formulas = file.book[page.title]
        formulas.reset_dimensions()
        for cell in chain.from_iterable(formulas.rows):
            if cell.data_type == "f" and cell.coordinate in blanks:
                raise ValueError(
                    f"The formula in cell {cell.coordinate} has never been computed. "
                    "Open the file in Excel and save it."
                )
