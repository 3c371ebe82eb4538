"""Make the standard streams behave alike on every system. Every command imports this."""

import errno
import io
import sys

_SHOWS_COLOUR = 0x0004


def prepare_streams() -> None:
    """Source is Unicode whatever the locale says, and a line ends as it does from the daemon."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
            if stream.isatty():
                _enable_colour(stream)


def _enable_colour(stream: io.TextIOWrapper) -> None:
    """The older Windows console shows escape codes as text until it is told otherwise."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        try:
            console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        except OSError:
            return
        if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            ctypes.windll.kernel32.SetConsoleMode(console, mode.value | _SHOWS_COLOUR)


def is_closed_pipe(error: Exception) -> bool:
    """On Windows, a write to a pipe that has no reader fails as an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)
