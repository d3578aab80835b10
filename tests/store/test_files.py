"""Locks, links, modes and new games."""

import os
import signal
import stat

import pytest

from nap_cli.documents.read.text import MAX_BYTES
from nap_cli.errors import FileError
from nap_cli.store import lock
from nap_cli.store.gamefile import GameFile, create
from tests.store.support import START, commit, files, game_with, held, kinds, spawn, undo, wait
from tests.support import posix_only

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def test_twenty_writers_at_once_each_take_effect_once(game):
    gate, opener = os.pipe()

    def write():
        os.read(gate, 1)
        with game.locked() as transaction:
            transaction.commit({"kind": "set"}, f"{transaction.saved.text}# {os.getpid()}\n")

    children = [spawn(write) for _ in range(20)]
    os.write(opener, b"." * 20)
    assert [wait(child) for child in children] == [0] * 20
    os.close(gate)
    os.close(opener)
    added = game.read().text.removeprefix(START).splitlines()
    assert sorted(added) == sorted(f"# {child}" for child in children)
    assert [entry["n"] for entry in game.entries()] == list(range(21))
    assert set(files(game.path.parent)) == {"game.yaml", "game.journal.jsonl"}


def test_a_dead_holder_blocks_nobody(game, monkeypatch):
    def hold():
        with game.locked():
            os.kill(os.getpid(), signal.SIGKILL)

    assert wait(spawn(hold)) == -signal.SIGKILL
    assert ".game.yaml.lock" in files(game.path.parent)
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0)
    assert commit(game, game_with(11)) == 1


def test_a_live_holder_refuses_writers_but_not_readers(game, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0.01)
    with game.locked():
        assert game.read().text == START
        with pytest.raises(FileError, match="Another nap command"):
            commit(game, game_with(11))


@pytest.mark.parametrize("text", [game_with(12), None])
def test_an_editors_save_is_not_overwritten(game, text):
    commit(game, game_with(11))
    journal = game.journal_path.read_bytes()
    with game.locked() as transaction:
        game.path.write_bytes(b"mine: 1\n")
        with pytest.raises(FileError, match="Another program saved"):
            transaction.commit({"kind": "set"}, text)
    assert files(game.path.parent) == {"game.yaml": b"mine: 1\n", "game.journal.jsonl": journal}


def test_reading_or_leaving_without_a_commit_writes_nothing(game):
    assert (held(game, "key"), kinds(game), list(game.history())) == (None, [], [])
    assert not game.edited_by_hand()
    with pytest.raises(KeyError), game.locked():
        raise KeyError
    assert files(game.path.parent) == {"game.yaml": START.encode()}


@posix_only
def test_a_linked_game_is_written_through_and_journalled_beside_its_target(game, tmp_path):
    link = tmp_path / "table" / "current.yaml"
    link.parent.mkdir()
    link.symlink_to("../game.yaml")
    commit(GameFile(link), game_with(11))
    assert link.is_symlink()
    assert list(link.parent.iterdir()) == [link]
    assert (game.read().text, kinds(game)) == (game_with(11), ["snapshot", "ruling"])


@pytest.mark.parametrize(("mode", "journals"), [(0o600, 0o600), (0o664, 0o664), (0o755, 0o644)])
@posix_only
def test_modes_and_owners_survive(game, mode, journals):
    owner = (1234, 5678) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(game.path, *owner)
    game.path.chmod(mode)
    commit(game, game_with(11))
    for path, expected in ((game.path, mode), (game.journal_path, journals)):
        status = path.stat()
        assert (stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid) == (expected, *owner)


@posix_only
def test_a_pipe_is_never_replaced_by_a_game(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with pytest.raises(FileError, match="not an ordinary file"):
        commit(GameFile(pipe), START)
    with pytest.raises(FileError, match="not an ordinary file"):
        create(pipe, START, overwrite=True)
    assert list(tmp_path.iterdir()) == [pipe]


def test_a_game_that_could_not_be_read_back_is_not_written(game):
    before = files(game.path.parent)
    for text, cause in (("name: \0", "binary"), ("#" * (MAX_BYTES + 1), "limit")):
        with pytest.raises(FileError, match=cause):
            commit(game, text)
    assert files(game.path.parent) == before


def test_a_read_only_game_is_not_replaced(game, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode stops root.
    with pytest.raises(FileError, match="read-only"):
        commit(game, game_with(11))
    assert files(game.path.parent) == {"game.yaml": START.encode()}


@pytest.mark.parametrize("name", ["game.journal.jsonl", ".game.yaml.1.tmp", ".game.yaml.lock"])
@pytest.mark.parametrize("target_exists", [True, False])
@posix_only
def test_sidecars_are_never_written_through_links(game, tmp_path_factory, name, target_exists):
    elsewhere = GameFile(tmp_path_factory.mktemp("elsewhere") / "game.yaml")
    if target_exists:
        create(elsewhere.path, START)
        commit(elsewhere)
    before = files(elsewhere.path.parent)
    (game.path.parent / name).symlink_to(elsewhere.journal_path)
    if name.endswith("lock"):
        with pytest.raises(FileError, match="symbolic link"):
            commit(game, game_with(11))
    else:
        assert commit(game, game_with(11)) == 1
    assert files(elsewhere.path.parent) == before


@pytest.mark.parametrize("names", [("ulm.yaml", "ulm.json"), ("ulm.json", "ulm.yaml")])
def test_two_games_with_one_stem_keep_their_own_journals(tmp_path, names):
    first, second = (GameFile(tmp_path / name) for name in names)
    for game in (first, second):
        create(game.path, game.path.name)
        commit(game, "changed")
    assert first.journal_path.name == "ulm.journal.jsonl"
    assert second.journal_path.name == f"{names[1]}.journal.jsonl"
    assert (undo(first).after, undo(second).after) == names


def test_a_game_copied_with_its_journal_keeps_its_history(game):
    commit(game, game_with(11))
    copy = GameFile(game.path.with_name("copy.yaml"))
    copy.path.write_bytes(game.path.read_bytes())
    copy.path.with_name("copy.journal.jsonl").write_bytes(game.journal_path.read_bytes())
    assert undo(copy).after == START


def test_create_refuses_to_overwrite_unasked(game):
    with pytest.raises(FileError, match="already exists"):
        create(game.path, "new: 1\n")
    assert files(game.path.parent) == {"game.yaml": START.encode()}


def test_create_keeps_each_old_game_playable(game):
    for treasury in (11, 12):
        commit(game, game_with(treasury))
        assert len(create(game.path, START, overwrite=True)) == 2
    assert (game.read().text, kinds(game)) == (START, [])
    for name, treasury in (("game.old-1.yaml", 11), ("game.old-2.yaml", 12)):
        reversal = undo(GameFile(game.path.with_name(name)))
        assert (reversal.before, reversal.after) == (game_with(treasury), START)


def test_create_moves_a_deleted_games_journal_aside(game):
    commit(game, game_with(11))
    game.path.unlink()
    notes = create(game.path, START)
    assert notes == ["The old game.journal.jsonl is kept as game.old-1.journal.jsonl."]
    assert commit(game) == 1


def test_wrong_paths_are_file_errors(tmp_path):
    with pytest.raises(FileError, match="no folder"):
        create(tmp_path / "absent" / "game.yaml", START)
    with pytest.raises(FileError, match="is a folder"):
        create(tmp_path, START, overwrite=True)
    with pytest.raises(FileError, match=r"absent\.yaml"):
        commit(GameFile(tmp_path / "absent.yaml"))
    assert files(tmp_path) == {}
