"""What to index again when a file changes under a request, so that the request can finish."""

from collections.abc import Mapping

from symscout.core.files import FileRecord
from symscout.indexer.update_scope import UpdateScope

# After so many restarts, every file that changes is left out.
_MOST_RESTARTS = 4


class Restarts:
    """A file that changes during a request is read again. If it changes again, it is left out."""

    def __init__(self) -> None:
        self._count = 0
        self._first: Mapping[str, FileRecord] = {}
        self._stale: set[str] = set()

    def scope_after(self, stale: str, files: Mapping[str, FileRecord]) -> UpdateScope:
        """`files` are those of the generation in which the path was found to be `stale`."""
        self._count += 1
        self._first = first = self._first or files
        volatile = self._stale | {
            path
            for path, file in files.items()
            if self._count > _MOST_RESTARTS
            or path not in first
            or first[path].digest != file.digest
        }
        self._stale.add(stale)
        return UpdateScope(to_rehash={stale}, volatile=volatile)
