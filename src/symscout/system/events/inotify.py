"""Read Linux's queue of file events. A call that changes a file has queued one when it returns."""

import errno
import os
import re
import sys
import weakref
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from inotify_simple import INotify, flags

from symscout.system.events.interface import MOST_PATHS, UnwatchableError

assert sys.platform == "linux"

_CHANGES = (
    flags.CREATE
    | flags.MODIFY
    | flags.ATTRIB
    # The only sign of a write through a memory map.
    | flags.CLOSE_WRITE
    | flags.MOVED_FROM
    | flags.MOVED_TO
    | flags.DELETE
    | flags.MOVE_SELF
    | flags.DELETE_SELF
)
_MOUNTS = Path("/proc/self/mountinfo")
# Another machine can change these with no event here. The 9p ones are shares of a virtual machine.
_SHARED = re.compile(
    r" - (?:nfs4?|cifs|smb3|afs|ceph|lustre|gpfs|beegfs|virtiofs|vboxsf|drvfs"
    r"|fuse\.(?:sshfs|rclone|glusterfs|s3fs|gcsfuse|vmhgfs-fuse|grpcfuse)"
    r"|9p(?= .*(?:aname=drvfs|trans=virtio))) "
)


class InotifyEvents:
    is_current = True
    folds_names = False
    reports_open_files = True

    def __init__(self, folders: Collection[str]) -> None:
        shared = _shared_devices()
        if shared and any(os.stat(folder).st_dev in shared for folder in folders):
            raise UnwatchableError("it is on a network volume")
        self._waiting: set[str] | None = set()
        self._queue = INotify()
        self._release = weakref.finalize(self, self._queue.close)
        try:
            self._folders = {self._queue.add_watch(folder, _CHANGES): folder for folder in folders}
        except OSError as error:
            self.close()
            if error.errno == errno.ENOSPC:
                raise OSError("the system's watch limit is reached") from None
            raise

    def take(self) -> set[str] | None:
        self._gather()
        paths, self._waiting = self._waiting, set()
        return paths

    def have_settled(self) -> bool:
        return not self._gather() and self._waiting != set()

    def _gather(self) -> bool:
        """Read the queued events, and say whether there were any."""
        # Should this be interrupted, what it had read counts as missed.
        waiting, self._waiting = self._waiting, None
        events = self._queue.read(timeout=0)
        if waiting is not None and not any(event.mask & flags.Q_OVERFLOW for event in events):
            for event in events:
                folder = self._folders[event.wd]
                waiting.add(os.path.join(folder, event.name) if event.name else folder)
            if len(waiting) < MOST_PATHS:
                self._waiting = waiting
        return bool(events)

    def close(self) -> None:
        self._release()


def _shared_devices() -> set[int]:
    with suppress(OSError):
        mounts = filter(_SHARED.search, os.fsdecode(_MOUNTS.read_bytes()).split("\n"))
        return {os.makedev(*map(int, mount.split()[2].split(":"))) for mount in mounts}
    return set()
