"""A generation of the index that also answers for the files of libraries.

Whatever lists or searches the index still gives the repository's own files alone.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from symscout.core.edges import Edge
from symscout.core.facts import Interface
from symscout.core.files import FileRecord
from symscout.core.packed_interface import unpack_interface
from symscout.core.symbols import POSITION_BITS, Definition, Symbol
from symscout.multirepo.libraries.following.library_file import LibraryFile, is_library_key
from symscout.multirepo.libraries.following.linker import LibraryLinker
from symscout.multirepo.libraries.following.merging import merged
from symscout.storage.snapshot import Snapshot

K = TypeVar("K")
V = TypeVar("V")


class WithFallback(Mapping[K, V]):
    """It lists only the keys of `own`, and asks `fallback` about any other."""

    def __init__(self, own: Mapping[K, V], fallback: Callable[[K], V | None]) -> None:
        self._own, self._fallback = own, fallback

    def __getitem__(self, key: K) -> V:
        if (found := self._own[key] if key in self._own else self._fallback(key)) is None:
            raise KeyError(key)
        return found

    def __iter__(self) -> Iterator[K]:
        return iter(self._own)

    def __len__(self) -> int:
        return len(self._own)


class SnapshotWithLibraries(Snapshot):
    def __init__(self, own: Snapshot, linker: LibraryLinker) -> None:
        vars(self).update(vars(own))
        self._own, self._linker = own, linker
        self.files = WithFallback(own.files, self._record_at)
        self.file_ids = WithFallback(own.file_ids, self._id_at)
        self.files_by_id = WithFallback(own.files_by_id, lambda i: linker.files.by_id[i].record)

    @property
    def own(self) -> Snapshot:
        return self._own

    def file_at(self, path: str) -> LibraryFile | None:
        return self._linker.files.get(path) if "@" in path else None

    def _record_at(self, path: str) -> FileRecord | None:
        return file.record if (file := self.file_at(path)) else None

    def _id_at(self, path: str) -> int | None:
        return file.id if (file := self.file_at(path)) else None

    def definitions_in(self, path: str) -> list[Definition]:
        file = self.file_at(path)
        return file.facts.definitions if file else super().definitions_in(path)

    def symbols_in(self, path: str, *, implicit: bool = False) -> list[Symbol]:
        if file := self.file_at(path):
            return [each for each in file.symbols.values() if implicit or not each.is_implicit]
        return super().symbols_in(path, implicit=implicit)

    def symbol_with_id(self, path: str, name: str) -> Symbol | None:
        if file := self.file_at(path):
            return next((s for s in file.symbols.values() if s.id == f"{path}::{name}"), None)
        return super().symbol_with_id(path, name)

    def parents_in(self, path: str) -> dict[int, int | None]:
        if file := self.file_at(path):
            return {key: symbol.parent for key, symbol in file.symbols.items()}
        return super().parents_in(path)

    def symbols_by_key(self, keys: Iterable[int]) -> dict[int, Symbol]:
        wanted = list(keys)
        found = super().symbols_by_key(key for key in wanted if not is_library_key(key))
        for key in filter(is_library_key, wanted):
            if symbol := self._linker.files.by_id[key >> POSITION_BITS].symbols.get(key):
                found[key] = symbol
        return found

    def interface_of(self, path: str) -> Interface:
        if file := self.file_at(path):
            return unpack_interface(file.facts.links.interface) if file.facts.links else Interface()
        return super().interface_of(path)

    def edges_on(self, path: str, lines: range) -> list[Edge]:
        linked = self._linker.edges_at(path, lambda _, line: line in lines)
        return merged(super().edges_on(path, lines), linked)
