import os

import pytest

from nap_cli.store.gamefile import GameFile
from tests.store.support import START


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell; the order of the syncs has a test of its own."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_bytes(START.encode())
    return GameFile(path)
