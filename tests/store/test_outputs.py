"""nap replaces a file only if it wrote it and nobody has changed it since."""

import json
import stat
from pathlib import Path

import pytest

from nap_cli.store.outputs import LEDGER
from tests.support import posix_only

WRITERS = {
    "export out": "out/corps.csv",
    "map --svg out/map.svg": "out/map.svg",
    "log --html out/story.html": "out/story.html",
    "view --as france -o out/france.yaml": "out/france.yaml",
}
every_writer = pytest.mark.parametrize(("line", "name"), WRITERS.items())


@pytest.fixture
def saale(nap):
    nap("new saale-1806")
    nap("roll d6")
    Path("out").mkdir()
    return nap


def contents(folder):
    return {
        path.name: path.read_bytes() for path in Path(folder).iterdir() if path.suffix != ".lock"
    }


@every_writer
def test_a_file_of_ones_own_is_kept_unless_forced(saale, line, name):
    Path(name).write_bytes(mine := b"<html><svg>mine</svg></html>")
    assert "--force replaces it" in saale.fails(line)
    assert contents("out") == {Path(name).name: mine}
    saale(f"{line} --force")
    assert Path(name).read_bytes() != mine


@every_writer
def test_naps_own_is_replaced_until_somebody_changes_it(saale, line, name):
    saale(line)
    first = Path(name).read_bytes()
    saale("set corps.davout.name Iron title Another")
    saale(line)
    assert Path(name).read_bytes() != first
    Path(name).write_bytes(Path(name).read_bytes() + b" ")
    before = contents("out")
    assert "changed since nap wrote it" in saale.fails(line)
    assert contents("out") == before


@pytest.mark.parametrize(
    "name", ["game.yaml", "game.journal.jsonl", "other.yaml", LEDGER, ".", "no/x"]
)
def test_force_replaces_no_game_journal_or_folder(saale, name):
    saale("new ulm-1805 -g other.yaml")
    saale("roll d6 -g other.yaml")
    assert "--force" not in saale.fails(f"map --svg {name} --force")


def test_a_game_with_no_journal_is_not_replaced_by_its_own_map(nap):
    nap("new ulm-1805")
    assert "is a game" in nap.fails("map --svg game.yaml --force")


def test_an_export_leaves_nothing_of_the_one_before(nap):
    nap("new danube-1809")
    nap("export out")
    assert "fleets.csv" in contents("out")
    nap("remove fleet venice-squadron")
    nap("remove fleet trieste-squadron")
    nap("export out")
    nap("export fresh")
    assert contents("out") == contents("fresh")


def test_an_export_removes_no_sheet_that_was_changed_and_no_other_file(nap):
    nap("new danube-1809")
    nap("export out")
    nap("map --svg out/map.svg")
    Path("out/mine.csv").write_text("mine")
    Path("out/fleets.csv").write_text("changed")
    nap("new waterloo-1815 --force")
    assert "fleets.csv has been changed" in nap.fails("export out")
    written = nap.json("export out --force")["files"]
    assert set(contents("out")) == {*written, "map.svg", "mine.csv", LEDGER}


def test_a_ledger_cannot_reach_outside_its_folder(saale):
    Path("kept").write_text("mine")
    Path("out", LEDGER).write_text(json.dumps({"../kept": {"kind": "exported sheet"}}))
    saale("export out --force")
    assert Path("kept").read_text() == "mine"


def test_a_damaged_ledger_vouches_for_nothing(saale):
    saale("export out")
    Path("out", LEDGER).write_text("[")
    assert "no exported sheet that nap wrote" in saale.fails("export out")


@posix_only
def test_a_private_file_stays_private(saale):
    saale("view --as france -o france.yaml")
    Path("france.yaml").chmod(0o600)
    saale("view --as france -o france.yaml")
    assert stat.S_IMODE(Path("france.yaml").stat().st_mode) == 0o600
