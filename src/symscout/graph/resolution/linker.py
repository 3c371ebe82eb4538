"""Keep an index's edges equal to those that resolving every file afresh would give."""

import posixpath
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase

from symscout.core.documents import file_title
from symscout.core.facts import Interface, unpack_interface
from symscout.core.files import FileRecord
from symscout.core.spare import Spare
from symscout.graph.resolution.batch import Batch, Sources
from symscout.graph.resolution.changes import affected, all_names, changed_names
from symscout.graph.resolution.resolver import Resolver
from symscout.languages.imports import Target
from symscout.languages.registry import SEMANTICS
from symscout.storage.graph_tables import GraphWriter

_MANIFESTS = {glob for semantics in SEMANTICS.values() for glob in semantics.imports.manifests}


class Linker:
    def __init__(self, root_name: str, read: Callable[[str], str]) -> None:
        """`read` gives a manifest's text, and may be pickled."""
        self._root_name = root_name
        self._read = read
        # By their packed bytes, so that a long-lived process unpacks only what has changed.
        self._interfaces: dict[bytes, Interface] = {}

    def start(
        self, tables: GraphWriter, files: dict[int, FileRecord], spare: Spare
    ) -> Batch | None:
        """Begin on the files that this transaction wrote, and those that its changes reach."""
        has_new_layout = tables.has_new_paths or any(map(_is_manifest, tables.touched_paths))
        if not (tables.replaced or has_new_layout):
            return None
        packed = tables.interfaces()
        interfaces = self._load(packed)
        batch = Batch(Sources(self._root_name, files, packed, self._read), interfaces)
        stale = tables.replaced.keys() & interfaces.keys()
        if len(stale) < len(interfaces):
            moved = set(
                _with_moved_imports(tables, files, batch.resolver) if has_new_layout else ()
            )
            stale |= moved
            if names := _changed_names(tables, interfaces, moved):
                stale |= affected(names, tables.mentions(), interfaces)
        batch.start({file_id: tables.uses(file_id) for file_id in sorted(stale)}, spare)
        return batch

    def _load(self, packed: dict[int, bytes]) -> dict[int, Interface]:
        known = self._interfaces
        self._interfaces = {
            data: known.get(data) or unpack_interface(data) for data in packed.values()
        }
        return {file_id: self._interfaces[data] for file_id, data in packed.items()}


def _is_manifest(path: str) -> bool:
    return any(fnmatchcase(posixpath.basename(path), glob) for glob in _MANIFESTS)


def _with_moved_imports(
    tables: GraphWriter, files: dict[int, FileRecord], resolver: Resolver
) -> Iterator[int]:
    """The files with an import that now leads somewhere else."""
    for file_id, located in tables.located().items():
        path = files[file_id].path
        rule = resolver.names.rule(resolver.program.modules[path])
        if any(
            rule.locate(text, path) != (Target(*was) if was else None)
            for text, was in located.items()
        ):
            yield file_id


def _changed_names(
    tables: GraphWriter, interfaces: dict[int, Interface], moved: set[int]
) -> set[str]:
    names: set[str] = set()
    for file_id, packed in tables.replaced.items():
        before = unpack_interface(packed) if packed else Interface()
        names |= changed_names(before, interfaces.get(file_id, Interface()))
    for file_id in moved:
        names |= all_names(interfaces[file_id])
    # A module can be reached as a member of its package, by its file's or folder's name.
    for path in tables.added_or_removed:
        names.update((file_title(path), *posixpath.dirname(path).split("/")))
    return names - {""}
