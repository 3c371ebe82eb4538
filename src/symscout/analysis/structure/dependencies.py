"""The graph of symbols, summed into dependencies between files, folders or modules."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from symscout.core.edges import EdgeKind, Reason
from symscout.core.files import FileRecord, Role
from symscout.core.packed_uses import EDGE_CODES
from symscout.core.relations import grouped
from symscout.core.symbols import POSITION_BITS
from symscout.languages.registry import SEMANTICS
from symscout.storage.snapshot import Snapshot

Level = Literal["file", "folder", "module"]
Pair = tuple[str, str]
# The files that make their folder a module, in languages that declare no packages.
_MARKERS = frozenset(
    {"__init__.py", "package.json", "Cargo.toml", "pyproject.toml", "Package.swift"}
    | {"pubspec.yaml", "mix.exs", "composer.json", "Gemfile", "CMakeLists.txt", "build.zig"}
)


@dataclass(slots=True)
class Dependency:
    imports: int = 0
    references: int = 0
    # The confidence of its surest edge.
    reason: Reason = Reason.OUTSIDE
    # Neither a guess nor only a test's, so that it can be part of a cycle.
    is_firm: bool = False
    # The pairs of files that it sums, by id.
    files: list[tuple[int, int]] = field(default_factory=list)

    @property
    def strength(self) -> int:
        return self.imports + self.references


def groups_of(index: Snapshot, files: Iterable[FileRecord], level: Level) -> dict[str, str]:
    """For each path, the name of the file, folder or module that it counts towards."""
    if level == "file":
        return {file.path: file.path for file in files}
    if level == "folder":
        return {file.path: posixpath.dirname(file.path) or "." for file in files}
    marked = {posixpath.dirname(p) for p in index.files if posixpath.basename(p) in _MARKERS}
    return {file.path: _package(index, file) or _module(file.path, marked) for file in files}


def _is_package_scoped(file: FileRecord) -> bool:
    return file.language in SEMANTICS and SEMANTICS[file.language].global_names


def _package(index: Snapshot, file: FileRecord) -> str:
    if not _is_package_scoped(file):
        return ""
    declared = index.interface_of(file.path).package
    name = SEMANTICS[file.language].imports.package(file.path, declared)
    # Packages that are folders are shown as folders are.
    return name.removeprefix("/") or "." if name else ""


def _module(path: str, marked: set[str]) -> str:
    """The nearest marked folder below the root, or else the top-level folder."""
    folder = posixpath.dirname(path)
    while "/" in folder and folder not in marked:
        folder = posixpath.dirname(folder)
    return folder or "."


def dependencies(
    index: Snapshot,
    groups: Mapping[str, str],
    min_confidence: float,
    *,
    indirect: bool,
    ignored: Collection[int] = (),
) -> dict[Pair, Dependency]:
    """Between groups, in order of name.

    Where files import one another, a file depends on those that it names; where packages span
    files, on those that it surely uses. `indirect` adds all that any edge leads to.
    The edges from and to the `ignored` symbols do not count.
    """
    found: defaultdict[Pair, Dependency] = defaultdict(Dependency)
    for row in _file_pairs(index, min_confidence, ignored):
        file, other = index.files_by_id[row.source], index.files_by_id[row.target]
        pair = groups.get(file.path, ""), groups.get(other.path, "")
        is_direct = row.best < Reason.DISPATCH if _is_package_scoped(file) else row.named > 0
        if all(pair) and pair[0] != pair[1] and (is_direct or indirect):
            dependency = found[pair]
            dependency.files.append((row.source, row.target))
            # One statement may import a file and several of its names.
            dependency.imports += row.file_imports or row.name_imports
            dependency.references += row.references
            dependency.reason = min(dependency.reason, Reason(row.best))
            # `from . import sibling` passes through its package, and needs nothing of it.
            is_passing = other.path.endswith("__init__.py") and row.file_imports == row.named
            dependency.is_firm |= is_direct and not is_passing and Role.TEST not in file.role
    return dict(sorted(found.items()))


class _FilePair(NamedTuple):
    source: int
    target: int
    best: int
    # Counts of places.
    file_imports: int
    name_imports: int
    references: int
    named: int


def _file_pairs(
    index: Snapshot, min_confidence: float, ignored: Collection[int]
) -> Iterator[_FilePair]:
    table = index.graph.table
    source, target, kind, reason, _ = table.T
    is_sure = np.array([reason.confidence >= min_confidence for reason in Reason])
    crosses = source >> POSITION_BITS != target >> POSITION_BITS
    crosses &= ~np.isin(table[:, :2], list(ignored)).any(axis=1)
    kept = table[crosses & is_sure[reason] & (kind != EDGE_CODES[EdgeKind.OVERRIDE])]
    source, target, kind, reason, sites = kept.T
    packed = (source >> POSITION_BITS) << 32 | target >> POSITION_BITS
    pairs, rows = np.unique(packed, return_inverse=True)
    best = np.full(len(pairs), Reason.OUTSIDE.value)
    np.minimum.at(best, rows, reason)
    is_import, is_file = kind == EDGE_CODES[EdgeKind.IMPORT], target % (1 << POSITION_BITS) == 0
    is_named = is_import | np.isin(reason, (Reason.IMPORTED, Reason.RE_EXPORTED))
    masks = is_import & is_file, is_import & ~is_file, ~is_import, is_named
    counts = [np.bincount(rows, sites * mask).astype(np.int64) for mask in masks]
    columns = np.column_stack([pairs >> 32, pairs & 0xFFFFFFFF, best, *counts])
    return map(_FilePair._make, columns.tolist())


def around(
    pairs: Iterable[Pair], focus: set[str], depth: int, *, backward: bool
) -> dict[Pair, int]:
    """The dependencies within some steps of the focus, each with its distance."""
    leaving = grouped((pair[backward], pair) for pair in pairs)
    found: dict[Pair, int] = {}
    level = focus
    for distance in range(1, depth + 1):
        fresh = [pair for name in level for pair in leaving.pop(name, ())]
        found |= dict.fromkeys(fresh, distance)
        level = {pair[not backward] for pair in fresh}
    return found


def cycles(found: Mapping[Pair, Dependency], focus: set[str]) -> list[tuple[list[str], list[str]]]:
    """Each group that all depend on one another, with a shortest loop: from the focus if it can."""
    import networkx as nx

    graph = nx.DiGraph(pair for pair, dependency in found.items() if dependency.is_firm)
    components = []
    for members in nx.strongly_connected_components(graph):
        if len(members) > 1:
            start = min(members & focus or members)
            paths = nx.single_source_shortest_path(graph, start)
            loops = (paths[last] for last in graph.predecessors(start) if last in members)
            components.append((sorted(members), [*min(loops, key=len), start]))
    return sorted(components, key=lambda component: (-len(component[0]), component))
