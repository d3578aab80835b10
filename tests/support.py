"""Ways to use nap as a player or a script would."""

import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from nap_cli.cli.main import run
from nap_cli.session.batch import Batch
from nap_cli.session.session import Session

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
SCENARIOS = ROOT / "tests" / "games" / "scenarios"
NAP = [sys.executable, "-m", "nap_cli"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")


def need_posix():
    """Skips a test that forks, or that needs a terminal, bash or a symbolic link."""
    if sys.platform == "win32":
        pytest.skip("needs a POSIX system")


def ruling(do, facts=None, dice=None, **request):
    """The report of one request with no game. Errors are raised."""
    return Batch(Session(), write=False).answer({"do": do, "facts": facts, "dice": dice, **request})


def outcome(do, facts=None, dice=None, **request):
    return ruling(do, facts, dice, **request)["outcome"]


def odds(do, facts=None, by=None, **request):
    """{value of the field: its chance}"""
    rows = ruling(do, facts, odds=True, by=by, **request)["odds"]
    return {row["outcome"]: Fraction(row["p"]) for row in rows}


def modifiers(report):
    return {step["label"]: step["value"] for step in report["steps"] if step["kind"] == "modifier"}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def _stream(data=b""):
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="", write_through=True)


class Nap:
    def __init__(self, folder):
        self.folder = folder
        self.game = folder / "game.yaml"
        self.journal = folder / "game.journal.jsonl"

    def run(self, line, stdin=""):
        arguments = shlex.split(line) if isinstance(line, str) else list(line)
        out, err = _stream(), _stream()
        typed = _stream(stdin if isinstance(stdin, bytes) else stdin.encode())
        with redirect_stdout(out), redirect_stderr(err), mock.patch.object(sys, "stdin", typed):
            status = run(arguments)
        return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def __call__(self, line, stdin=""):
        """The output of a command that must succeed."""
        ran = self.run(line, stdin)
        assert ran.status == 0, ran.err
        return ran.out

    def start(self, name):
        """Begins from the tests' own copy of a scenario, whose set-up never changes."""
        self.write((SCENARIOS / f"{name}.yaml").read_text(encoding="utf-8"))

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def get(self, path):
        return self.json(f"get {shlex.quote(path)}")

    def fails(self, line, status=1):
        """The message of a command that must fail and leave every file as it was."""
        before = self._files()
        ran = self.run(line)
        assert ran.status == status, ran.out + ran.err
        assert self._files() == before
        return ran.err

    def write(self, text):
        self.game.write_bytes(text.encode())

    def edit(self, old, new):
        """A hand edit."""
        text = self.game.read_text(encoding="utf-8")
        assert old in text
        self.write(text.replace(old, new, 1))

    def _files(self):
        files = (path for path in self.folder.iterdir() if path.suffix != ".lock")
        return {path.name: path.read_bytes() for path in files if path.is_file()}


def environment():
    """For a child process, with this Python's `nap` on the path."""
    return os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def run_script(name, folder):
    """Runs a shell script of `examples/` in an empty folder, and gives what it printed."""
    need_posix()
    done = subprocess.run(
        ["bash", EXAMPLES / name],
        cwd=folder,
        env=environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=240,
    )
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr
    return done.stdout
