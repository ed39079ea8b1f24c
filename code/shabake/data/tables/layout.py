"""Find the table among a file's cells: below any title, and with samples alone in its rows."""

from collections import Counter

import pandas as pd

from shabake.data.tables.columns import Column, is_number

TOTALS = {"total", "totals", "grand total", "sum", "جمع", "جمع کل", "مجموع"}
TOTALS |= {"mean", "average", "میانگین", "میانگین کل"}


def find_columns(cells: pd.DataFrame, widths: pd.Series | None, header: int | None) -> list[Column]:
    """Return the named columns, without empty rows or columns. Rows are numbered from 1."""
    cells = cells[cells.astype(bool).any(axis=1)]
    start = _header_row(cells.head(100).astype(bool)) if header is None else header
    body = cells[cells.index > start]
    if body.empty:
        raise ValueError("It has no rows of data below a header. Check the file and the sheet.")
    if start and start not in cells.index:
        raise ValueError(f"Row {start} is empty; pass the number of the header's row as header=.")
    names = [" ".join(name.split()) for name in cells.loc[start]] if start else [""] * body.shape[1]
    if widths is not None:
        _check_widths(body, widths, names[: widths[start or body.index[0]]])
    _check_ends(body)
    columns = [
        Column(name if start else f"column {i + 1}", body[i])
        for i, name in enumerate(names)
        if name or any(body[i])
    ]
    _check_names(columns, start, guessed=header is None)
    for position, column in enumerate(columns, 1):
        column.name = column.name or f"column {position}"
    return columns


def _header_row(filled: pd.DataFrame) -> int:
    """Return the first row that is more than half full. The rows above it are a title."""
    counts = filled.sum(axis=1)
    unnamed = ~filled[0] if filled.shape[1] == 2 else 0  # as pandas leaves its row numbers
    return int(min(counts.index[counts + unnamed > counts.max() / 2], default=0))


def _check_widths(body: pd.DataFrame, widths: pd.Series, names: list[str]) -> None:
    width = max((i for i, name in enumerate(names, 1) if name), default=len(names))
    spills = body.iloc[:, len(names) :].astype(bool).any(axis=1)
    for row in body.index[spills | (widths[body.index] < width)]:
        raise ValueError(
            f"Row {row} has {widths[row]} cells, but the header has {width}. Look there for a "
            "missing or extra separator, or delete the row if it is a note. If the header "
            "was mistaken, pass the number of its row as header=."
        )


def _check_ends(body: pd.DataFrame) -> None:
    first, last = body.iloc[0], body.iloc[-1]
    label = next(filter(None, last))
    if label.lower().strip(": ") in TOTALS and (body == label).any(axis=1).sum() == 1:
        raise ValueError(
            f"Row {last.name}, {label!r}, is a total and not a sample. Delete that row."
        )
    if first.str.fullmatch(r"|-|[(\[].*[)\]]").all() and any(map(is_number, last)):
        raise ValueError(f"Row {first.name} holds units and no sample. Move them into the header.")


def _check_names(columns: list[Column], row: int, guessed: bool) -> None:
    names = [column.name for column in columns]
    for name, count in Counter(filter(None, names)).items():
        if count > 1 and not (guessed and is_number(name)):
            raise ValueError(f"Row {row} names {count} columns {name!r}; rename them.")
    numeric = [column.name for column in columns if column.styles and column.values]
    # The first column may go unnamed: R and pandas write their row numbers there.
    looks_like_data = any(map(is_number, numeric)) and all(is_number(n) or not n for n in numeric)
    if guessed and (looks_like_data or not all(names[1:]) or len(set(names)) < len(names)):
        raise ValueError(
            f"Row {row} does not look like a header: it has numbers or gaps ({names[:6]}). Pass "
            f"header={row} if it is one, another row's number, or header=0 if there is none."
        )
