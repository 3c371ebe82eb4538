"""Keep an index's edges equal to those that resolving every file afresh would give."""

import posixpath
from collections.abc import Callable, Iterator

from symscout.core.documents import file_title
from symscout.core.facts import Interface, unpack_interface
from symscout.core.files import FileRecord
from symscout.core.globs import matches_glob
from symscout.core.spare import Spare
from symscout.graph.resolution.assembly import Assembly
from symscout.graph.resolution.batch import Batch, Tree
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
        self._assembly = Assembly()

    def start(
        self, tables: GraphWriter, files: dict[int, FileRecord], spare: Spare
    ) -> Batch | None:
        """Begin on the files that this transaction wrote, and those that its changes reach."""
        has_new_layout = tables.has_new_paths or any(map(_is_manifest, tables.touched_paths))
        if not (tables.replaced or has_new_layout):
            return None
        batch = Batch(Tree(self._root_name, files, self._read), self._assembly, tables.interfaces)
        stale = set(tables.replaced)
        if not all(file.skipped or file.path in tables.touched_paths for file in files.values()):
            assembly = batch.assembly
            moved = set(
                _with_moved_imports(tables, files, batch.resolver) if has_new_layout else ()
            )
            stale |= moved
            if names := _changed_names(tables, assembly.interfaces, moved):
                stale |= affected(names, assembly.mentions(tables.mentions), assembly.interfaces)
        batch.start(tables.uses(stale), spare)
        return batch


def _is_manifest(path: str) -> bool:
    return any(matches_glob(posixpath.basename(path), glob) for glob in _MANIFESTS)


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
