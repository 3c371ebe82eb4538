"""Whether an index's files are as symscout left them, so that their checksums need not be read."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from symscout.storage.file_checksums import checked_files
from symscout.system import busy_files
from symscout.system.files import Status, status_of

_WRITING = b"writing"
# A failing disk changes a file and not its times, so the record also expires.
_LIFETIME_SECONDS = 7 * 24 * 3600
_COARSEST_TICK_NS = 2_000_000_000


class VerifiedState:
    """A hash of the files' sizes, times and inodes. If it is lost or wrong, that costs a check."""

    def __init__(self, database: Path, folders: Sequence[Path], writer_lock: Path) -> None:
        self._database, self._log = str(database), f"{database}-wal"
        self._folders = folders
        self._writer_lock = writer_lock
        self._record = database.with_suffix(".verified")
        # For when the disk is too full for the record.
        self._last = b""

    def holds(self) -> bool:
        return self._fingerprint() in (self._last, self._recorded())

    def allows_reading(self) -> bool:
        """While a writer is at work the files change, but it has checked them first."""
        # On Windows, even to look at a file can keep the writer from replacing it. So the writer
        # is asked about first, and again in case it began meanwhile.
        return self._is_being_written() or self.holds() or self._is_being_written()

    def _is_being_written(self) -> bool:
        if self._recorded() != _WRITING:
            return False
        with self._unless_locked() as is_free:
            return not is_free

    def clear_abandoned_write(self) -> None:
        """Call under the lock, so that readers do not take this writer for a killed one."""
        if self._recorded() == _WRITING:
            busy_files.remove(self._record)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Wrap a write. The caller holds the writer's lock, and has checked the files."""
        self._write(_WRITING)
        try:
            yield
        finally:
            self.record()

    def record(self) -> None:
        self._backdate()
        self._last = self._fingerprint()
        self._write(self._last)

    @contextmanager
    def checkpointing(self) -> Iterator[None]:
        """Wrap what may move SQLite's log into the database, as closing a connection does."""
        with ExitStack() as stack:
            if self._has_log() and stack.enter_context(self._unless_locked()) and self.holds():
                stack.enter_context(self.writing())
            yield

    @contextmanager
    def _unless_locked(self) -> Iterator[bool]:
        with ExitStack() as stack:
            is_free = False
            with suppress(OSError):
                stack.enter_context(FileLock(self._writer_lock, timeout=0))
                is_free = True
            yield is_free

    def _has_log(self) -> bool:
        with suppress(OSError):
            return os.stat(self._log).st_size > 0
        return False

    def _statuses(self) -> Iterator[tuple[str, Status]]:
        inner = (path for folder in self._folders for path in checked_files(folder))
        for path in (self._database, self._log, *inner):
            with suppress(OSError):
                status = status_of(path)
                # Any reader makes an empty log.
                if status.st_size or path != self._log:
                    yield path, status

    def _fingerprint(self) -> bytes:
        stamps = [
            # Run as root, SQLite sets the log's owner, and so its ctime, whenever it opens it.
            (each.st_size, each.st_mtime_ns, each.st_ino, path != self._log and each.st_ctime_ns)
            for path, each in self._statuses()
        ]
        period = time.time() // _LIFETIME_SECONDS
        return hashlib.sha256(repr((period, stamps)).encode()).hexdigest().encode()

    def _backdate(self) -> None:
        """Set a file's time back, so that a write within the same tick of the clock will show."""
        past = time.time_ns() - _COARSEST_TICK_NS
        for path, status in self._statuses():
            if status.st_mtime_ns > past:
                with suppress(OSError):
                    os.utime(path, ns=(past, past))

    def _recorded(self) -> bytes:
        with suppress(OSError):
            return self._record.read_bytes()
        return b""

    def _write(self, content: bytes) -> None:
        draft = self._record.with_name(f"{self._record.name}.new")
        with suppress(OSError):
            draft.write_bytes(content)
            busy_files.replace(draft, self._record)
