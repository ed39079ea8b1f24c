"""The running table of results, to which each lesson on modern training adds a row."""

import json
from dataclasses import asdict, dataclass
from html import escape
from pathlib import Path
from typing import Any

# The lessons' order and their stored rows, gathered by `course.py refresh` and `renumber`.
RECORD = Path(__file__).with_suffix(".json")
HEADINGS = ["درس", "روش", "داده", "نتیجه", "ثانیه"]


@dataclass
class Scoreboard:
    """One lesson's result. A notebook shows it below the recorded rows of earlier lessons."""

    lesson: str  # its slug: the name of the notebook without the number
    method: str
    result: float | str  # an accuracy from 0 to 1, or any other measure as text
    seconds: float
    data: str = "MNIST"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        table = self.table(json.loads(RECORD.read_bytes()))
        return {"text/html": table}, {"scoreboard": asdict(self)}

    def table(self, record: dict[str, Any]) -> str:
        """Return the table as HTML. A row that belongs to no lesson goes below all the others."""
        numbers = {slug: number for number, slug in enumerate(record["lessons"], 1)}
        place = numbers.get(self.lesson, len(numbers) + 1)
        recorded = [Scoreboard(**row) for row in record["rows"]]
        earlier = [row for row in recorded if numbers.get(row.lesson, place) < place]
        rows = "".join(row._html(numbers, "{}") for row in earlier)
        head = "".join(f"<th>{heading}</th>" for heading in HEADINGS)
        return (
            f'<table dir="rtl" class="table scoreboard"><thead><tr>{head}</tr></thead>'
            f"<tbody>{rows}{self._html(numbers, '<b>{}</b>')}</tbody></table>"
        )

    def _html(self, numbers: dict[str, int], style: str) -> str:
        lesson = str(numbers.get(self.lesson, self.lesson))
        result = self.result if isinstance(self.result, str) else f"{self.result:.2%}"
        cells = [lesson, self.method, self.data, result, f"{self.seconds:.1f}"]
        row = "".join(f"<td><bdi>{style.format(escape(cell))}</bdi></td>" for cell in cells)
        return f"<tr>{row}</tr>"
