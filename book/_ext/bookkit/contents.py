"""The book's notebooks and the lessons' numbers, as _toc.yml orders them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).parents[3]
LESSON_NAME = re.compile(r"[0-9]+-(?P<slug>[a-z][a-z0-9-]*)")


class BookError(Exception):
    """Faults that the author has to mend, one to a line."""


@dataclass(frozen=True)
class Lesson:
    """A notebook named NN-slug. The slug is who it is; NN only repeats its place in the order."""

    slug: str
    number: int
    path: Path

    @property
    def name(self) -> str:
        """The file's stem as it ought to be."""
        return f"{self.number:02}-{self.slug}"


def slug(path: Path) -> str | None:
    """Return a lesson's slug, or None for any other page."""
    match = LESSON_NAME.fullmatch(path.stem)
    return match["slug"] if match else None


def notebooks(root: Path = ROOT) -> list[Path]:
    """Return every notebook that _toc.yml lists, in its order."""
    try:
        entries = list(_entries(yaml.safe_load((root / "_toc.yml").read_bytes())))
    except yaml.YAMLError as error:
        raise BookError(f"_toc.yml is not valid YAML: {error}") from None
    names = [entry.removesuffix(".ipynb").removesuffix(".md") for entry in entries]
    paths = [root / f"{name}.ipynb" for name in names]
    return [_on_disk(path) for path in paths if not path.with_suffix(".md").is_file()]


def lessons(root: Path = ROOT) -> dict[str, Lesson]:
    """Return the lessons by slug, in order."""
    named = [(name, path) for path in notebooks(root) if (name := slug(path))]
    return {name: Lesson(name, number, path) for number, (name, path) in enumerate(named, 1)}


def faults(root: Path = ROOT) -> Iterator[tuple[Path, str]]:
    """Yield each way in which _toc.yml and the notebooks on disk disagree."""
    listed = notebooks(root)
    for index, path in enumerate(listed):
        if not path.is_file():
            yield path, "is in _toc.yml, but there is no such notebook"
        elif path in listed[:index]:
            yield path, "is in _toc.yml twice"
        elif slug(path) and slug(path) in map(slug, listed[:index]):
            yield path, "has the slug of an earlier lesson; give the new one another"
        elif path.name[0].isdigit() and not slug(path):
            yield path, "needs a name like 00-some-words, in small Latin letters"
    for path in sorted([*root.glob("book/*.ipynb"), *root.glob("book/[a-z]*/*.ipynb")]):
        if path not in listed:
            yield path, "is not in _toc.yml; list it, or move it out of book/"


def _entries(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from (str(node[key]) for key in ("root", "file") if key in node)
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _entries(child)


def _on_disk(path: Path) -> Path:
    """Find a lesson under another number too, as a merge or an interrupted run leaves it."""
    if path.is_file() or not slug(path):
        return path
    siblings = sorted(path.parent.glob("*.ipynb"))
    return next((each for each in siblings if slug(each) == slug(path)), path)
