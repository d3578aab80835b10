"""A saved game keeps its ACL and its extended attributes."""

import os
import struct
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads attributes as Linux does")
ACL = "system.posix_acl_access"
# The owner and user 1234 may write; the group and others may do nothing.
ENTRIES = [(0x01, 6, -1), (0x02, 6, 1234), (0x04, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
SHARED = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ENTRIES)


def given(path, name, value):
    try:
        os.setxattr(path, name, value)
    except OSError:
        pytest.skip("this file system has no such attributes")


def test_the_game_keeps_its_acl_and_its_journal_is_no_more_open(ulm):
    given(ulm.game, ACL, SHARED)
    given(ulm.game, "user.club", b"tuesday")
    ulm("set weather mud")
    assert os.getxattr(ulm.game, "user.club") == b"tuesday"
    assert os.getxattr(ulm.game, ACL) == os.getxattr(ulm.journal, ACL) == SHARED


def test_a_private_game_does_not_take_the_acl_of_its_folder(ulm):
    given(ulm.folder, "system.posix_acl_default", SHARED)
    ulm("set weather mud")
    assert ACL not in os.listxattr(ulm.game)


def test_a_group_that_cannot_be_kept_passes_its_access_to_no_other(ulm, monkeypatch):
    if os.geteuid():
        pytest.skip("only root can give a file to any group")
    os.chown(ulm.game, -1, 4321)
    ulm.game.chmod(0o664)
    monkeypatch.setattr(os, "fchown", lambda *_: None)
    ulm("set weather mud")
    assert ulm.game.stat().st_mode & 0o777 == 0o644
