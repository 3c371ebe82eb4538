"""Group the project's files by how their symbols use one another, and name the groups."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from posixpath import commonpath, dirname, splitext

import numpy as np

from symscout.core.symbols import POSITION_BITS
from symscout.languages.registry import SEMANTICS
from symscout.storage.snapshot import Snapshot

_SEED = 1
# A file's tie to its folder, beside a total of 1 for its ties to the files that it uses.
_FOLDER_TIE = 0.3
_STRONGEST_TIES = 8
# Louvain stops once a round adds less than this to modularity.
_LEAST_GAIN = 1e-3
_MAJORITY = 0.6

Ties = dict[tuple[str, str], int]


def source_paths(index: Snapshot) -> list[str]:
    files = index.indexed_files
    return [file.path for file in files if not file.role and file.language in SEMANTICS]


def file_ties(index: Snapshot) -> Ties:
    """For two source files, how many pairs of symbols lead from the first to the second."""
    paths = {index.file_ids[path]: path for path in source_paths(index)}
    sources, targets = index.catalog.uses >> POSITION_BITS
    pairs, counts = np.unique(sources << 32 | targets, return_counts=True)
    rows = zip((pairs >> 32).tolist(), (pairs & 0xFFFFFFFF).tolist(), counts.tolist(), strict=True)
    # By path, as ids depend on the order in which files were indexed.
    return dict(
        sorted(
            ((paths[a], paths[b]), n) for a, b, n in rows if a != b and a in paths and b in paths
        )
    )


def named_clusters(index: Snapshot) -> dict[str, list[str]]:
    """The largest first, and in each the most central file first."""
    ties = file_ties(index)
    groups = sorted(_louvain(ties), key=lambda group: (-len(group), min(group)))
    group_of = {path: number for number, group in enumerate(groups) for path in group}
    weights: defaultdict[str, float] = defaultdict(float)
    for (source, target), count in ties.items():
        if group_of[source] == group_of[target]:
            weights[target] += math.sqrt(count)
            weights[source] += math.sqrt(count) / 2
    namer = _Namer(list(group_of))
    ranked = [sorted(group, key=lambda path: (-weights[path], path)) for group in groups]
    return {namer.name(group): group for group in ranked}


def _louvain(ties: Ties) -> list[list[str]]:
    if not ties:
        return []
    import networkx as nx

    paths = sorted({path for pair in ties for path in pair})
    # Numbers, because the order of a set of strings differs from one process to the next.
    nodes = {name: n for n, name in enumerate([*paths, *sorted(set(map(dirname, paths)))])}
    weights: defaultdict[tuple[int, int], float] = defaultdict(float)
    for one, other, weight in _weighted(ties):
        weights[min(nodes[one], nodes[other]), max(nodes[one], nodes[other])] += weight
    weights |= {(nodes[path], nodes[dirname(path)]): _FOLDER_TIE for path in paths}
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    found = nx.community.louvain_communities(graph, threshold=_LEAST_GAIN, seed=_SEED)
    groups = ([paths[node] for node in group if node < len(paths)] for group in found)
    return [group for group in groups if group]


def _weighted(ties: Ties) -> Iterator[tuple[str, str, float]]:
    """Each file has one vote to share out. Using what everything uses says little about it."""
    users = Counter(target for _, target in ties)
    used = defaultdict(list)
    for (source, target), count in ties.items():
        used[source].append((math.sqrt(count / users[target]), target))
    for source, targets in used.items():
        strongest = sorted(targets, reverse=True)[:_STRONGEST_TIES]
        total = max(1.0, sum(weight for weight, _ in strongest))
        yield from ((source, target, weight / total) for weight, target in strongest)


class _Namer:
    """Names come from paths, which change less often than symbols do."""

    def __init__(self, paths: list[str]) -> None:
        self._sizes = _folder_sizes(paths)
        self._root = commonpath([dirname(path) for path in paths]) if paths else ""
        self._taken: set[str] = set()

    def name(self, group: list[str]) -> str:
        name = next(name for name in self._candidates(group) if name not in self._taken)
        self._taken.add(name)
        return name

    def _candidates(self, group: list[str]) -> Iterator[str]:
        sizes = _folder_sizes(group)
        for folder in sorted(sizes, key=lambda folder: (-sizes[folder], -len(folder), folder)):
            if sizes[folder] >= _MAJORITY * max(len(group), self._sizes[folder]):
                yield self._short(folder)
        yield " + ".join(self._short(splitext(path)[0]) for path in group[:2])
        yield group[0]

    def _short(self, path: str) -> str:
        return path.removeprefix(f"{self._root}/")


def _folder_sizes(paths: list[str]) -> Counter[str]:
    return Counter(path[:end] for path in paths for end, letter in enumerate(path) if letter == "/")
