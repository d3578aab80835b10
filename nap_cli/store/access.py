"""Gives a new file the owner, mode, ACL and extended attributes of the one that it replaces."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_ACL = "system.posix_acl_access"
_COPYFILE_ACL_AND_XATTR = 0b101


def copy_access(like: Path, descriptor: int, mode: int) -> None:
    """On Windows the new file has what its folder gives it."""
    if sys.platform != "win32":
        old = like.stat()
        # Only root may give a file away, but a member of its group may keep the group.
        for owner in (old.st_uid, -1):
            with suppress(OSError):
                os.fchown(descriptor, owner, old.st_gid)
                break
        is_whole = _copy_attributes(like, descriptor)
        if not is_whole or os.fstat(descriptor).st_gid != old.st_gid:
            mode &= ~0o070 | (mode & 0o007) << 3  # another group gets no more than anyone has
        with suppress(OSError):  # A memory stick has no modes.
            os.fchmod(descriptor, mode)


def _copy_attributes(like: Path, descriptor: int) -> bool:
    """False if it has an ACL that could not be copied, whose mask the group must not inherit."""
    is_whole = True
    if sys.platform == "darwin":
        import ctypes

        with suppress(OSError), like.open("rb") as old:
            ctypes.CDLL(None).fcopyfile(old.fileno(), descriptor, None, _COPYFILE_ACL_AND_XATTR)
    elif sys.platform == "linux":
        names = []
        with suppress(OSError):
            names = os.listxattr(like)
            os.removexattr(descriptor, _ACL)  # any that the folder gave it
        for name in names:
            try:
                os.setxattr(descriptor, name, os.getxattr(like, name))
            except OSError:
                is_whole = is_whole and name != _ACL
    return is_whole
