"""course.py: its server, its commands, and its install, tried on a tiny project with no network."""

import os
import shutil
import subprocess
import sys
import threading
from http.client import HTTPConnection

import pytest

import course

# Like hatchling's, this editable wheel names the source folder in UTF-8.
BACKEND = """
import pathlib, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name, info = "shabake-1-py3-none-any.whl", "shabake-1.dist-info/"
    with zipfile.ZipFile(pathlib.Path(folder, name), "w") as wheel:
        wheel.writestr("_shabake.pth", str(pathlib.Path("code").resolve()))
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: shabake\\nVersion: 1\\n")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr(info + "RECORD", "")
    return name
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PIP_NO_INDEX": "1"}


def start(*command):
    environment = os.environ | ASCII_LOCALE
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def test_install_in_a_persian_folder_heals_and_is_not_repeated(tmp_path):
    root = tmp_path / "درس‌های من" / "کتاب یک"
    (root / "code/shabake/data").mkdir(parents=True)
    shutil.copy(course.PIP_LOG_READER, root / "code/shabake/data")
    (root / "code/shabake/data/__main__.py").write_text("print('داده')", encoding="utf-8")
    (root / "backend.py").write_text(BACKEND)
    (root / "pyproject.toml").write_text(PYPROJECT)
    script = shutil.copy(course.ROOT / "course.py", root)
    python = root / course.PYTHON.relative_to(course.ROOT)

    (root / "requirements.txt").write_text("./absent.whl\n")
    failed = start(sys.executable, script, "data")
    assert failed.returncode == 1
    assert "pip could not install" in failed.stderr
    assert "package index" not in failed.stderr
    assert not (root / ".venv/installed").exists()

    # What pip leaves when it is killed: half a package, and a pointer that Python cannot decode.
    [packages] = (root / ".venv").glob(course.PACKAGES)
    (packages / "half-1.dist-info").mkdir()
    (packages / "_shabake.pth").write_bytes(os.fsencode(root / "code"))
    (root / "requirements.txt").write_text("-e .\n")
    healed = start(sys.executable, script, "data")
    assert healed.stdout.endswith("داده\n"), healed.stderr
    assert not (packages / "half-1.dist-info").exists()
    assert start(python, "-c", "import shabake").returncode == 0

    assert start(sys.executable, script, "data").stdout == "داده\n"

    (root / "requirements.txt").write_text("-e .\n./absent.whl\n")
    assert "pip could not install" in start(sys.executable, script, "data").stderr


@pytest.mark.parametrize(
    ("name", "media_type"),
    [("a.js", "text/javascript"), ("a.mjs", "text/javascript"), ("a.wasm", "application/wasm")],
)
def test_media_types_do_not_depend_on_the_system(tmp_path, monkeypatch, name, media_type):
    for guess in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(f"mimetypes.{guess}", lambda _: ("text/plain", None), raising=False)
    (tmp_path / name).touch()
    with course.make_server(tmp_path, 0) as server:
        threading.Thread(target=server.handle_request).start()
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", f"/{name}")
        assert connection.getresponse().getheader("Content-Type") == media_type
        connection.close()


def test_a_taken_port_gives_way_to_a_free_one_on_loopback(tmp_path):
    with (
        course.make_server(tmp_path, 0) as first,
        course.make_server(tmp_path, first.server_port) as second,
    ):
        assert second.server_port != first.server_port
        assert second.server_address[0] == "127.0.0.1"


@pytest.fixture
def command(monkeypatch):
    """Run a command with every program replaced; return its status and the programs it started."""

    def call(*argv, failing=None):
        started = []

        def run(flag, *args, **options):
            started.append(args)
            return int(args[0] == failing)

        monkeypatch.setattr(course, "install", lambda: None)
        monkeypatch.setattr(course, "run", run)
        return course.main(list(argv)), started

    return call


def test_lab_opens_without_the_data_and_says_so(command, capsys):
    status, started = command("lab", "--no-browser", failing="shabake.data")
    assert (status, started[-1]) == (0, ("jupyterlab", "--no-browser"))
    assert "MNIST is missing" in capsys.readouterr().out


@pytest.mark.parametrize("failing", [None, "ruff", "mypy", "pytest"])
def test_any_failed_check_fails_the_run_and_the_rest_still_run(command, failing):
    status, started = command("test", "-k", "som", failing=failing)
    assert status == (failing is not None)
    assert started[-1] == ("pytest", "-k", "som")


@pytest.mark.parametrize("name", ["lab", "test", "refresh"])
def test_set_up_asks_the_package_index_only(command, name):
    fetches = [args for args in command(name)[1] if args[0] == "shabake.data"]
    assert fetches == [("shabake.data", "mnist", "--index-only")]


def test_read_builds_only_when_a_source_changed_or_the_last_build_fell_short(tmp_path, monkeypatch):
    site, lesson = tmp_path / "site", tmp_path / "book" / "lesson.ipynb"
    numpy = site / "_static/live/python/numpy-2.whl"
    for file in (numpy, lesson):
        file.parent.mkdir(parents=True)
        file.touch()
    monkeypatch.setattr(course, "ROOT", tmp_path)
    monkeypatch.setattr(course, "SITE", site)

    def builds(status=0):
        calls = []
        monkeypatch.setattr(course, "jupyter_book", lambda: calls.append(status) or status)
        course.update_site()
        return bool(calls)

    assert [builds(status=1), builds(), builds()] == [True, True, False]
    lesson.write_text("edited")
    assert [builds(), builds()] == [True, False]
    lesson.unlink()
    numpy.unlink()
    assert [builds(), builds()] == [True, True]


def test_a_mistyped_command_installs_nothing(monkeypatch, capsys):
    monkeypatch.setattr(course, "install", lambda: pytest.fail("installed"))
    with pytest.raises(SystemExit):
        course.main(["raed"])
    assert "read" in capsys.readouterr().err
