"""The copy of a library, indexed whole. It never changes, and a process may have dozens open."""

import os
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote

from symscout.core.deadline import Deadline
from symscout.core.errors import unavailable
from symscout.core.files import digest_of
from symscout.core.settings import Settings
from symscout.indexer.reading import StaleFileError
from symscout.indexer.update import UpdateScope
from symscout.view.context import Context
from symscout.workspace.job_history import JobHistory, JobRecord
from symscout.workspace.workspace import Workspace

T = TypeVar("T")

# In a copy's entry, beside its root: its index, and the two markers below.
NAMES_BESIDE_COPY = ("index", "whole", "intact")
# A first index uses every core, so those of libraries take turns.
_first_index = threading.Lock()


def is_indexed_whole(root: Path) -> bool:
    return _marker_of(root).exists()


def mark_indexed_whole(root: Path) -> None:
    _marker_of(root).touch()


def _marker_of(root: Path) -> Path:
    return root.with_name("whole")


def is_intact(root: Path) -> bool:
    """Whether a copy's files have the names, sizes and times that `mark_intact` saw."""
    with suppress(OSError):
        return _stamp_file_of(root).read_bytes() == _stamp_of(root)
    return False


def mark_intact(root: Path) -> None:
    _stamp_file_of(root).write_bytes(_stamp_of(root))


def is_marked_intact(root: Path) -> bool:
    """As `is_intact`, without a look at the files."""
    return _stamp_file_of(root).exists()


def unmark_intact(root: Path) -> None:
    _stamp_file_of(root).unlink(missing_ok=True)


def _stamp_file_of(root: Path) -> Path:
    return root.with_name("intact")


def _stamp_of(root: Path) -> bytes:
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(root) for name in names)
    statuses = ((path.removeprefix(str(root)), os.lstat(path)) for path in sorted(paths))
    stamps = [(path, status.st_size, status.st_mtime_ns) for path, status in statuses]
    return digest_of(ascii(stamps).encode()).encode()


class LibraryWorkspace(Workspace):
    """It has no watcher and no background work, and keeps no parser process."""

    def __init__(
        self, root: Path, settings: Settings, *, waits_for_models: bool, jobs: JobHistory
    ) -> None:
        super().__init__(root, settings, watch=False, waits_for_models=waits_for_models, jobs=jobs)
        self.title = unquote(root.name)

    @property
    def may_open_slowly(self) -> bool:
        return not is_indexed_whole(self.root)

    def _changed_paths(self) -> Collection[str] | None:
        return ()

    def _answer(
        self,
        handler: Callable[[Context], T],
        deadline: Deadline,
        requested_scope: UpdateScope | None,
        job: JobRecord,
    ) -> T:
        def marking(context: Context) -> T:
            if self.may_open_slowly:
                mark_indexed_whole(self.root)
            try:
                return handler(context)
            except StaleFileError:
                # Indexing the file again, as for a repository, would keep the damage.
                unmark_intact(self.root)
                message = f"The copy of {self.title} in the data folder is damaged."
                raise unavailable(message, "Ask again, and it is made anew.") from None

        try:
            with _turn_to_index(deadline) if self.may_open_slowly else nullcontext():
                return super()._answer(marking, deadline, requested_scope, job)
        finally:
            self._indexer.close()


@contextmanager
def _turn_to_index(deadline: Deadline) -> Iterator[None]:
    while not _first_index.acquire(timeout=0.05):
        deadline.check()
    try:
        yield
    finally:
        _first_index.release()
