"""What the standard streams are, on any system."""

import errno
import sys
from typing import IO


def is_terminal(stream: IO[str] | None) -> bool:
    if not (stream and stream.isatty()):
        return False
    if sys.platform == "win32":  # where NUL passes for a terminal too
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    is_windows_own = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_own
