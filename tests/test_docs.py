"""The manual is true: its commands run, its links hold, its generated pages are current."""

import re
import runpy
import shutil
import subprocess

import pytest

from nap_cli.cli.command_info import describe
from nap_cli.cli.command_line import Called, command_module, command_names
from tests.support import ROOT, environment, need_posix

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    """A page's console blocks, its Python, and files shown under a first line `# NAME`."""
    return re.findall(
        r"(?ms)^```(console|python|yaml|csv)\n(.*?)^```", page.read_text(encoding="utf-8")
    )


def commands(block):
    """Each command with the output that the page shows for it."""
    for shown in re.split(r"(?m)^\$ ", block)[1:]:
        whole = re.match(r"(?s)[^\n]*<<'?(\w+)'?[^\n]*\n.*?\n\1\n|(?:[^\n]*\\\n)*[^\n]*\n", shown)[
            0
        ]
        yield whole.strip(), shown[len(whole) :]


def run(nap, command):
    """In this process where no shell is needed, since that is far quicker."""
    bare = re.sub(r"""'[^']*'|"[^"]*"|\s+#.*""", "", command)
    if command.startswith("nap ") and not re.search(r"[|<>&;$\n]", bare) and "--jobs" not in bare:
        return nap(re.sub(r"\s+# [^'\"]*$", "", command).removeprefix("nap "))
    if re.search(r"\bjq\b", bare) and not shutil.which("jq"):
        pytest.skip("jq is not installed")
    need_posix()
    shell = ["bash", "-eo", "pipefail", "-c", command]
    done = subprocess.run(shell, env=environment(), input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name
)
def test_every_command_shown_runs_and_prints_what_is_shown(nap, monkeypatch, page):
    for language, block in blocks(page):
        if language == "python":
            exec(block, {})
        elif name := re.match(r"# ([\w-]+\.(?:yaml|csv))\n", block):
            (nap.folder / name[1]).write_text(block, encoding="utf-8")
        elif language == "console":
            for command, shown in commands(block):
                if exported := re.fullmatch(r"export (\w+)=(\S+)", command):
                    monkeypatch.setenv(exported[1], exported[2])
                printed = " ".join(run(nap, command).split())
                for line in filter(lambda line: line.strip(" .…"), shown.splitlines()):
                    assert " ".join(line.split()) in printed, command


@pytest.mark.parametrize("name", command_names())
def test_the_examples_in_a_commands_help_run(ulm, name):
    about = describe(Called(f"nap {name}", command_module(name).command, []))
    assert about.usage in " ".join(ulm(f"{name} --help").split())
    for example in about.examples:
        run(ulm, example)


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\(([^)#:]+)[#)]", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_generated_pages_are_current():
    pages = runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]()
    stale = [path for path, text in pages.items() if (ROOT / path).read_text("utf-8") != text]
    assert stale == [], "run python docs/generate.py"


@pytest.mark.skipif(not shutil.which("mandoc"), reason="mandoc is not installed")
def test_man_pages_are_clean():
    pages = sorted((ROOT / "man").glob("man?/*"))
    lint = subprocess.run(["mandoc", "-T", "lint", *pages], cwd=ROOT / "man", capture_output=True)
    assert (lint.stdout.decode(), lint.returncode) == ("", 0)
