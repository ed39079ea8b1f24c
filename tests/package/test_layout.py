"""The package stays small enough to read, and its imports run one way."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import shabake

PACKAGE = Path(shabake.__file__).parent


def import_order(package):
    """Sort the modules by their imports, wherever in a file those stand, or raise CycleError."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in package.rglob("*.py")
    }
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    needs = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                needs[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{name} has a relative import"
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                needs[name] |= {each if each in paths else node.module for each in inner}
        # Importing a module runs its folder's __init__ too, unless the importer is inside it.
        folders = {each.rpartition(".")[0] for each in needs[name]}
        needs[name] |= {each for each in folders if not f"{name}.".startswith(f"{each}.")}
    return [name for name in TopologicalSorter(needs).static_order() if name in paths]


def test_imports_have_no_circle():
    order = import_order(PACKAGE)
    assert order.index("shabake.training") < order.index("shabake.network")


def test_a_circle_is_found_even_if_it_is_for_types_alone(tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p" / "a.py").write_text("from p import b")
    (tmp_path / "p" / "b.py").write_text("if TYPE_CHECKING:\n    from p.a import A")
    with pytest.raises(CycleError):
        import_order(tmp_path / "p")


def test_the_top_level_has_at_most_a_dozen_files():
    assert len([path for path in PACKAGE.iterdir() if path.is_file()]) <= 12
