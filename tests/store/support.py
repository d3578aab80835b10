"""Shorthand for the store's tests."""

import os
import traceback

from tests.support import need_posix

START = "format: 1\n# The Danube\ntreasury: 10\nmonth: September\n"


def game_with(treasury):
    return START.replace("10", str(treasury))


def commit(game, text=None, kind="ruling", step=False, **options):
    with game.locked() as transaction:
        entry = {"kind": kind, "command": "nap trade", "summary": "Spain trades"}
        entry |= {"step": True} if step else {}
        return transaction.commit(entry, text, **options)


def undo(game, **options):
    with game.locked() as transaction:
        return transaction.undo(**options)


def redo(game, **options):
    with game.locked() as transaction:
        return transaction.redo(**options)


def kinds(game):
    return [entry["kind"] for entry in game.entries()]


def files(folder):
    """Windows cannot remove the lock, so there it does not count."""
    paths = (path for path in folder.iterdir() if os.name == "posix" or path.suffix != ".lock")
    return {path.name: path.read_bytes() for path in paths}


def restore(folder, contents):
    for name in files(folder):
        (folder / name).unlink()
    for name, raw in contents.items():
        (folder / name).write_bytes(raw)


def spawn(work):
    """Run `work` in a forked child, and return the child's id."""
    need_posix()
    if child := os.fork():
        return child
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def wait(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def held(game, key):
    with game.locked() as transaction:
        return transaction.held(key)
