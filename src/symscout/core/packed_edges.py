"""A file's edges as arrays: a record for each group that shares a target, and then their sites.

The sites of a group that lie in one symbol make an `Edge`. A file has several times as many edges
as groups, so they are told apart only when they are read.
"""

import struct
import zlib
from collections.abc import Iterable
from typing import Final

from symscout.core.edges import Edge, EdgeKind, Reason
from symscout.core.packed_uses import EDGE_CODES, SITE_BYTES, Sites
from symscout.core.packing import (
    damaged,
    join_sections,
    pack_names,
    split_sections,
    unpack_names,
    unpack_numbers,
)
from symscout.core.symbols import POSITION_BITS

# What edges from several sources may share: target, kind, reason, via and name.
EdgeGroup = tuple[int | None, str, Reason, int | None, str]

# Target, via, the number of the name, the number of sites up to its last, kind and reason.
GROUP: Final = struct.Struct("<qqIIBB")
GROUP_BYTES: Final = 26
_MOST_GROUPS: Final = 1 << POSITION_BITS
_KINDS: Final = list(EdgeKind)
_REASONS: Final = list(Reason)


def name_target(name: str) -> int:
    """Stands for the target of an unresolved reference. No symbol's key is negative."""
    return -1 - zlib.crc32(name.encode("utf-8", "replace"))


def pack_edges(groups: dict[EdgeGroup, list[Sites]]) -> bytes:
    names = {"": 0}
    records: list[bytes] = []
    sites: list[bytes] = []
    size = 0
    for (target, kind, reason, via, name), places in groups.items():
        if len(records) == _MOST_GROUPS:
            break
        for each in places:
            size += len(each)
        sites.extend(places)
        if target is None:
            target = name_target(name) if reason is Reason.SAME_NAME else 0
        number, end = names.setdefault(name, len(names)), size // SITE_BYTES
        records.append(GROUP.pack(target, via or 0, number, end, EDGE_CODES[kind], reason))
    return join_sections(b"".join(records), b"".join(sites), pack_names(names))


class PackedEdges:
    def __init__(self, packed: bytes) -> None:
        self.groups, self.sites, self._names = split_sections(packed, 3)
        if len(self.groups) % GROUP_BYTES or len(self.sites) % SITE_BYTES:
            raise damaged()
        self.count = len(self.groups) // GROUP_BYTES

    def edges(
        self, file_id: int, path: str, groups: Iterable[int], slots: set[int] | None = None
    ) -> list[Edge]:
        """Those of some groups, which are in order; with `slots`, only those from these symbols."""
        found: list[Edge] = []
        names: list[str] = []
        first_key, reached = file_id << POSITION_BITS, 0
        for group in groups:
            if not 0 <= group < self.count:
                raise damaged()
            at = group * GROUP_BYTES
            target, via, name, end, kind, reason = GROUP.unpack_from(self.groups, at)
            start = GROUP.unpack_from(self.groups, at - GROUP_BYTES)[3] if group else 0
            if not reached <= start < end <= len(self.sites) // SITE_BYTES:
                raise damaged()
            reached = end
            if name and not names:
                names = unpack_names(self._names)
            if kind >= len(_KINDS) or reason >= len(_REASONS) or (name and name >= len(names)):
                raise damaged()
            for slot, places in self._places(start, end, slots).items():
                places.sort()
                found.append(
                    Edge(
                        first_key + slot,
                        target if target > 0 else None,
                        _KINDS[kind],
                        _REASONS[reason],
                        via or None,
                        names[name] if name else "",
                        path,
                        places,
                    )
                )
        return found

    def _places(
        self, start: int, end: int, slots: set[int] | None
    ) -> dict[int, list[tuple[int, int]]]:
        numbers = unpack_numbers(self.sites[start * SITE_BYTES : end * SITE_BYTES])
        places: dict[int, list[tuple[int, int]]] = {}
        for at in range(0, len(numbers), 3):
            slot = numbers[at]
            if slots is None or slot in slots:
                places.setdefault(slot, []).append((numbers[at + 1], numbers[at + 2]))
        return places
