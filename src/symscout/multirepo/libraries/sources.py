"""Where a library's files are read from: a folder, or an archive."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from symscout.core.paths import is_inside
from symscout.indexer.discovery import stamp_of
from symscout.indexer.reading import SkippedFileError, read_bytes
from symscout.indexer.secrets import is_key_file
from symscout.system.files import is_link, is_plain_folder, status_of
from symscout.system.paths import extended


class Source(ABC):
    """Its paths are relative and use slashes. It is made anew for each request."""

    def __init__(self, place: Path, includes: Callable[[str], bool]) -> None:
        """`includes` says which paths belong to the library. No others can be read."""
        self.place = place
        self._includes = includes

    def has(self, path: str) -> bool:
        return _is_plain(path) and self._admits(path) and self._is_file(path)

    def read(self, path: str, limit: int) -> bytes:
        if not self.has(path):
            raise SkippedFileError("not a file of the library")
        return self._read(path, limit)

    def paths(self, folder: str = "", *, recursive: bool = True) -> list[str]:
        """The files in a folder, in order."""
        found = self._list(folder, recursive) if not folder or _is_plain(folder) else ()
        return sorted(filter(self._admits, found))

    def stamp(self, paths: Iterable[str]) -> str:
        """It changes whenever these files do. It is empty if only reading them can tell."""
        is_archive = self.place.is_file()
        try:
            stamps = [
                (path, stamp_of(status_of(self.place if is_archive else self.place / path)))
                for path in paths
            ]
        except OSError:
            return ""
        return repr(stamps) if all(stamp for _, stamp in stamps) else ""

    def _admits(self, path: str) -> bool:
        return self._includes(path) and not is_key_file(path)

    @abstractmethod
    def _is_file(self, path: str) -> bool: ...

    @abstractmethod
    def _read(self, path: str, limit: int) -> bytes: ...

    @abstractmethod
    def _list(self, folder: str, recursive: bool) -> Iterator[str]: ...


class FolderSource(Source):
    """No link below the folder is followed. The folder's own path must be a real one."""

    def __init__(
        self,
        place: Path,
        includes: Callable[[str], bool],
        enters: Callable[[str], bool] = lambda _: True,
    ) -> None:
        """`enters` is given each folder, as `a/b/`, and keeps a listing out of other libraries."""
        super().__init__(place, includes)
        self._enters = enters

    def _is_file(self, path: str) -> bool:
        return os.path.isfile(extended(f"{self.place}/{path}")) and not self._is_behind_link(path)

    def _read(self, path: str, limit: int) -> bytes:
        return read_bytes(self.place, path, limit)[0]

    def _list(self, folder: str, recursive: bool) -> Iterator[str]:
        pending = [] if self._is_behind_link(folder) else [f"{folder}/" * bool(folder)]
        while pending:
            prefix = pending.pop()
            try:
                entries = list(os.scandir(extended(self.place / prefix)))
            except OSError:
                continue
            for entry in entries:
                if entry.is_file(follow_symlinks=False):
                    yield prefix + entry.name
                elif recursive and is_plain_folder(entry):
                    pending += filter(self._enters, [f"{prefix}{entry.name}/"])

    def _is_behind_link(self, path: str) -> bool:
        steps = path.split("/") if path else []
        # One step may ask about thousands of paths, and joining them as `Path`s is slow.
        ways = ("/".join(steps[: n + 1]) for n in range(len(steps)))
        return any(is_link(f"{self.place}/{way}") for way in ways)


class EmptySource(FolderSource):
    """Of a library that is installed, but has no source or may not be read."""

    def __init__(self, place: Path) -> None:
        super().__init__(place, lambda _: False)

    def _list(self, folder: str, recursive: bool) -> Iterator[str]:
        return iter(())


class PartOfSource(Source):
    """Some of another source's files and folders."""

    def __init__(self, whole: Source, parts: Sequence[str]) -> None:
        super().__init__(whole.place, lambda path: any(is_inside(path, each) for each in parts))
        self.whole, self.parts = whole, parts

    def _is_file(self, path: str) -> bool:
        return self.whole.has(path)

    def _read(self, path: str, limit: int) -> bytes:
        return self.whole.read(path, limit)

    def _list(self, folder: str, recursive: bool) -> Iterator[str]:
        return iter(self.whole.paths(folder, recursive=recursive))


def _is_plain(path: str) -> bool:
    """Whether it stays below the folder that it is joined to, on every system."""
    return {"", ".", ".."}.isdisjoint(path.split("/")) and set("\\:\0").isdisjoint(path)
