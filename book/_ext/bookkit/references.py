"""Set the number in each reference to a lesson from the slug beside it.

No old number is ever read, so the result is the same whatever state the text was in.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bookkit.contents import LESSON_NAME, Lesson

HEADING = re.compile(r"^# درس(?: \d+)?:", re.M)
LINK = re.compile(
    rf"\[(?P<words>[^][]*)\]\((?:[\w.-]+/)*{LESSON_NAME.pattern}\.ipynb(?P<anchor>#[^)]*)?\)"
)
# A link's words may hold other numbers, such as an equation's.
OWN_NUMBER = re.compile(r"(?<=درس )\d+|(?<=درسِ )\d+|^\d+(?=$|\. )")
PATH = re.compile(
    rf"(?<![\w-])(?:(?P<folder>[\w-]+)/)?{LESSON_NAME.pattern}(?!\w)(?P<suffix>\.ipynb)?"
)


def persian(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹"))


def set_heading(text: str, lesson: Lesson) -> str:
    return HEADING.sub(f"# درس {persian(lesson.number)}:", text, count=1)


def set_links(text: str, page: Path, lessons: dict[str, Lesson]) -> str:
    """Correct the target and the words of each Markdown link from `page` to a lesson."""

    def correct(link: re.Match[str]) -> str:
        if not (lesson := lessons.get(link["slug"])):
            return link[0]
        words = OWN_NUMBER.sub(persian(lesson.number), link["words"], count=1)
        target = Path(os.path.relpath(lesson.path.with_stem(lesson.name), page.parent))
        return f"[{words}]({target.as_posix()}{link['anchor'] or ''})"

    return LINK.sub(correct, text)


def paths(text: str, lessons: dict[str, Lesson]) -> Iterator[re.Match[str]]:
    """Yield each folder/NN-slug and NN-slug.ipynb. A bare "30-neuron" is English, not a path."""
    folders = {lesson.path.parent.name for lesson in lessons.values()}
    for path in PATH.finditer(text):
        if path["folder"] in folders or (path["suffix"] and not path["folder"]):
            yield path


def set_paths(text: str, lessons: dict[str, Lesson]) -> str:
    for path in reversed(list(paths(text, lessons))):
        if lesson := lessons.get(path["slug"]):
            folder = f"{lesson.path.parent.name}/" if path["folder"] else ""
            correct = f"{folder}{lesson.name}{path['suffix'] or ''}"
            text = text[: path.start()] + correct + text[path.end() :]
    return text
