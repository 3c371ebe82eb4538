"""Keep an index's edges equal to those that resolving every file afresh would give."""

import json
import posixpath
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from symscout.core.documents import file_title
from symscout.core.errors import DamagedIndexError
from symscout.core.facts import Interface
from symscout.core.files import FileRecord
from symscout.core.globs import matches_glob
from symscout.core.packed_interface import unpack_interface
from symscout.core.packed_uses import Use
from symscout.indexer.resolution.batch import CONFIGURATION, Batch
from symscout.indexer.resolution.changes import (
    affected,
    all_names,
    changed_names,
    multiply_defined_names,
)
from symscout.indexer.resolution.edges import edges_of
from symscout.indexer.resolution.program_cache import ProgramCache
from symscout.indexer.resolution.tree import Tree
from symscout.indexer.worker_pool import WorkerPool
from symscout.languages.registry import SEMANTICS
from symscout.storage.graph_tables import GraphWriter
from symscout.storage.snapshot import Snapshot

_MANIFESTS = {glob for semantics in SEMANTICS.values() for glob in semantics.imports.manifests}
# With fewer files, a first update is quick without being prepared for.
_PREPARE_FROM = 200


class Linker:
    def __init__(self, root_name: str, read: Callable[[str], str]) -> None:
        """`read` gives a manifest's text, and may be pickled."""
        self._root_name = root_name
        self._read = read
        self._program_cache = ProgramCache()
        self._preparing: threading.Thread | None = None

    def prepare(self, index: Snapshot) -> None:
        """Do in the background what the next update would otherwise have to do first."""
        is_ready = self._preparing or self._program_cache.program.unpacked.size
        if is_ready or len(files := index.files_by_id) < _PREPARE_FROM:
            return
        packed = index.graph.packed_interfaces(index.files_by_id)
        own = [file_id for file_id in packed if not files[file_id].role]
        # Resolving one long file makes the import rules, and unpacks the modules that most use.
        longest = sorted(own, key=lambda file_id: files[file_id].lines)[-1:]
        uses = {file_id: index.graph.uses(file_id) for file_id in longest}
        self._preparing = threading.Thread(
            target=self._load, args=(files, packed, uses), daemon=True
        )
        self._preparing.start()

    def _load(
        self, files: Mapping[int, FileRecord], packed: dict[int, bytes], uses: dict[int, list[Use]]
    ) -> None:
        program_cache = self._program_cache
        # The update that needs the damaged part will report it.
        with suppress(DamagedIndexError):
            program_cache.catch_up(files, lambda ids: {i: packed[i] for i in ids if i in packed})
            resolver = program_cache.resolver(Tree.of(self._root_name, files.values(), self._read))
            for file_id, own in uses.items():
                edges_of(resolver, program_cache.modules[file_id], own)

    def start(
        self, tables: GraphWriter, files: dict[int, FileRecord], worker_pool: WorkerPool
    ) -> Batch | None:
        """Begin on the files that this transaction wrote, and those that its changes reach."""
        has_new_layout = tables.has_new_paths or any(map(_is_manifest, tables.touched_paths))
        if not (tables.replaced or has_new_layout):
            return None
        if self._preparing:
            self._preparing.join()
            self._preparing = None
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
            may_differ |= (before.package, before.inclusions) != (after.package, after.inclusions)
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
        mentions = program_cache.mentions(tables.mentions)
        moved |= affected(names, mentions, modules, batch.resolver.rule_of)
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
