"""Records in packs that commits share, so that a later commit uploads only what is new."""

import secrets
import zlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from symscout.sharing.errors import StoreError, damaged
from symscout.sharing.manifest import MOST_INFLATION, MOST_RECORDS, Blob, Pack, checksum
from symscout.sharing.object_store import ObjectStore

PACKS = "packs"
# A record's key is a hash of what decides its content.
_ENTRY = np.dtype([("key", "<i8"), ("size", "<u4")])
_PACK_BYTES = 4 * 1024 * 1024
# Packs are downloaded together up to this size.
_DOWNLOAD_BYTES = 6 * 1024 * 1024
_MOST_SMALL_PACKS = 6
_STORED, _COMPRESSED = 0, 6


class _Contents(NamedTuple):
    pack: Pack
    keys: list[int]
    sizes: list[int]


class Packs:
    """Those of one git history."""

    def __init__(self, store: ObjectStore, history: str) -> None:
        self.store = store
        self.folder = f"{PACKS}/{history}"
        # The packs whose records have been read and found sound.
        self._sound: set[Blob] = set()

    def records(
        self, packs: Sequence[Pack], wanted: Container[int] | None = None
    ) -> Iterator[dict[int, bytes]]:
        """By key, a pack at a time. A pack that has none of the `wanted` is not downloaded."""
        chosen = []
        for each in self._contents(packs):
            is_kept = _kept(each) if wanted is None else [key in wanted for key in each.keys]
            if any(is_kept):
                chosen.append((each, is_kept))
        bodies = self._read([each.pack.records for each, _ in chosen])
        for (each, is_kept), body in zip(chosen, bodies, strict=True):
            spans = pairwise(accumulate(each.sizes, initial=0))
            yield {
                key: body[start:end]
                for key, (start, end), keeps in zip(each.keys, spans, is_kept, strict=True)
                if keeps
            }

    def write(
        self,
        keys: Sequence[int],
        record_of: Callable[[int], bytes],
        earlier: Sequence[Pack],
        *,
        compresses: bool = True,
    ) -> list[Pack]:
        """Packs that hold just these records, which keep what they can of the `earlier` ones."""
        lacking = dict.fromkeys(keys, True)
        kept = self._worth_keeping(earlier, lacking)
        # A damaged pack must not be handed on to every later commit.
        for _ in self._read([e.pack.records for e in kept if e.pack.records not in self._sound]):
            pass
        packs = []
        for each in kept:
            bits = "".join("0" if lacking.pop(key, False) else "1" for key in each.keys)
            packs.append(each.pack.model_copy(update={"dropped": f"{int(bits[::-1], 2):x}"}))
        level = _COMPRESSED if compresses else _STORED
        for records in _in_packs((key, record_of(key)) for key in lacking):
            entries = np.array([(key, len(data)) for key, data in records.items()], _ENTRY)
            index = self._put(entries.tobytes(), _COMPRESSED)
            packs.append(Pack(keys=index, records=self._put(b"".join(records.values()), level)))
        return packs

    def check_writable(self) -> None:
        name = f"{self.folder}/{secrets.token_hex(16)}"
        self.store.write(name, b"")
        # A publisher needs no right to delete, and a prune will take it for an unused pack.
        with suppress(StoreError):
            self.store.delete([name])

    def _worth_keeping(self, packs: Sequence[Pack], wanted: Container[int]) -> list[_Contents]:
        """Not those that are mostly outdated, nor so many small ones that reading gets slow."""
        useful = []
        for each in self._contents(packs):
            pairs = zip(each.keys, each.sizes, strict=True)
            size = sum(size for key, size in pairs if key in wanted)
            if 2 * size > each.pack.records.unpacked_size:
                useful.append((size, each))
        small = sorted((p for p in useful if 2 * p[0] < _PACK_BYTES), key=lambda pair: pair[0])
        merged: list[tuple[int, _Contents]] = []
        if len(small) >= _MOST_SMALL_PACKS:
            # Only packs of like size are merged, so that a record is seldom uploaded again.
            merged = small[:2]
            for pair in small[2:]:
                if pair[0] <= 2 * sum(size for size, _ in merged):
                    merged.append(pair)
        left = {each.pack for _, each in merged}
        return [each for _, each in useful if each.pack not in left]

    def _contents(self, packs: Sequence[Pack]) -> Iterator[_Contents]:
        for pack, data in zip(packs, self._read([pack.keys for pack in packs]), strict=True):
            if len(data) % _ENTRY.itemsize or len(data) > MOST_RECORDS * _ENTRY.itemsize:
                raise damaged("a pack's keys have the wrong size")
            entries = np.frombuffer(data, _ENTRY)
            if entries["size"].sum() != pack.records.unpacked_size or not entries["size"].all():
                raise damaged("a pack's keys do not fit its records")
            yield _Contents(pack, entries["key"].tolist(), entries["size"].tolist())

    def _read(self, blobs: Sequence[Blob]) -> Iterator[bytes]:
        for batch in _in_downloads(blobs):
            # A byte more shows that an object has grown.
            names = {f"{self.folder}/{blob.name}": blob.size + 1 for blob in batch}
            if len(names) < len(batch):
                raise damaged("it names a pack twice")
            for blob, data in zip(batch, self.store.read_many(names), strict=True):
                unpacked = _unpacked(blob, data)
                self._sound.add(blob)
                yield unpacked

    def _put(self, data: bytes, level: int) -> Blob:
        packed = zlib.compress(data, level)
        if len(data) > MOST_INFLATION * len(packed):
            packed = zlib.compress(data, _STORED)
        # No name is used twice, so `prune` never deletes a pack that was just written again.
        name = secrets.token_hex(16)
        self.store.write(f"{self.folder}/{name}", packed)
        return Blob(name=name, digest=checksum(packed), size=len(packed), unpacked_size=len(data))


def _kept(contents: _Contents) -> list[bool]:
    bits = f"{int(contents.pack.dropped, 16):0{len(contents.keys)}b}"[::-1]
    return [bit == "0" for bit in bits[: len(contents.keys)]]


def _unpacked(blob: Blob, data: bytes | None) -> bytes:
    if data is None:
        raise damaged("a pack is missing")
    if checksum(data) != blob.digest:
        raise damaged("a pack has the wrong checksum")
    if blob.unpacked_size > MOST_INFLATION * len(data):
        raise damaged("a pack unpacks to too much")
    stream = zlib.decompressobj()
    try:
        unpacked = stream.decompress(data, blob.unpacked_size + 1)
    except zlib.error:
        raise damaged("a pack cannot be unpacked") from None
    if not stream.eof or len(unpacked) != blob.unpacked_size:
        raise damaged("a pack has the wrong size")
    return unpacked


def _in_packs(records: Iterable[tuple[int, bytes]]) -> Iterator[Mapping[int, bytes]]:
    pack: dict[int, bytes] = {}
    size = 0
    for key, data in records:
        pack[key] = data
        if (size := size + len(data)) >= _PACK_BYTES or len(pack) == MOST_RECORDS:
            yield pack
            pack, size = {}, 0
    if pack:
        yield pack


def _in_downloads(blobs: Sequence[Blob]) -> Iterator[list[Blob]]:
    batch: list[Blob] = []
    size = 0
    for blob in blobs:
        batch.append(blob)
        if (size := size + blob.size) >= _DOWNLOAD_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
