"""A file's uses as arrays: the form in which they leave a worker, are stored and are resolved."""

from bisect import bisect_right
from typing import Final

from symscout.core.edges import EdgeKind
from symscout.core.expression_table import TableReader, TableWriter
from symscout.core.expressions import Expr
from symscout.core.packing import (
    compress,
    damaged,
    decompress,
    join_sections,
    pack_numbers,
    split_sections,
    unpack_numbers,
)

# Places in a file. Each is three numbers: the slot of the enclosing definition (0 for the file),
# the line and the byte column. The linker copies them to the edges, and never reads them.
Sites = bytes
SITE_BYTES: Final = 12
# A file's references to one thing in one way: their kind, expression, name as written, and places.
Use = tuple[str, Expr, str, Sites]

EDGE_KINDS: Final = [kind.value for kind in EdgeKind]
EDGE_CODES: Final = {kind: code for code, kind in enumerate(EDGE_KINDS)}


def pack_uses(
    offsets: dict[tuple[str, Expr, str], dict[int, list[int]]], line_starts: list[int]
) -> bytes:
    """`offsets` has the places of the uses by their kind, expression and name, and then by slot."""
    table = TableWriter()
    uses: list[int] = []
    sites: list[int] = []
    for (kind, expr, name), by_slot in offsets.items():
        before = len(sites)
        for slot, places in by_slot.items():
            for offset in places:
                line = bisect_right(line_starts, offset)
                sites.append(slot)
                sites.append(line)
                sites.append(offset - line_starts[line - 1])
        count = (len(sites) - before) // 3
        uses.extend((EDGE_CODES[kind], table.expression(expr), table.name(name), count))
    # Compressing the sites would take longer than all the rest, and save little.
    return join_sections(
        compress(join_sections(*table.sections(), pack_numbers(uses))), pack_numbers(sites)
    )


def unpack_uses(packed: bytes) -> list[Use]:
    body, sites = split_sections(packed, 2)
    names, entries, records = split_sections(decompress(body), 3)
    table, numbers = TableReader(names, entries), unpack_numbers(records)
    if len(numbers) % 4:
        raise damaged()
    uses: list[Use] = []
    start = 0
    for at in range(0, len(numbers), 4):
        code, end = numbers[at], start + SITE_BYTES * numbers[at + 3]
        if code >= len(EDGE_KINDS) or not start < end <= len(sites):
            raise damaged()
        expr, name = table.expression_or_question(numbers[at + 1]), table.name(numbers[at + 2])
        uses.append((EDGE_KINDS[code], expr, name, sites[start:end]))
        start = end
    return uses


def unpack_sites(sites: Sites) -> list[tuple[int, int, int]]:
    """The slot, line and column of each."""
    numbers = unpack_numbers(sites)
    return [(numbers[at], numbers[at + 1], numbers[at + 2]) for at in range(0, len(numbers), 3)]
