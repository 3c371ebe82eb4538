"""Group the project's files by how their symbols use one another, and name the groups."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from posixpath import basename, dirname, join

import numpy as np

from symscout.core.symbols import POSITION_BITS
from symscout.languages.registry import SEMANTICS
from symscout.languages.semantics import words
from symscout.storage.snapshot import Snapshot

_SEED = 1
# A file's tie to its folder, where the only use of another file has a weight of 1.
_FOLDER_TIE = 0.5
_STRONGEST_TIES = 8
# Louvain stops once a round adds less than this to modularity.
_LEAST_GAIN = 1e-3
# Beyond this many files the resolution rises, or a large project would have a few vast groups.
_SMALL_PROJECT = 100
# A folder is named if it holds this share of a group, and this many characters will do for it.
_MAIN_SHARE = 0.45
_SHORT = 24
_INDEX_FILES = words("__init__ index init lib mod")
_PLAIN_FOLDERS = words("Sources include lib src")

FileEdgeWeights = dict[tuple[str, str], int]


def source_paths(index: Snapshot) -> list[str]:
    files = index.indexed_files
    return [file.path for file in files if not file.role and file.language in SEMANTICS]


def file_edge_weights(index: Snapshot) -> FileEdgeWeights:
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
    """The groups with their names, largest first, each with its most central file first."""
    ties = file_edge_weights(index)
    groups = sorted(_louvain(ties), key=lambda group: (-len(group), min(group)))
    group_of = {path: number for number, group in enumerate(groups) for path in group}
    weights: defaultdict[str, float] = defaultdict(float)
    for (source, target), count in ties.items():
        if group_of.get(source, -1) == group_of.get(target):
            weights[target] += math.sqrt(count)
            weights[source] += math.sqrt(count)
    namer = _Namer(list(group_of))
    ranked = [sorted(group, key=lambda path: (-weights[path], path)) for group in groups]
    return {namer.name(group): group for group in ranked}


def _louvain(ties: FileEdgeWeights) -> list[list[str]]:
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
    resolution = max(1.0, (len(paths) / _SMALL_PROJECT) ** 0.4)
    found = nx.community.louvain_communities(
        graph, resolution=resolution, threshold=_LEAST_GAIN, seed=_SEED
    )
    groups = ([paths[node] for node in group if node < len(paths)] for group in found)
    return [group for group in groups if len(group) > 1]


def _weighted(ties: FileEdgeWeights) -> Iterator[tuple[str, str, float]]:
    """Weight the edges, discounting files that everything uses and files that use everything."""
    users = Counter(target for _, target in ties)
    used = defaultdict(list)
    for (source, target), count in ties.items():
        used[source].append((math.sqrt(count / users[target]), target))
    for source, targets in used.items():
        strongest = sorted(targets, reverse=True)[:_STRONGEST_TIES]
        total = math.sqrt(max(1.0, sum(weight for weight, _ in strongest)))
        yield from ((source, target, weight / total) for weight, target in strongest)


class _Namer:
    """Names the groups after paths, which change less often than symbols do."""

    def __init__(self, paths: list[str]) -> None:
        self._files = len(paths)
        self._sizes = _folder_sizes(paths)
        self._folders = _shortened(self._sizes)
        self._modules = _shortened(set(map(_module, paths)))
        self._taken: set[str] = set()

    def name(self, group: list[str]) -> str:
        name = next(name for name in self._candidates(group) if name not in self._taken)
        self._taken.add(name)
        return name

    def _candidates(self, group: list[str]) -> Iterator[str]:
        """A folder that it fills; else its most central modules, with its main folder if any."""
        sizes, central = _folder_sizes(group), _folder_sizes(group[:2])
        folders = sorted(sizes, key=lambda folder: (-folder.count("/"), -sizes[folder], folder))
        for folder in folders:
            if central[folder] and sizes[folder] >= max(len(group), self._sizes[folder]) / 2:
                yield self._folders[folder]
        modules = list(dict.fromkeys(map(_module, group)))
        for folder in folders:
            name, is_narrow = self._folders[folder], self._sizes[folder] < self._files / 2
            if is_narrow and sizes[folder] >= _MAIN_SHARE * len(group) and len(name) <= _SHORT:
                for module in (module for module in modules[:2] if module != folder):
                    if module.startswith(f"{folder}/"):
                        yield f"{name} ({basename(module)})"
                    yield f"{name} + {self._modules[module]}"
        yield " + ".join(self._modules[module] for module in modules[:2])
        yield group[0]


def _module(path: str) -> str:
    folder, name = dirname(path), basename(path).lstrip(".").partition(".")[0]
    return folder if folder and name in _INDEX_FILES else join(folder, name)


def _shortened(paths: Iterable[str]) -> dict[str, str]:
    """For each path, its shortest ending that says something and that no other has."""
    endings = {}
    for path in paths:
        parts = path.split("/")
        starts = [n for n, part in enumerate(parts) if part not in _PLAIN_FOLDERS]
        endings[path] = ["/".join(parts[start:]) for start in reversed(starts)]
    counts = Counter(ending for each in endings.values() for ending in each)
    return {path: next((e for e in each if counts[e] == 1), path) for path, each in endings.items()}


def _folder_sizes(paths: list[str]) -> Counter[str]:
    """How many of the files are in or below each folder."""
    return Counter(path[:end] for path in paths for end, letter in enumerate(path) if letter == "/")
