"""Write a file so that a reader, or a crash, finds all of the old content or all of the new."""

import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from symscout.system import busy_files

if sys.platform == "win32":
    from symscout.system.windows.access_lists import copy_access_list

_SCRATCH_SUFFIX = ".symscout-tmp"


def scratch_beside(path: Path) -> Path:
    """A temporary name in the same folder, since a rename is atomic only within one file system."""
    return path.with_name(f".{secrets.token_hex(6)}{_SCRATCH_SUFFIX}")


def is_scratch(path: str) -> bool:
    return path.endswith(_SCRATCH_SUFFIX)


def stage(scratch: Path, data: bytes, like: Path) -> None:
    """Write a new file through to the disk, with the mode and owner of `like` if that exists."""
    status = like.stat() if like.exists() else None
    mode = 0o600 if status else 0o666
    with open(scratch, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if sys.platform == "win32" and status:
            copy_access_list(like, scratch)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if status:
        if sys.platform != "win32":
            with suppress(PermissionError):
                os.chown(scratch, status.st_uid, status.st_gid)
        shutil.copystat(like, scratch)
        # Build tools must see a new modification time.
        os.utime(scratch)


def write_atomically(path: Path, data: bytes) -> None:
    scratch = scratch_beside(path)
    try:
        stage(scratch, data, path)
        busy_files.replace(scratch, path)
    finally:
        busy_files.remove(scratch)
