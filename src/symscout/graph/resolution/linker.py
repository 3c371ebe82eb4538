"""Keep an index's edges equal to those that resolving every file afresh would give."""

import posixpath
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase

from symscout.core.deadline import Deadline
from symscout.core.documents import file_title
from symscout.core.facts import Interface, unpack_interface, unpack_uses
from symscout.core.files import FileRecord, Role
from symscout.core.memory import without_collection
from symscout.graph.resolution.changes import affected, all_names, changed_names
from symscout.graph.resolution.edges import edges_of
from symscout.graph.resolution.program import Program
from symscout.graph.resolution.resolver import Resolver
from symscout.languages.imports import Layout, Target
from symscout.languages.registry import SEMANTICS
from symscout.storage.database import key_range
from symscout.storage.graph_tables import GraphWriter

_MANIFESTS = {glob for semantics in SEMANTICS.values() for glob in semantics.imports.manifests}


class Linker:
    def __init__(self, root_name: str) -> None:
        self._root_name = root_name
        # By their packed bytes, so that a long-lived process unpacks only what has changed.
        self._interfaces: dict[bytes, Interface] = {}

    def link(
        self,
        tables: GraphWriter,
        files: dict[int, FileRecord],
        read: Callable[[str], str],
        deadline: Deadline,
    ) -> None:
        """Resolve the files that this transaction wrote, and those that its changes reach."""
        has_new_layout = tables.has_new_paths or any(map(_is_manifest, tables.touched_paths))
        if not (tables.replaced or has_new_layout):
            return
        with without_collection():
            interfaces = self._load(tables)
            program = Program()
            for file_id in sorted(interfaces, key=lambda file_id: files[file_id].path):
                file = files[file_id]
                is_test = Role.TEST in file.role
                program.add(
                    key_range(file_id)[0],
                    file.path,
                    SEMANTICS[file.language],
                    is_test,
                    interfaces[file_id],
                )
            paths = {file.path for file in files.values() if not file.skipped}
            resolver = Resolver(
                program,
                Layout(self._root_name, paths, lambda path: read(path) if path in paths else ""),
            )

            stale = tables.replaced.keys() & interfaces.keys()
            if len(stale) < len(interfaces):
                moved = (
                    set(_with_moved_imports(tables, files, resolver)) if has_new_layout else set()
                )
                names = _changed_names(tables, interfaces, moved)
                stale |= moved | (
                    affected(names, tables.mentions(), interfaces) if names else set()
                )
            for file_id in sorted(stale):
                deadline.check()
                module = program.modules[files[file_id].path]
                edges = edges_of(resolver, module, unpack_uses(tables.uses(file_id)))
                tables.put_edges(file_id, edges, module.located)
                module.memo.clear()

    def _load(self, tables: GraphWriter) -> dict[int, Interface]:
        packed, known = tables.interfaces(), self._interfaces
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
