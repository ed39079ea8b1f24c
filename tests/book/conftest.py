"""A test that takes `notebook` or `lesson` runs once for each of them."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat

from bookkit.contents import notebooks, slug
from bookkit.markup import NOT_PROSE, undress


@dataclass
class Notebook:
    path: Path

    @cached_property
    def cells(self):
        return nbformat.read(self.path, as_version=4).cells

    @property
    def code(self):
        return [cell for cell in self.cells if cell.cell_type == "code"]

    @property
    def markdown(self):
        return [undress(cell.source) for cell in self.cells if cell.cell_type == "markdown"]

    @property
    def prose(self):
        """The running text and alt texts, with a sign in place of code, math and link targets."""
        alts = [cell.metadata.mystnb.image.alt for cell in self.code if "mystnb" in cell.metadata]
        text = "\n\n".join(NOT_PROSE.sub("§", part) for part in self.markdown + alts)
        return re.sub(r"<[^>]+>|(?<=\])\([^)]+\)", "", text)

    def tagged(self, tag):
        return [cell for cell in self.code if tag in cell.metadata.get("tags", [])]


BOOK = [Notebook(path) for path in notebooks()]
GROUPS = {"notebook": BOOK, "lesson": [each for each in BOOK if slug(each.path)]}


def pytest_generate_tests(metafunc):
    for name, group in GROUPS.items():
        if name in metafunc.fixturenames:
            ids = [f"{each.path.parent.name}/{each.path.stem}" for each in group]
            metafunc.parametrize(name, group, ids=ids)
    if "book" in metafunc.fixturenames:
        metafunc.parametrize("book", [BOOK], ids=["book"])
