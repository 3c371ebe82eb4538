"""Read packed edges with NumPy, many at a time."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from symscout.core.edges import EdgeKind, Reason
from symscout.core.packed_edges import PackedEdges
from symscout.core.packed_uses import SITE_BYTES
from symscout.core.packing import damaged, join_sections, split_sections
from symscout.core.symbols import POSITION_BITS

_Numbers = NDArray[np.int64]

# The fields of `packed_edges.GROUP`.
_GROUP = np.dtype(
    [
        ("target", "<i8"),
        ("via", "<i8"),
        ("name", "<u4"),
        ("end", "<u4"),
        ("kind", "u1"),
        ("reason", "u1"),
    ]
)
_SLOT_MASK = (1 << POSITION_BITS) - 1
# Enough for NumPy's cost for each call to vanish, and few enough to stay in the processor's cache.
_BATCH_BYTES = 500_000


def targets_of(edges: PackedEdges) -> _Numbers:
    """For each group: a key, a `name_target`, or 0 if the target is outside the repository."""
    return np.frombuffer(edges.groups, _GROUP)["target"].copy()


def files_reached(packed: bytes) -> set[int]:
    """The ids of the files that hold a target, or a symbol that one is reached through."""
    groups = np.frombuffer(PackedEdges(packed).groups, _GROUP)
    keys = np.concatenate((groups["target"], groups["via"]))
    return set((keys[keys > 0] >> POSITION_BITS).tolist())


def with_file_ids(packed: bytes, ids: Mapping[int, int]) -> bytes:
    """The same edges, for an index in which the files have other ids."""
    _, *rest = split_sections(packed, 3)
    changed = np.frombuffer(PackedEdges(packed).groups, _GROUP).copy()
    old, new = np.array(sorted(ids.items()), np.int64).T
    for keys in (changed["target"], changed["via"]):
        own = keys[keys > 0]
        places = old.searchsorted(own >> POSITION_BITS).clip(max=len(old) - 1)
        if (old[places] != own >> POSITION_BITS).any():
            raise damaged()
        keys[keys > 0] = new[places] << POSITION_BITS | own & _SLOT_MASK
    return join_sections(changed.tobytes(), *rest)


def target_rows(by_file: dict[int, _Numbers]) -> _Numbers:
    """In order, a row for each group that has a target: that target, and the group's key."""
    if not by_file:
        return np.empty((0, 2), np.int64)
    files = sorted(by_file.items())
    targets = np.concatenate([own for _, own in files])
    keys = np.concatenate([np.arange(len(own)) + (i << POSITION_BITS) for i, own in files])
    order = targets.argsort(kind="stable")
    order = order[targets[order] != 0]
    return np.column_stack((targets[order], keys[order]))


def groups_of_kinds(edges: PackedEdges, codes: Iterable[int]) -> list[int]:
    is_wanted = np.zeros(256, bool)
    is_wanted[list(codes)] = True
    return np.flatnonzero(is_wanted[np.frombuffer(edges.groups, _GROUP)["kind"]]).tolist()


def groups_from(edges: PackedEdges, slots: Iterable[int]) -> list[int]:
    """The groups with a site in one of these symbols."""
    sites = np.flatnonzero(np.isin(_slots(edges.sites), list(slots)))
    ends = np.frombuffer(edges.groups, _GROUP)["end"]
    return list(dict.fromkeys(ends.searchsorted(sites, "right").tolist()))


def edge_rows(files: Iterable[tuple[int, bytes]]) -> Iterator[_Numbers]:
    """The resolved edges, in batches of rows: source, target, kind, reason, number of sites."""
    for batch in _batches(files):
        groups, edges = _edge_of_each_site(batch)
        distinct, firsts, totals = np.unique(edges, return_index=True, return_counts=True)
        order = firsts.argsort(kind="stable")
        group, slot = distinct[order] >> POSITION_BITS, distinct[order] & _SLOT_MASK
        counts = np.array([each.count for each in batch.values()], np.int64)
        first_keys = np.repeat(np.array(list(batch), np.int64) << POSITION_BITS, counts)
        shared = (groups[field][group] for field in ("target", "kind", "reason"))
        yield np.column_stack((first_keys[group] + slot, *shared, totals[order]))


def count_edges(files: Iterable[tuple[int, bytes]]) -> int:
    """How many rows `edge_rows` gives."""
    ordered = (np.sort(_edge_of_each_site(batch)[1]) for batch in _batches(files))
    return sum(int(np.count_nonzero(np.diff(edges, prepend=-1))) for edges in ordered)


def _batches(files: Iterable[tuple[int, bytes]]) -> Iterator[dict[int, PackedEdges]]:
    batch: dict[int, PackedEdges] = {}
    size = 0
    for file_id, packed in files:
        batch[file_id] = PackedEdges(packed)
        if (size := size + len(packed)) > _BATCH_BYTES:
            yield batch
            batch, size = {}, 0
    yield batch


def _edge_of_each_site(files: dict[int, PackedEdges]) -> tuple[NDArray[np.void], _Numbers]:
    """All their groups, and for each resolved site its group's position followed by its slot."""
    groups = np.frombuffer(b"".join([each.groups for each in files.values()]), _GROUP)
    slots = _slots(b"".join([each.sites for each in files.values()]))
    counts = np.array([each.count for each in files.values()], np.int64)
    sites = np.array([len(each.sites) // SITE_BYTES for each in files.values()], np.int64)
    sizes = np.diff(groups["end"] + np.repeat(sites.cumsum() - sites, counts), prepend=0)
    is_sound = (sizes > 0) & (groups["kind"] < len(EdgeKind)) & (groups["reason"] < len(Reason))
    if not is_sound.all() or sizes.sum() != len(slots):
        raise damaged()
    edges = np.repeat(np.arange(len(groups)) << POSITION_BITS, sizes) | (slots & _SLOT_MASK)
    return groups, edges[np.repeat(groups["target"] > 0, sizes)]


def _slots(sites: bytes) -> NDArray[np.uint32]:
    return np.frombuffer(sites, np.uint32)[::3]
