"""The running table as it is stored: a row in each lesson's output, and the record of them all."""

import json
from collections.abc import Iterator
from typing import Any

from shabake.scoreboard import Scoreboard


def outputs(notebook: Any) -> Iterator[Any]:
    """Yield the outputs that show the table."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "scoreboard" in output.get("metadata", {}):
                yield output


def gather(lessons: dict[str, Any]) -> dict[str, Any]:
    """Return the record, given each lesson's notebook by slug, in order."""
    rows = [out["metadata"]["scoreboard"] for each in lessons.values() for out in outputs(each)]
    return {"lessons": list(lessons), "rows": rows}


def encode(record: dict[str, Any]) -> bytes:
    return json.dumps(record, ensure_ascii=False, indent=1, sort_keys=True).encode() + b"\n"


def redraw(notebook: Any, record: dict[str, Any]) -> None:
    """Make the notebook's tables what running it would show, with its results as they are."""
    for output in outputs(notebook):
        output["data"]["text/html"] = Scoreboard(**output["metadata"]["scoreboard"]).table(record)
