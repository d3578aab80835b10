"""Files saved by every release must open, whole, in this one. Never edit the fixtures."""

import json
import shutil

import pytest

from nap_cli.documents.read.parser import parse
from tests.support import EXAMPLES, ROOT

FIXTURES = ROOT / "tests/fixtures"
GAMES = sorted(path.parent for path in FIXTURES.glob("format-*/*/game.yaml"))


def test_every_example_has_been_frozen():
    assert {file.stem for file in EXAMPLES.glob("*.yaml")} <= {game.name for game in GAMES}


@pytest.mark.parametrize("frozen", GAMES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_saved_game_opens_with_its_whole_journal(nap, frozen):
    shutil.copytree(frozen, nap.folder, dirs_exist_ok=True)
    saved = nap.game.read_bytes()
    entries = [json.loads(line) for line in nap.journal.read_bytes().splitlines()]
    nap("check")
    assert nap.json("replay")["differences"] == []
    assert nap.json("status")["title"] == parse(saved.decode(), "game.yaml").data["title"]
    assert [entry["summary"] for entry in nap.json("log")] == [e["summary"] for e in entries[1:]]
    assert f"#{entries[-1]['n']}" in nap("log --markdown")
    for entry in entries[1:]:
        nap(f"log {entry['n']} --why")

    undone = 0
    while nap.run("undo --force").status == 0:
        undone += 1
    assert undone and nap.json("log")[0]["undone"]
    nap("check")
    for _ in range(undone):
        nap("redo")
    assert nap.game.read_bytes() == saved


@pytest.mark.parametrize("kind", ["land", "naval"])
def test_a_battle_saved_part_way_is_fought_to_its_end(nap, kind):
    shutil.copytree(FIXTURES / f"format-1/{kind}-battle", nap.folder, dirs_exist_ok=True)
    place = {"land": "swabia", "naval": "mid-atlantic"}[kind]
    assert nap.json(f"{kind} battle {place} --auto --seed 1")["outcome"]["finished"]


def test_saved_house_rules_open(nap):
    for file in FIXTURES.glob("format-*/house-rules.yaml"):
        assert nap(["check", "--house-rules", str(file)]) == "No errors in the house rules.\n"


def test_a_newer_journal_is_refused_and_left_alone(ulm):
    ulm("production spain")
    ulm.journal.write_bytes(ulm.journal.read_bytes().replace(b'"format":1', b'"format":2', 1))
    assert "Upgrade nap" in ulm.fails("production france")
