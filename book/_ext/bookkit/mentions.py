"""Find the mentions of a lesson that a renumbering would leave wrong."""

import re
from collections.abc import Iterator

from bookkit.contents import Lesson
from bookkit.references import HEADING, LINK, OWN_NUMBER, paths

LINKED = "\ue000"  # stands for a number that its link keeps right
NUMBER = r"\d\d?(?![\d٫٬]|\.\d)"
GAP = r"[\s*\[«]+"
JOIN = r"\s+(?:و|تا|یا)\s+"
ORDINAL = r"(?:دو|سو|چهار|پنج|شش|هفت|هشت|نه|\w*ده|بیست)م\b"
BARE = re.compile(
    "|".join(
        [
            rf"(?<!\w)(?<!هر )درسِ?{GAP}(?:شمارهٔ )?(?:{NUMBER}|{ORDINAL})",
            rf"(?<!\w)درس\u200c?هایِ?{GAP}(?:{LINKED}(?:{JOIN}|،\s+))*{NUMBER}",
            rf"{LINKED}{JOIN}{NUMBER}",
            rf"\d+{JOIN}{LINKED}",
            r"\b(?i:lessons?)[\s#]+\d+",
        ]
    )
)
RANGE = re.compile(rf"{LINK.pattern}\s+تا\s+(?=\[)")
TABLE = re.compile(r"(?:^\|.*\n?)+", re.M)
LESSON_COLUMNS = {"درس", "درس‌ها", "پیش‌نیاز"}


def in_prose(text: str, lessons: dict[str, Lesson]) -> Iterator[str]:
    """Yield the faults of a Markdown cell."""
    yield from _dead_paths(text, lessons)
    masked = LINK.sub(lambda link: OWN_NUMBER.sub(LINKED, link["words"], count=1), text)
    masked = HEADING.sub("#", masked, count=1)
    for mention in [*BARE.findall(masked), *_bare_in_tables(masked)]:
        quoted = mention.replace(LINKED, "…")
        yield f"«{quoted}»: link each number to its lesson, or reword it if it is no lesson's"
    for first in RANGE.finditer(text):
        last = LINK.match(text, first.end())
        ends = [lessons.get(link["slug"]) for link in (first, last) if link]
        numbers = [lesson.number for lesson in ends if lesson]
        if numbers != sorted(numbers):
            yield f"the range that starts at {first['slug']} would run backwards; reword it"


def in_source(text: str, lessons: dict[str, Lesson]) -> Iterator[str]:
    """Yield the faults of a file that is not a notebook."""
    yield from _dead_paths(text, lessons)
    for mention in BARE.findall(text):
        yield f"«{mention}»: name the lesson by its subject, or by its path (folder/NN-slug)"


def in_code(text: str, lessons: dict[str, Lesson]) -> Iterator[str]:
    """Yield the faults of a code cell or an alt text, which renumbering never rewrites."""
    for mention in [*BARE.findall(text), *(path[0] for path in paths(text, lessons))]:
        yield f"«{mention}»: code and alt texts name a lesson by its subject, with no number"


def _dead_paths(text: str, lessons: dict[str, Lesson]) -> Iterator[str]:
    named = {match["slug"] for match in [*paths(text, lessons), *LINK.finditer(text)]}
    for slug in sorted(named - set(lessons)):
        yield f"refers to the lesson {slug!r}, which _toc.yml does not list"


def _bare_in_tables(masked: str) -> Iterator[str]:
    for table in TABLE.findall(masked):
        head, *rows = (re.split(r"(?<!\\)\|", line) for line in table.splitlines())
        for row in rows:
            for title, entry in zip(head, row, strict=False):
                if title.strip() in LESSON_COLUMNS and re.search(r"\d", entry):
                    yield entry.strip()
