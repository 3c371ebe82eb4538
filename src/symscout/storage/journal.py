"""Replace or move several of a repository's files, all or none, even if the process is killed.

Each new content is staged beside its file, and the old is kept there under a second name. So to
undo takes only renames, which work on a full disk, and the journal holds none of the user's text.
"""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from symscout.core.deadline import Deadline
from symscout.core.errors import SymscoutError, unavailable, unsafe_edit
from symscout.core.files import digest_of
from symscout.storage.locks import holding
from symscout.system import busy_files
from symscout.system.atomic import scratch_beside, stage, write_atomically
from symscout.system.files import is_link, is_writable
from symscout.system.paths import extended
from symscout.system.privacy import make_private


class Rewrite(NamedTuple):
    path: str
    old: bytes
    new: bytes
    # A new path for the file, in the same folder.
    moved_to: str | None = None


class _Entry(NamedTuple):
    path: str
    new_digest: str
    # The names of two files in the same folder.
    staged: str
    kept: str
    moved_to: str | None = None


class _UnwritableError(Exception):
    pass


class Journal:
    def __init__(self, stem: Path, root: Path) -> None:
        self._root = Path(extended(root))
        # Renaming the first to the second is the commit point.
        self._begun, self._done = stem.with_suffix(".begun"), stem.with_suffix(".done")
        self._lock = FileLock(stem.with_suffix(".lock"), thread_local=False)

    def check(self, rewrites: Sequence[Rewrite]) -> None:
        """Fail as `write` would for what can be seen beforehand."""
        try:
            for rewrite in rewrites:
                self._check_writable(rewrite)
        except (OSError, _UnwritableError) as error:
            raise _refusal(error) from None

    def write(self, rewrites: Sequence[Rewrite], deadline: Deadline) -> None:
        entries = [
            _Entry(path, digest_of(new), _scratch_name(path), _scratch_name(path), moved_to)
            for path, _, new, moved_to in rewrites
        ]
        notes = []
        try:
            with self._locked(deadline):
                self._finish_or_undo()
                try:
                    self._apply(rewrites, entries)
                finally:
                    # What cannot be cleaned up now is cleaned up before the next answer.
                    with suppress(OSError):
                        notes = self._finish_or_undo()
        except (OSError, _UnwritableError) as error:
            raise _refusal(error, notes) from None

    def _apply(self, rewrites: Sequence[Rewrite], entries: Sequence[_Entry]) -> None:
        write_atomically(self._begun, json.dumps(entries).encode())
        for rewrite, entry in zip(rewrites, entries, strict=True):
            file, staged, kept = self._files(entry)
            self._check(rewrite)
            stage(staged, rewrite.new, file)
            if _owner(staged) != _owner(file):
                raise _UnwritableError(f"{rewrite.path} has an owner or group that you cannot keep")
            try:
                os.link(file, kept)
            except OSError:
                shutil.copy2(file, kept)
        for rewrite, entry in zip(rewrites, entries, strict=True):
            file, staged, _ = self._files(entry)
            self._check(rewrite)
            busy_files.replace(staged, file)
            if entry.moved_to:
                busy_files.replace(file, self._root / entry.moved_to)
        busy_files.replace(self._begun, self._done)

    def _check(self, rewrite: Rewrite) -> None:
        self._check_writable(rewrite)
        if (self._root / rewrite.path).read_bytes() != rewrite.old:
            raise _UnwritableError(f"{rewrite.path} changed while it was being edited")

    def _check_writable(self, rewrite: Rewrite) -> None:
        file = self._root / rewrite.path
        if not self._is_direct(file):
            raise _UnwritableError(f"{rewrite.path} is reached through a link")
        if not is_writable(file):
            raise _UnwritableError(f"{rewrite.path} is read-only or gone")
        if not is_writable(file.parent):
            raise _UnwritableError(f"the folder of {rewrite.path} is read-only")
        if busy_files.stays_open(file):
            raise _UnwritableError(f"{rewrite.path} is held open by another program")
        if rewrite.moved_to and _is_taken(self._root / rewrite.moved_to, file):
            raise _UnwritableError(f"{rewrite.path} must move to {rewrite.moved_to}, which exists")

    def _is_direct(self, file: Path) -> bool:
        if self._root not in file.parents or ".." in file.parts:
            return False
        steps = file, *file.parents[: file.parents.index(self._root)]
        return Path(os.path.realpath(self._root)) == self._root and not any(map(is_link, steps))

    def recover(self, deadline: Deadline) -> list[str]:
        """Wait for an edit that is under way, or undo one that was cut off. Gives warnings."""
        if not (os.path.exists(self._begun) or os.path.exists(self._done)):
            return []
        try:
            with self._locked(deadline):
                return self._finish_or_undo()
        except OSError as error:
            message = f"An unfinished edit cannot be undone: {error}."
            raise unavailable(message, f"Mend that, or delete {self._begun}.") from None

    def _finish_or_undo(self) -> list[str]:
        notes = []
        for record in filter(Path.exists, (self._begun, self._done)):
            for entry in starmap(_Entry, json.loads(record.read_bytes())):
                _, staged, kept = self._files(entry)
                if not self._is_direct(kept):
                    continue
                if record == self._begun and kept.exists() and not staged.exists():
                    notes.append(self._undo(entry))
                else:
                    # In this order, a second crash cannot make the file look replaced.
                    busy_files.remove(kept)
                    busy_files.remove(staged)
            busy_files.remove(record)
        return notes

    def _undo(self, entry: _Entry) -> str:
        file, _, kept = self._files(entry)
        moved = self._root / entry.moved_to if entry.moved_to else None
        if moved and _holds(moved, entry.new_digest) and not _is_taken(file, moved):
            busy_files.replace(moved, file)
        if _holds(file, entry.new_digest):
            busy_files.replace(kept, file)
            return f"An edit that was cut off has been undone in {entry.path}."
        return (
            f"An edit was cut off, and {entry.path} has changed since, so it is left as it is. "
            f"Its earlier content is beside it, in {entry.kept}."
        )

    def _files(self, entry: _Entry) -> tuple[Path, Path, Path]:
        file = self._root / entry.path
        return file, file.with_name(entry.staged), file.with_name(entry.kept)

    @contextmanager
    def _locked(self, deadline: Deadline) -> Iterator[None]:
        make_private(self._begun.parent)
        with holding(self._lock, deadline):
            yield


def _refusal(error: Exception, notes: Sequence[str] = ()) -> SymscoutError:
    cause = getattr(error, "strerror", None) or error
    return unsafe_edit(f"Cannot write the edit: {cause}.", " ".join(notes) or "Nothing is changed.")


def _scratch_name(path: str) -> str:
    return scratch_beside(Path(path)).name


def _is_taken(target: Path, source: Path) -> bool:
    """Where the file system ignores case, `Cart` seems to exist while the file is `CART`."""
    if not os.path.lexists(target):
        return False
    is_recased = target.name.casefold() == source.name.casefold()
    return not is_recased or {target.name, source.name} <= set(os.listdir(target.parent))


def _owner(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_uid, status.st_gid


def _holds(file: Path, digest: str) -> bool:
    return file.is_file() and digest_of(file.read_bytes()) == digest
