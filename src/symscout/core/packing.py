"""The parts that packed facts are made of: sections, arrays of numbers and lists of names.

An index may come from another machine, so nothing that is read back is trusted. It cannot run
code, it unpacks to a size in proportion to its own, and any fault is a `DamagedIndexError`.
"""

import struct
import zlib
from array import array
from collections.abc import Collection
from typing import Final

from symscout.core.errors import DamagedIndexError

LONGEST_NAME: Final = 4096
# Real facts shrink to about a quarter. Deflate can reach a thousandth, which is refused.
_MOST_INFLATION: Final = 32


def damaged() -> DamagedIndexError:
    return DamagedIndexError("some of its facts were damaged")


def compress(data: bytes) -> bytes:
    packed = zlib.compress(data, 1)
    if len(data) > _MOST_INFLATION * len(packed):
        # This takes at least a bit for each byte.
        plain = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        return plain.compress(data) + plain.flush()
    return packed


def decompress(packed: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(packed, _MOST_INFLATION * len(packed) + 1)
    except zlib.error:
        raise damaged() from None
    if not stream.eof:
        raise damaged()
    return data


def join_sections(*sections: bytes) -> bytes:
    sizes = struct.pack(f"<{len(sections)}I", *map(len, sections))
    return b"".join((sizes, *sections))


def split_sections(data: bytes, count: int) -> list[bytes]:
    start = 4 * count
    if len(data) < start:
        raise damaged()
    sections = []
    for size in struct.unpack_from(f"<{count}I", data):
        sections.append(data[start : start + size])
        start += size
    if start != len(data):
        raise damaged()
    return sections


def pack_numbers(numbers: list[int]) -> bytes:
    """Each takes 32 bits, and has no sign."""
    return array("I", numbers).tobytes()


def unpack_numbers(data: bytes) -> list[int]:
    if len(data) % 4:
        raise damaged()
    return array("I", data).tolist()


def pack_names(names: Collection[str]) -> bytes:
    text = "\0".join(names)
    if names and (text.count("\0") >= len(names) or max(map(len, names)) > LONGEST_NAME):
        text = "\0".join(name[:LONGEST_NAME].replace("\0", "\ufffd") for name in names)
    return text.encode("utf-8", "replace")


def unpack_names(data: bytes) -> list[str]:
    names = data.decode("utf-8", "replace").split("\0")
    if len(data) > LONGEST_NAME and max(map(len, names)) > LONGEST_NAME:
        raise damaged()
    return names
