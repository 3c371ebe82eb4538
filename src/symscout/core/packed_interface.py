"""A file's interface as arrays, from which one declaration can be read without the others."""

from typing import Final

from symscout.core.expression_table import TableReader, TableWriter
from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Declaration, Extension, Inclusion, Interface, Parameter, Side
from symscout.core.packing import (
    compress,
    damaged,
    decompress,
    join_sections,
    pack_names,
    pack_numbers,
    split_sections,
    unpack_names,
    unpack_numbers,
)
from symscout.core.postings import POSTING_BYTES, postings_of
from symscout.core.symbols import POSITION_BITS, Kind

_KINDS: Final = list(Kind)
_SIDES: Final = list(Side)
_KIND_CODES: Final = {kind: code for code, kind in enumerate(_KINDS)}


def pack_interface(interface: Interface) -> bytes:
    """What a program needs of every file comes first, and is not compressed."""
    table = TableWriter()
    records: list[int] = []
    sizes = []
    for declaration in interface.declarations:
        before = len(records)
        _write_declaration(table, declaration, records)
        sizes.append(len(records) - before)
    rest = [len(interface.aliases)]
    for alias in interface.aliases:
        rest.extend((table.name(alias.scope), table.name(alias.name)))
        rest.extend((table.expression(alias.target), alias.is_passed_on | alias.is_implied << 1))
    rest.append(len(interface.extensions))
    for extension in interface.extensions:
        rest.extend((table.name(extension.prefix), table.expression(extension.target)))
        rest.append(len(extension.bases))
        rest.extend([table.expression(base) for base in extension.bases])
    slots = [declaration.slot for declaration in interface.declarations]
    body = join_sections(*table.sections(), *map(pack_numbers, (slots, sizes, records, rest)))
    heading = [interface.package, *(text for each in interface.inclusions for text in each)]
    return join_sections(pack_names(heading), postings_of(interface), compress(body))


def _write_declaration(table: TableWriter, declaration: Declaration, record: list[int]) -> None:
    d = declaration
    flags = d.exported | d.is_stub << 1 | d.is_local << 2 | d.is_implicit << 3 | d.is_property << 4
    flags |= d.is_readonly << 5 | d.is_alias << 6 | d.is_delegate << 7 | d.side << 8
    record.extend((table.name(d.name), table.name(d.qualified_name), _KIND_CODES[d.kind], flags))
    record.extend((table.expression(d.type), table.expression(d.implements), len(d.bases)))
    for base in d.bases:
        record.append(table.expression(base))
    record.append(len(d.generics))
    for generic in d.generics:
        record.append(table.name(generic))
    record.append(len(d.parameters))
    for p in d.parameters:
        flags = p.is_optional | p.is_rest << 1 | p.is_receiver << 2 | p.is_pointer << 3
        record.extend((table.name(p.name), table.expression(p.type), table.name(p.label), flags))
    record.extend((d.owner_arity, table.name(d.namespace), d.owner_slot))
    record.append(table.expression(d.receiver))


class _Record:
    """Reads numbers in turn, as what they stand for."""

    def __init__(self, table: TableReader, numbers: list[int], start: int, end: int) -> None:
        self._table = table
        self._numbers = numbers
        self._at = start
        self._end = end

    def number(self) -> int:
        if self._at >= self._end:
            raise damaged()
        self._at += 1
        return self._numbers[self._at - 1]

    def name(self) -> str:
        return self._table.name(self.number())

    def expression(self) -> Expr:
        return self._table.expression(self.number())

    def optional(self) -> Expr | None:
        return self._table.optional(self.number())

    def expressions(self) -> tuple[Expr, ...]:
        count = self.number()
        return tuple([self.expression() for _ in range(count)]) if count else ()

    def names(self) -> tuple[str, ...]:
        count = self.number()
        return tuple([self.name() for _ in range(count)]) if count else ()

    def parameter(self) -> Parameter:
        name, declared, label, flags = self.name(), self.optional(), self.name(), self.number()
        return Parameter(
            name, declared, flags & 1 > 0, flags & 2 > 0, label, flags & 4 > 0, flags & 8 > 0
        )

    def alias(self) -> Alias:
        scope, name, target, flags = self.name(), self.name(), self.expression(), self.number()
        return Alias(scope, name, target, flags & 1 > 0, flags & 2 > 0)

    def extension(self) -> Extension:
        return Extension(self.name(), self.expression(), self.expressions())


class PackedInterface:
    """Making one unpacks only the file's package and inclusions."""

    def __init__(self, packed: bytes) -> None:
        heading, self.postings, _ = split_sections(packed, 3)
        self.data = packed
        self.heading = unpack_names(heading)
        if len(self.heading) % 3 != 1 or len(self.postings) % POSTING_BYTES:
            raise damaged()

    @property
    def package(self) -> str:
        return self.heading[0]

    @property
    def inclusions(self) -> tuple[Inclusion, ...]:
        texts = self.heading
        return tuple([Inclusion(*texts[at : at + 3]) for at in range(1, len(texts), 3)])


class InterfaceBody:
    """A declaration's *row* is its position in the interface."""

    def __init__(self, packed: PackedInterface) -> None:
        body = decompress(split_sections(packed.data, 3)[2])
        names, entries, slots, sizes, records, rest = split_sections(body, 6)
        self._table = TableReader(names, entries)
        self.slots = unpack_numbers(slots)
        self._records = unpack_numbers(records)
        self._starts = [0]
        for size in unpack_numbers(sizes):
            self._starts.append(self._starts[-1] + size)
        if len(self._starts) != len(self.slots) + 1 or self._starts[-1] != len(self._records):
            raise damaged()
        self._rest = rest

    def declaration(self, row: int) -> Declaration:
        if not 0 <= row < len(self.slots) or self.slots[row] >> POSITION_BITS:
            raise damaged()
        record = _Record(self._table, self._records, self._starts[row], self._starts[row + 1])
        name, qualified_name = record.name(), record.name()
        kind, flags = record.number(), record.number()
        if kind >= len(_KINDS) or flags >> 8 >= len(_SIDES):
            raise damaged()
        declared, implements = record.optional(), record.optional()
        return Declaration(
            self.slots[row],
            name,
            qualified_name,
            _KINDS[kind],
            flags & 1 > 0,
            flags & 2 > 0,
            flags & 4 > 0,
            flags & 8 > 0,
            flags & 16 > 0,
            declared,
            record.expressions(),
            record.names(),
            tuple([record.parameter() for _ in range(record.number())]),
            implements,
            record.number(),
            record.name(),
            flags & 32 > 0,
            record.number(),
            record.optional(),
            _SIDES[flags >> 8],
            flags & 64 > 0,
            flags & 128 > 0,
        )

    def aliases_and_extensions(self) -> tuple[list[Alias], list[Extension]]:
        numbers = unpack_numbers(self._rest)
        record = _Record(self._table, numbers, 0, len(numbers))
        aliases = [record.alias() for _ in range(record.number())]
        return aliases, [record.extension() for _ in range(record.number())]


def unpack_interface(data: bytes) -> Interface:
    packed = PackedInterface(data)
    body = InterfaceBody(packed)
    declarations = tuple([body.declaration(row) for row in range(len(body.slots))])
    aliases, extensions = body.aliases_and_extensions()
    return Interface(
        packed.package, declarations, tuple(aliases), tuple(extensions), packed.inclusions
    )
