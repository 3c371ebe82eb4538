"""File flags and permissions, which Windows lacks in part."""

import os
from io import FileIO

_FLAGS = os.O_RDONLY | sum(
    getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY")
)


def open_plain_file(path: str) -> FileIO:
    """For reading. A symbolic link is not followed, and a FIFO does not block."""
    return FileIO(os.open(path, _FLAGS))
