"""Read, run and test the book. Python 3.11 or newer is all that it needs.

  read      build the book and open it in the browser
  lab       open the lessons in JupyterLab (further arguments go to JupyterLab)
  test      check style and types, then run the tests (further arguments go to pytest)
  build     build the book into _build/html; a warning is an error
  publish   make the site, the A4 PDF and the offline zip in dist/site
  refresh   run and tidy the named notebooks, or all of them
  renumber  number the lessons in the order of _toc.yml (--check writes nothing)
  data      download every data set
  weights   train the two small networks of the digit lab again

The first command that you run installs what the book needs into .venv, beside this file.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import threading
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
PACKAGES = "Lib/site-packages" if WINDOWS else "lib/python*/site-packages"
STAMP = VENV / "installed"
SITE = ROOT / "_build" / "html"
PIP_LOG_READER = ROOT / "code" / "shabake" / "data" / "pip_log.py"
JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"  # it has no __main__
HELP = "See book/setup.ipynb for mirrors and for a computer with no internet."


def run(*args: str, cwd: Path = ROOT, quiet: bool = False, **variables: str) -> int:
    """Run `python ARGS` in .venv and return its exit status."""
    environment = {
        **os.environ,
        "PATH": os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", os.defpath)]),
        "PYTHONPATH": str(ROOT / "book" / "_ext"),
        "PYTHONUTF8": "1",
        "JUPYTER_PREFER_ENV_PATH": "1",  # .venv's kernel, even if the reader has installed another
        **variables,
    }
    output = subprocess.DEVNULL if quiet else None
    command = [str(PYTHON), *args]
    with subprocess.Popen(command, cwd=cwd, env=environment, stdout=output, stderr=output) as child:
        try:
            return child.wait()
        except KeyboardInterrupt:
            child.wait()  # Ctrl+C reached it too: let it save, report and stop
            raise


def mend_venv() -> None:
    """Undo what a Persian folder name or an interrupted install does to .venv."""
    for packages in VENV.glob(PACKAGES):
        # Python decodes this file in the locale's encoding, so keep the folder's name out of it.
        for pointer in packages.glob("*shabake*.pth"):
            pointer.write_text(os.path.relpath(ROOT / "code", packages) + "\n", encoding="ascii")
        # pip writes INSTALLER after a package's files, yet takes the folder alone as proof of them.
        for record in packages.glob("*.dist-info"):
            if not (record / "INSTALLER").exists():
                shutil.rmtree(record)


def install() -> None:
    """Make .venv and install requirements.txt, unless that is done and still current."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT) + sys.version.encode()).digest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_bytes() == wanted:
        return

    print("Installing the book's packages into .venv. The first time takes a few minutes.")
    STAMP.unlink(missing_ok=True)
    mend_venv()
    if not PYTHON.exists() or run("-m", "site", quiet=True) != 0:
        create = [sys.executable, "-X", "utf8", "-m", "venv", "--clear", "--without-pip", str(VENV)]
        if subprocess.call(create) != 0:
            sys.exit("Could not make .venv. Move the book to a folder that you can write to.")
    has_pip = run("-m", "pip", "--version", quiet=True) == 0
    if not has_pip and run("-m", "ensurepip", "--default-pip") != 0:
        sys.exit("Could not put pip in .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    try:
        install_requirements(ROOT)
    finally:
        mend_venv()
    STAMP.write_bytes(wanted)


def install_requirements(project: Path) -> None:
    """Run pip. If it fails, stop, and say whether the package index was the cause."""
    pip = ["-m", "pip", "install", "--disable-pip-version-check", "-r", "requirements.txt"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "pip.log")
        # Unlike --log, the variable reaches the second pip that fetches the build tools.
        if run(*pip, cwd=project, PIP_LOG=str(log)) == 0:
            return
        cause = runpy.run_path(str(PIP_LOG_READER))["diagnose"](log) or "Its message is above."
    again = f"Run this command again to go on.\n{HELP}"
    sys.exit(f"pip could not install the packages. {cause}\n{again}")


def fetch_mnist() -> None:
    if run("-m", "shabake.data", "mnist", "--index-only") != 0:
        print("MNIST is missing, so the lessons that load it may stop there; the others will run.")
        print(f"Try `python course.py data`. {HELP}")


class Handler(SimpleHTTPRequestHandler):
    # Python takes media types from Windows' registry, where scripts are often plain text.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".ipynb": "application/x-ipynb+json",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
        ".woff": "font/woff",
        ".woff2": "font/woff2",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuilt page shows at once
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


class Server(ThreadingHTTPServer):
    allow_reuse_address = not WINDOWS  # there it would share a port that is in use
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # the reader left the page
            super().handle_error(request, client_address)


def make_server(folder: Path, port: int) -> Server:
    """Serve a folder to this computer alone, on any free port if `port` is taken."""
    handler = partial(Handler, directory=str(folder))
    try:
        return Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError):
        return Server(("127.0.0.1", 0), handler)


def jupyter_book(*args: str) -> int:
    return run("-c", JUPYTER_BOOK, "build", ".", "--quiet", *args)


def sources_digest() -> bytes:
    """Sum up the name, size and time of every file that the site is made from."""
    files = [*ROOT.glob("*.yml"), *ROOT.glob("*.json"), STAMP]
    for folder in ("book", "code"):
        for parent, folders, names in os.walk(ROOT / folder):
            folders[:] = [name for name in folders if not name.startswith((".", "__"))]
            files += [Path(parent, name) for name in names]
    facts = [(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(files) if f.exists()]
    return hashlib.sha256(ascii(facts).encode()).digest()


def update_site() -> int:
    """Build what has changed. Sphinx takes seconds to find that nothing has, so check first."""
    wanted, stamp = sources_digest(), SITE / ".sources"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return 0
    stamp.unlink(missing_ok=True)
    status = jupyter_book()  # a warning about the reader's own edits must not keep the book shut
    if status == 0 and any(SITE.glob("_static/live/python/numpy-*")):  # else retry its download
        stamp.write_bytes(wanted)
    return status


def read(args: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="course.py read")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--no-browser", action="store_true")
    options = parser.parse_args(args)
    if status := update_site():
        return status
    with make_server(SITE, options.port) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"The book is at {address} (Ctrl+C stops it).")
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
    return 0


def lab(args: list[str]) -> int:
    fetch_mnist()
    if run("-m", "bookkit.assets") != 0:
        print("JupyterLab will use a font of this computer instead.")
    return run("-m", "jupyterlab", *args, JUPYTER_CONFIG_DIR=str(ROOT / "book" / "_lab"))


def test(args: list[str]) -> int:
    fetch_mnist()
    style = [["ruff", "check"], ["ruff", "format", "--check"], ["bookkit.lint"]]
    # Two workers of one thread each. A notebook's cells share a kernel, so files stay whole.
    checks = [*style, ["mypy"], ["pytest", *(args or ["-n", "2", "--dist", "loadfile"])]]
    failed = [" ".join(c) for c in checks if run("-m", *c, OPENBLAS_NUM_THREADS="1") != 0]
    if failed:
        print("Failed:", "; ".join(failed))
    return 1 if failed else 0


def build(args: list[str]) -> int:
    # Sphinx does not repeat a warning about a page that it has already read, hence --all.
    return jupyter_book("--all", "--warningiserror", "--keep-going", *args)


def publish(args: list[str]) -> int:
    return run("-m", "bookkit.publish", *args)


def refresh(args: list[str]) -> int:
    fetch_mnist()
    return run("-m", "bookkit.refresh", *args, cwd=Path.cwd())


def renumber(args: list[str]) -> int:
    return run("-m", "bookkit.renumber", *args)


def data(args: list[str]) -> int:
    return run("-m", "shabake.data", *args)


def weights(args: list[str]) -> int:
    return run("-m", "bookkit.digit_weights", *args)


COMMANDS = {
    each.__name__: each
    for each in (read, lab, test, build, publish, refresh, renumber, data, weights)
}


def main(argv: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The book needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(
        prog="course.py", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("command", choices=COMMANDS)
    command = parser.parse_args(argv[:1] or ["--help"]).command
    try:
        install()
        return COMMANDS[command](argv[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    sys.exit(main(sys.argv[1:]))
