"""Games that a release saved in the middle of a turn go on. Never edit the fixtures."""

import shutil

import pytest

from tests.support import ROOT

FIXTURES = ROOT / "tests/fixtures"
GAMES = sorted(path.parent for path in FIXTURES.glob("release-*/*/game.yaml"))
every_game = pytest.mark.parametrize("saved", GAMES, ids=lambda path: path.name)


@every_game
def test_it_opens_replays_and_undoes(nap, saved):
    shutil.copytree(saved, nap.folder, dirs_exist_ok=True)
    before = nap.game.read_bytes()
    nap("check")
    nap("status")
    nap("log")
    assert nap.json("replay")["differences"] == []
    nap("undo --force")
    assert nap.game.read_bytes() != before
    nap("redo")
    assert nap.game.read_bytes() == before


@every_game
def test_it_plays_on(nap, saved):
    shutil.copytree(saved, nap.folder, dirs_exist_ok=True)
    if b"\nplay:" in nap.game.read_bytes():
        for seed in range(3):
            before = nap.game.read_bytes()
            nap(f"play --auto --seed {seed}")
            assert nap.game.read_bytes() != before
    elif b"\ncombat:" in nap.game.read_bytes():
        fought = nap.json(f"corps combat {nap.get('combat.area')} --auto --seed 1")
        assert fought["outcome"]["waiting_for"] is None
        assert "\ncombat:" not in nap.game.read_text(encoding="utf-8")
    else:
        assert nap.json("roll d6")["entry"]
    assert nap.json("replay")["differences"] == []
