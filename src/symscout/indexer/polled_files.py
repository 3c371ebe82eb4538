"""Which files an answer checks, where a write may have no event until its file is closed.

New, moved and deleted files do have events, so git need not list the files for this.
"""

import heapq
from collections.abc import Collection
from time import monotonic

from symscout.core.files import FileRecord
from symscout.indexer.discovery import changed_at

# So many are checked at every answer, which in most repositories is all of them.
_NEWEST_FILES = 2000
# The others are checked as often as this rate allows.
_FILES_PER_SECOND = 5000


class PolledFiles:
    def __init__(self) -> None:
        self._files: Collection[FileRecord] = ()
        self._all: list[str] = []
        self._newest: list[str] = []
        self._all_polled_at = monotonic()

    def due(self, files: Collection[FileRecord]) -> list[str]:
        """Of an index's files. They are sorted again only when another collection is given."""
        if files is not self._files:
            self._sort(files)
        if monotonic() - self._all_polled_at < len(self._all) / _FILES_PER_SECOND:
            return self._newest
        self._all_polled_at = monotonic()
        return self._all

    def _sort(self, files: Collection[FileRecord]) -> None:
        # One that was skipped without being read stays so, whatever is added to it.
        read = [file for file in files if file.stamp or not file.skipped]
        # A file that is held open, such as a log, is likely to have changed lately.
        newest = heapq.nlargest(_NEWEST_FILES, read, key=lambda file: changed_at(file.stamp))
        self._files = files
        self._all, self._newest = [file.path for file in read], [file.path for file in newest]
