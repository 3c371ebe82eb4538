"""Replace several of a repository's files, all or none, even if the process is killed.

Each new content is staged beside its file, and the old is kept there under a second name. So to
undo takes only renames, which work on a full disk, and the journal holds none of the user's text.
"""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from symscout.core.atomic import scratch_beside, stage, write_atomically
from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable, unsafe_edit
from symscout.core.files import digest_of
from symscout.core.folders import make_private
from symscout.storage.locks import holding


class Rewrite(NamedTuple):
    path: str
    old: bytes
    new: bytes


class _Entry(NamedTuple):
    path: str
    new_digest: str
    # The names of two files in the same folder.
    staged: str
    kept: str


class _ObstacleError(Exception):
    pass


class Journal:
    def __init__(self, stem: Path, root: Path) -> None:
        self._root = root
        # Renaming the first to the second is the commit point.
        self._begun, self._done = stem.with_suffix(".begun"), stem.with_suffix(".done")
        self._lock = FileLock(stem.with_suffix(".lock"), thread_local=False)

    def write(self, rewrites: Sequence[Rewrite], deadline: Deadline) -> None:
        entries = [
            _Entry(path, digest_of(new), *(scratch_beside(Path(path)).name for _ in range(2)))
            for path, _, new in rewrites
        ]
        notes = []
        try:
            with self._locked(deadline):
                self._settle()
                try:
                    self._apply(rewrites, entries)
                finally:
                    # What cannot be settled now is settled before the next answer.
                    with suppress(OSError):
                        notes = self._settle()
        except (OSError, _ObstacleError) as error:
            cause = getattr(error, "strerror", None) or error
            hint = " ".join(notes) or "Nothing is changed."
            raise unsafe_edit(f"Cannot write the edit: {cause}.", hint) from None

    def _apply(self, rewrites: Sequence[Rewrite], entries: Sequence[_Entry]) -> None:
        write_atomically(self._begun, json.dumps(entries).encode())
        for rewrite, entry in zip(rewrites, entries, strict=True):
            file, staged, kept = self._files(entry)
            self._check(rewrite)
            stage(staged, rewrite.new, file)
            try:
                os.link(file, kept)
            except OSError:
                shutil.copy2(file, kept)
        for rewrite, entry in zip(rewrites, entries, strict=True):
            file, staged, _ = self._files(entry)
            self._check(rewrite)
            os.replace(staged, file)
        os.replace(self._begun, self._done)

    def _check(self, rewrite: Rewrite) -> None:
        file = self._root / rewrite.path
        if not self._is_direct(file):
            raise _ObstacleError(f"{rewrite.path} is reached through a link")
        if not os.access(file, os.W_OK):
            raise _ObstacleError(f"{rewrite.path} is read-only or gone")
        if file.read_bytes() != rewrite.old:
            raise _ObstacleError(f"{rewrite.path} changed while it was being edited")

    def _is_direct(self, file: Path) -> bool:
        return file.is_relative_to(self._root) and Path(os.path.realpath(file)) == file

    def recover(self, deadline: Deadline) -> list[str]:
        """Wait for an edit that is under way, or undo one that was cut off. Gives warnings."""
        if not (os.path.exists(self._begun) or os.path.exists(self._done)):
            return []
        try:
            with self._locked(deadline):
                return self._settle()
        except OSError as error:
            message = f"An unfinished edit cannot be undone: {error}."
            raise unavailable(message, f"Mend that, or delete {self._begun}.") from None

    def _settle(self) -> list[str]:
        notes = []
        for record in filter(Path.exists, (self._begun, self._done)):
            for entry in map(_Entry._make, json.loads(record.read_bytes())):
                _, staged, kept = self._files(entry)
                if not self._is_direct(kept):
                    continue
                if record == self._begun and kept.exists() and not staged.exists():
                    notes.append(self._undo(entry))
                else:
                    # In this order, a second crash cannot make the file look replaced.
                    kept.unlink(missing_ok=True)
                    staged.unlink(missing_ok=True)
            record.unlink()
        return notes

    def _undo(self, entry: _Entry) -> str:
        file, _, kept = self._files(entry)
        if file.is_file() and digest_of(file.read_bytes()) == entry.new_digest:
            os.replace(kept, file)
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
