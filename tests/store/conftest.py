import pytest

from nap_cli.store.gamefile import GameFile
from tests.store.support import START


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.yaml"
    path.write_bytes(START.encode())
    return GameFile(path)
