"""Keep an index's edges equal to those that resolving every file afresh would give."""

import json
import posixpath
from collections.abc import Callable

from symscout.core.documents import file_title
from symscout.core.facts import Interface
from symscout.core.files import FileRecord
from symscout.core.globs import matches_glob
from symscout.core.packed_interface import unpack_interface
from symscout.indexer.resolution.batch import CONFIGURATION, Batch
from symscout.indexer.resolution.changes import (
    affected,
    all_names,
    changed_names,
    multiply_defined_names,
)
from symscout.indexer.resolution.program_cache import ProgramCache
from symscout.indexer.resolution.tree import Tree
from symscout.indexer.worker_pool import WorkerPool
from symscout.languages.registry import SEMANTICS
from symscout.storage.graph_tables import GraphWriter

_MANIFESTS = {glob for semantics in SEMANTICS.values() for glob in semantics.imports.manifests}


class Linker:
    def __init__(self, root_name: str, read: Callable[[str], str]) -> None:
        """`read` gives a manifest's text, and may be pickled."""
        self._root_name = root_name
        self._read = read
        self._program_cache = ProgramCache()

    def start(
        self, tables: GraphWriter, files: dict[int, FileRecord], worker_pool: WorkerPool
    ) -> Batch | None:
        """Begin on the files that this transaction wrote, and those that its changes reach."""
        has_new_layout = tables.has_new_paths or any(map(_is_manifest, tables.touched_paths))
        if not (tables.replaced or has_new_layout):
            return None
        tree = Tree.of(self._root_name, files.values(), self._read)
        batch = Batch(tree, files, self._program_cache, tables)
        stale = set(tables.replaced)
        if not all(file.skipped or file.path in tables.touched_paths for file in files.values()):
            stale |= _reached(tables, files, batch, has_new_layout)
        batch.start(stale, worker_pool)
        return batch


def _is_manifest(path: str) -> bool:
    return any(matches_glob(posixpath.basename(path), glob) for glob in _MANIFESTS)


def _reached(
    tables: GraphWriter, files: dict[int, FileRecord], batch: Batch, has_new_layout: bool
) -> set[int]:
    """The files whose edges may have changed, though their text has not."""
    program_cache = batch.program_cache
    modules = program_cache.modules
    names: set[str] = set()
    moved: set[int] = set()
    for file_id, packed in tables.replaced.items():
        module = modules.get(file_id)
        may_differ = has_new_layout
        if not module or module.packed.data != packed:
            before = unpack_interface(packed) if packed else Interface()
            after = module.interface() if module else Interface()
            names |= changed_names(before, after)
            may_differ |= before.inclusions != after.inclusions
        # Where an edited file's imports led before is no longer on record.
        if packed and module and may_differ:
            moved.add(file_id)
    # A module can be reached as a member of its package, by its file's or folder's name.
    for path in tables.added_or_removed:
        names.update((file_title(path), *posixpath.dirname(path).split("/")))

    reconfigured: set[int] = set()
    if has_new_layout or moved:
        relocated, reconfigured = _compare_layout(tables, batch)
        moved |= relocated
    for file_id in moved:
        names |= all_names(modules[file_id].interface())
    semantics = {SEMANTICS[files[file_id].language] for file_id in moved}
    if families := {each.family for each in semantics if each.imports.reads_inclusions}:
        names |= multiply_defined_names(program_cache.program, families)
    if names := names - {""}:
        moved |= affected(names, program_cache.mentions(tables.mentions), modules)
    return moved | reconfigured


def _compare_layout(tables: GraphWriter, batch: Batch) -> tuple[set[int], set[int]]:
    """The files with an import that now leads elsewhere, and those of reconfigured languages."""
    modules = batch.program_cache.modules
    moved, families = set(), set()
    for file_id, located in tables.located().items():
        module = modules[file_id]
        rule = batch.resolver.rule_of(module)
        configuration = located.pop(CONFIGURATION, None)
        if configuration is not None and configuration != rule.configuration(module.path):
            families.add(module.semantics.family)
        now = [rule.locate(text, module.path) for text in located]
        if json.dumps(now) != json.dumps(list(located.values())):
            moved.add(file_id)
    return moved, {i for i, module in modules.items() if module.semantics.family in families}
