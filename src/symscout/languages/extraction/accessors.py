"""The getters and setters that a tool makes for fields, and that no source spells out."""

from collections.abc import Iterator
from typing import NamedTuple

from symscout.core.expressions import Expr
from symscout.core.symbols import Definition, Kind
from symscout.languages.extraction.expression_parts import attributed
from symscout.languages.extraction.expression_reader import ExpressionReader
from symscout.languages.parsing.definitions import Definitions


class Accessor(NamedTuple):
    slot: int
    # None for a setter.
    result: Expr | None
    field: Definition
    # Of the field's name.
    offset: int


def define_accessors(expr_reader: ExpressionReader, definitions: Definitions) -> Iterator[Accessor]:
    """Define those that the type does not declare itself."""
    outline = expr_reader.outline
    if not (accessors := outline.matching("accessor")):
        return
    fields = {block.name_offset: found for block, found in definitions.of_block.items()}
    taken = {d.qualified_name for d in definitions.found if d.kind is Kind.METHOD}
    for pattern, captures in accessors:
        place, written = captures["name"][0], captures["type"][0]
        field = fields.get(offset := place.start_byte)
        if field is None or field.parent is None:
            continue
        owner, prefix = definitions.found[field.parent], pattern.settings["prefix"] or ""
        name = _name(prefix, outline.source.text_of(place), outline.source.text_of(written))
        if (qualified_name := f"{owner.qualified_name}.{name}") not in taken:
            taken.add(qualified_name)
            method = definitions.member(owner.slot, name, place)
            if method.is_implicit:
                method.kind, method.exported = Kind.METHOD, owner.exported
                result = attributed(expr_reader.type(written), pattern.reason)
                yield Accessor(method.slot, result if prefix == "get" else None, field, offset)


def _name(prefix: str, field: str, written_type: str) -> str:
    """As JavaBeans has it, the getter of a `boolean` starts with `is`, and says so only once."""
    if written_type == "boolean":
        prefix = "is" if prefix == "get" else prefix
        field = field[2:] if field.startswith("is") and field[2:3].isupper() else field
    return prefix + field[:1].upper() + field[1:]
