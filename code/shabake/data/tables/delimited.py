"""Have pandas cut a CSV or TSV file into cells of text."""

import io
import re
from collections import Counter
from pathlib import Path

import pandas as pd

from shabake.data.tables.cells import AS_WRITTEN, FORMULA, check_size, each_cell, tidy

UNUSED = "\x1f"  # the separator of a table that has one column
SEPARATORS = UNUSED + "\t;؛|,،"


def read_delimited(path: Path, encoding: str) -> tuple[pd.DataFrame, pd.Series, str]:
    """Return the cells, the number of cells that each row had, and the separator."""
    try:
        text = tidy(path.read_text(encoding)).removesuffix("\n") + "\n"
    except (UnicodeError, LookupError):
        text = None
    if text is None or "\0" in text:
        raise ValueError(
            f'It is not {encoding} text. Pass encoding="cp1256" for a Persian CSV from Windows '
            '(Windows-1256), or encoding="utf-16" for Excel\'s "Unicode Text"; or save it as .xlsx.'
        )
    if text.count("\t") in (text.count(",\t"), text.count(";\t")):
        text = text.replace("\t", " ")  # these tabs only line the columns up
    separator = max(SEPARATORS, key=lambda mark: _even_rows(text[: 2**17], mark))
    check_size(cells=text.count(separator) + text.count("\n"))
    # pandas would pad a short row, and join rows at a stray quote, without a word.
    bare = _without_quoted(text, separator)
    if '"' in bare and (stray := re.search(f'[{separator}\n] *"', "\n" + bare)):
        row = bare.count("\n", 0, stray.end() - 1) + 1
        raise ValueError(f'Row {row} has a quotation mark (") that does not close its cell.')
    widths = pd.Series([line.count(separator) + 1 for line in bare.split("\n")[:-1]])
    widths.index += 1
    check_size(cells=len(widths) * widths.max())

    mark = separator if separator.isascii() else UNUSED  # its quick parser needs a single byte
    file = io.StringIO(text.replace(separator, mark))
    options = {"skipinitialspace": True, "skip_blank_lines": False, **AS_WRITTEN}
    cells = each_cell(str.strip, pd.read_csv(file, sep=mark, names=range(widths.max()), **options))
    if mark != separator:
        cells = cells.replace(mark, separator, regex=True)
    if "'" in text:  # take off the apostrophe that write_table puts before a would-be formula
        cells = cells.replace(f"^'(?={FORMULA})", "", regex=True)
    return cells, widths, separator


def _without_quoted(text: str, separator: str) -> str:
    """Put a letter in place of each quoted cell, which may hold separators and line breaks."""
    quoted = rf'([{separator}\n]) *"(?:[^"]++|"")*+" *(?=[{separator}\n])'
    return re.sub(quoted, r"\1x", "\n" + text)[1:] if '"' in text else text


def _even_rows(text: str, separator: str) -> int:
    """Count how many of the first rows this separator cuts into the same number of cells."""
    lines = _without_quoted(text, separator).split("\n") if separator in text else []
    marks = Counter(line.count(separator) for line in [*filter(str.strip, lines)][:100])
    usual, count = max(marks.items(), key=lambda item: item[::-1], default=(0, 0))
    return count if usual else 0
