"""However a write is cut short, the game and its journal are both before it or both after."""

import errno
import itertools
import os
import random
import signal
import sys
import time
from functools import partial

import pytest

from nap_cli.errors import FileError
from nap_cli.store.gamefile import create
from tests.store.support import commit, files, game_with, kinds, redo, restore, spawn, undo, wait
from tests.support import posix_only

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

STEPS = ("open", "write", "fsync", "fchmod", "replace", "rename", "unlink", "ftruncate")


def first_command(game):
    return lambda: commit(game, game_with(11))


def later_command(game):
    commit(game, game_with(11))
    return lambda: commit(game, game_with(12))


def roll(game):
    commit(game, game_with(11))
    return lambda: commit(game, kind="roll")


def after_hand_edit(game):
    commit(game, game_with(11))
    game.path.write_bytes(game_with(50).encode())
    return lambda: commit(game, game_with(51))


def forced_undo(game):
    after_hand_edit(game)
    return lambda: undo(game, force=True)


def redoing(game):
    commit(game, game_with(11), key="trade", chance={"dice": [3]})
    undo(game)
    return lambda: redo(game)


def next_step(game, treasury=13):
    commit(game, game_with(11))
    commit(game, game_with(12), step=True)
    return lambda: commit(game, game_with(treasury), replaces_step=True)


def step_back(game):
    return next_step(game, 11)


def step_in_place(game):
    return next_step(game, 12)


def over_foreign_journal(game):
    game.journal_path.write_text("shopping list\n")
    return first_command(game)


COMMANDS = [first_command, later_command, roll, after_hand_edit, forced_undo, redoing]
COMMANDS += [next_step, step_back, step_in_place]


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    moment = time.gmtime(0)
    monkeypatch.setattr(time, "gmtime", lambda: moment)


def at_each_step(patch, act):
    """Call `act(name)` before and after each system call that can change a file."""

    def wrapped(name, call, *arguments, **options):
        act(name)
        if name == "write":  # As a disk may: only a part at a time.
            arguments = (arguments[0], arguments[1][:150])
        result = call(*arguments, **options)
        if name != "open" or os.name == "posix":  # Windows could not remove the file left open
            act(f"after {name}")
        return result

    for name in filter(partial(hasattr, os), STEPS):
        patch.setattr(os, name, partial(wrapped, name, getattr(os, name)))


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def killed_at_step(step, command):
    counter = itertools.count()

    def act(name):
        if not name.startswith("after") and next(counter) == step:
            die()

    def work():
        at_each_step(pytest.MonkeyPatch(), act)
        command()

    status = wait(spawn(work))
    assert status in (0, -signal.SIGKILL)
    return status != 0


def tidy(game):
    with game.locked():
        pass


def both_ends(game, command):
    folder = game.path.parent
    before = files(folder)
    command()
    return before, files(folder)


def recover(game, before, after):
    """Check the state that a crash left. Returns whether the command took effect."""
    seen = list(game.entries())
    tidy(game)
    state = files(game.path.parent)
    assert state in (before, after)
    assert list(game.entries()) == seen, "a reader sees what tidying will leave"
    commit(game, game_with(99))
    undo(game)
    assert game.path.read_bytes() == state["game.yaml"]
    return state == after


@pytest.mark.parametrize("prepare", COMMANDS)
def test_a_kill_at_each_step(game, prepare):
    command = prepare(game)
    before, after = both_ends(game, command)
    took_effect = []
    for step in itertools.count():
        restore(game.path.parent, before)
        if not killed_at_step(step, command):
            break
        took_effect.append(recover(game, before, after))
    assert took_effect == sorted(took_effect)
    assert set(took_effect) == {False, True}


def test_a_kill_at_random_moments(game):
    command = after_hand_edit(game)
    before, after = both_ends(game, command)

    def run(last_call):
        calls = itertools.count()
        with pytest.MonkeyPatch.context() as patch:
            at_each_step(patch, lambda _: None)
            sys.setprofile(lambda *_: next(calls) == last_call and die())
            try:
                command()
            finally:
                sys.setprofile(None)
        return next(calls)

    restore(game.path.parent, before)
    outcomes = set()
    for moment in random.Random(1805).sample(
        range(run(None)), int(os.environ.get("NAP_KILLS", "120"))
    ):
        restore(game.path.parent, before)
        assert wait(spawn(partial(run, moment))) in (0, -signal.SIGKILL)
        tidy(game)
        state = files(game.path.parent)
        assert state in (before, after), moment
        outcomes.add(state == after)
    assert outcomes == {False, True}


def crash_before_rename(command):
    def work():
        os.replace = lambda *_: die()
        command()

    assert wait(spawn(work)) == -signal.SIGKILL


@pytest.mark.parametrize("prepare", [after_hand_edit, next_step])
def test_a_kill_at_each_step_of_tidying(game, prepare):
    command = prepare(game)
    before = files(game.path.parent)
    crash_before_rename(command)
    crashed = files(game.path.parent)
    for step in itertools.count():
        restore(game.path.parent, crashed)
        if not killed_at_step(step, partial(tidy, game)):
            break
        recover(game, before, before)
    assert step > 4


def test_a_hand_edit_after_a_crash_stands_and_the_unfinished_command_does_not(game):
    crash_before_rename(later_command(game))
    game.path.write_bytes(game_with(70).encode())
    commit(game, kind="roll")
    assert kinds(game) == ["snapshot", "ruling", "edit", "roll"]
    assert game.read().text == game_with(70)


def test_a_step_that_was_never_replaced_stands_under_a_hand_edit(game):
    crash_before_rename(next_step(game))
    game.path.write_bytes(game_with(70).encode())
    undo(game, force=True)
    assert kinds(game) == ["snapshot", "ruling", "ruling", "edit", "undo"]
    assert (game.read().text, game.altered()) == (game_with(12), [])


def test_what_a_crash_left_of_a_step_costs_a_later_journal_nothing(game):
    """As when the game is pulled from someone who has played on."""
    command, folder = next_step(game), game.path.parent
    before = files(folder)
    commit(game, game_with(20))
    later = files(folder)
    restore(folder, before)
    crash_before_rename(command)
    restore(folder, files(folder) | later)
    tidy(game)
    assert files(folder) == later


def test_putting_the_old_file_back_by_hand_is_no_crash(game):
    later_command(game)()
    game.path.write_bytes(game_with(11).encode())
    commit(game, kind="roll")
    assert kinds(game) == ["snapshot", "ruling", "ruling", "edit", "roll"]


def test_a_draft_for_an_entry_never_appended_does_not_condemn_the_last_one(game):
    commit(game, game_with(11))
    (game.path.parent / ".game.yaml.3.tmp").write_text(game_with(11))
    tidy(game)
    assert kinds(game) == ["snapshot", "ruling"]
    assert set(files(game.path.parent)) == {"game.yaml", "game.journal.jsonl"}


@pytest.mark.parametrize("prepare", [*COMMANDS, over_foreign_journal])
@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS, KeyboardInterrupt])
def test_a_fault_at_each_step_rolls_back_at_once(game, prepare, fault):
    command = prepare(game)
    before, after = both_ends(game, command)
    interrupt = fault is KeyboardInterrupt
    failures = 0

    def fail(counter, step, name):
        if (interrupt or not name.startswith("after")) and next(counter) == step:
            raise fault if interrupt else OSError(fault, os.strerror(fault))

    for step in itertools.count():
        restore(game.path.parent, before)
        counter, error = itertools.count(), None
        with pytest.MonkeyPatch.context() as patch:
            at_each_step(patch, partial(fail, counter, step))
            try:
                command()
            except (FileError, KeyboardInterrupt) as raised:
                error = raised
        state = files(game.path.parent)
        state.pop(".game.yaml.lock", None)
        if state.pop(".game.yaml.step.tmp", None):  # its removal is the last thing done
            assert state == after
        if error is None:
            assert state == after
        elif interrupt:
            assert state in (before, after)
        else:
            assert state == before
            assert os.strerror(fault).lower() in str(error)
        failures += error is not None
        if next(counter) <= step:
            break
    assert failures > 3


def test_a_read_only_folder_can_be_read_and_refuses_a_write(game, monkeypatch):
    commit(game, game_with(11))
    real_open = os.open

    def read_only(path, flags, *mode):
        if flags & (os.O_CREAT | os.O_WRONLY | os.O_RDWR):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, flags, *mode)

    monkeypatch.setattr(os, "open", read_only)
    assert (game.read().text, kinds(game)) == (game_with(11), ["snapshot", "ruling"])
    with pytest.raises(FileError, match=r"Cannot lock .*game\.yaml.*permission denied"):
        commit(game, game_with(12))


@posix_only
def test_the_draft_and_the_entry_are_synced_before_the_rename(game, monkeypatch):
    command = later_command(game)
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    at_each_step(monkeypatch, lambda name: name == "replace" and synced.append(name))
    command()
    draft, folder, journal = (
        path.stat().st_ino for path in (game.path, game.path.parent, game.journal_path)
    )
    assert synced == [draft, folder, journal, "replace", folder]


def test_a_kill_while_starting_afresh_loses_nothing(game):
    commit(game, game_with(11))
    before = files(game.path.parent)
    for step in itertools.count():
        restore(game.path.parent, before)
        if not killed_at_step(step, partial(create, game.path, "new: 1\n", overwrite=True)):
            break
        state = files(game.path.parent)
        assert set(before.values()) <= set(state.values())
        assert state.get("game.yaml") in (None, before["game.yaml"], b"new: 1\n")
