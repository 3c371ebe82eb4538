"""Where a symbol stands in the whole: its community, and its place on a call chain."""

import hashlib
from collections import Counter
from functools import cache
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple

from symscout.analysis.structure import clusters, entry_chains
from symscout.analysis.structure.entry_chains import CallGraph, ChainPlace, ChainRole
from symscout.core.memory import once_for_each, without_collection
from symscout.core.symbols import POSITION_BITS
from symscout.storage.snapshot import Snapshot


class Community(NamedTuple):
    name: str
    # Its files, the most central first.
    paths: tuple[str, ...]


class Communities:
    def __init__(
        self,
        index: Snapshot,
        members: dict[str, list[str]],
        entries: list[tuple[int, str]],
        places: list[list[int]],
    ) -> None:
        joined = _with_present_files(index, members)
        self.all = [Community(name, tuple(paths)) for name, paths in joined.items() if paths]
        self.all.sort(key=lambda each: -len(each.paths))
        self._by_file = {index.file_ids[path]: each for each in self.all for path in each.paths}
        self._entries = entries
        self._places = {key: place for key, *place in places}

    def of(self, key: int) -> Community | None:
        """A symbol's community; None outside the project's source, or in an isolated file."""
        return self._by_file.get(key >> POSITION_BITS)

    def chain_of(self, key: int) -> ChainPlace | None:
        """A function's place on the chain of the nearest entry point."""
        if not (place := self._places.get(key)):
            return None
        entry, depth, calls_on = place
        return ChainPlace(*self._entries[entry], ChainRole.at(depth, bool(calls_on)), depth)


def _with_present_files(index: Snapshot, members: dict[str, list[str]]) -> dict[str, list[str]]:
    """Allow for added and removed files. A new one joins the main community of its folder."""
    known = {path: name for name, paths in members.items() for path in paths}
    by_folder: dict[str, str] = {}
    for (folder, name), _ in Counter((dirname(p), name) for p, name in known.items()).most_common():
        by_folder.setdefault(folder, name)
    present = dict.fromkeys(clusters.source_paths(index))
    joined = {name: [p for p in paths if p in present] for name, paths in members.items()}
    for path in present:
        if path not in known and dirname(path) in by_folder:
            joined[by_folder[dirname(path)]].append(path)
    return joined


@cache
def _method() -> str:
    """A hash of the code that does the work, so that a change to it takes effect."""
    sources = (Path(str(file)) for file in (__file__, clusters.__file__, entry_chains.__file__))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _work_out(index: Snapshot) -> object:
    return clusters.named_clusters(index), *CallGraph(index).places()


@once_for_each
def communities_of(index: Snapshot) -> Communities:
    """The communities, computed on first use and stored.

    Like PageRank, they outlast small updates.
    """
    basis = f"{_method()} {index.version.epoch} {index.graph.pagerank_checksum}"
    with without_collection():
        stored = index.derived_cache.get_or_compute("communities", basis, lambda: _work_out(index))
        return Communities(index, *stored)
