"""Turn what a scanner found into a file's interface and uses."""

from itertools import accumulate

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.core.expressions import Expr
from symscout.core.facts import Alias, Declaration, Inclusion, Interface, PackedLinks
from symscout.core.packed_interface import pack_interface
from symscout.core.packed_uses import pack_uses
from symscout.core.relations import grouped
from symscout.core.symbols import Definition, Kind
from symscout.languages.parsing.source import NestedSpans, outer_first
from symscout.languages.scanner import Entry, Reference, Wildcard

# How many definitions of one local name are weighed against one another.
_MOST_NAMESAKES = 50


def read_scanned_links(
    text: str, defined: dict[Entry, Definition], found: list[Reference | Wildcard]
) -> PackedLinks:
    spans = [(entry.start, entry.end, each.slot) for entry, each in defined.items()]
    slots = NestedSpans(outer_first(spans), 0)
    local = grouped((entry.full_name, entry) for entry in defined if entry.is_local)
    places: dict[tuple[str, Expr, str], dict[int, list[int]]] = {}
    references = sorted((r for r in found if isinstance(r, Reference)), key=lambda r: r.offset)
    before = in_bytes = 0
    for kind, name, offset, target in references:
        in_bytes += len(text[before:offset].encode("utf-8", "replace"))
        before, slot = offset, slots.at(offset)
        if target[0] == x.NAME and (entry := _visible(local.get(target[1], []), offset)):
            target = (x.SYMBOL, defined[entry].slot)
        if kind is EdgeKind.CALL:
            target = (x.CALL, target, None)
        elif kind is EdgeKind.INHERIT:
            target = (x.INHERITS, (x.SYMBOL, slot), target)
        places.setdefault((kind.value, target, name), {}).setdefault(slot, []).append(in_bytes)

    modules = list(dict.fromkeys(each.module for each in found if isinstance(each, Wildcard)))
    interface = Interface(
        declarations=tuple(
            _declaration(entry, each)
            for entry, each in defined.items()
            if each.kind is not Kind.TEST
        ),
        aliases=tuple(Alias("", "", (x.MODULE, module)) for module in modules),
        inclusions=tuple(Inclusion("", module) for module in sorted(modules)),
    )
    lines = text.encode("utf-8", "replace").split(b"\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    mentions = x.names_in(tuple(target for _, target, _ in places))
    return PackedLinks(
        pack_interface(interface), pack_uses(places, starts), "\n".join(sorted(mentions))
    )


def _visible(entries: list[Entry], offset: int) -> Entry | None:
    """Of local entries with one name, the innermost whose parent stands around an offset."""
    around = [
        (entry.parent.start if entry.parent else -1, position)
        for position, entry in enumerate(entries[:_MOST_NAMESAKES])
        if entry.parent is None or entry.parent.start <= offset < entry.parent.end
    ]
    return entries[max(around)[1]] if around else None


def _declaration(entry: Entry, definition: Definition) -> Declaration:
    full_name = entry.full_name or definition.qualified_name
    is_folded = not full_name.endswith(definition.name)
    return Declaration(
        definition.slot,
        definition.name.lower() if is_folded else definition.name,
        full_name,
        definition.kind,
        definition.exported,
        is_stub=False,
        is_local=entry.is_local,
        is_implicit=False,
        is_property=False,
        type=entry.type,
        bases=entry.bases,
        generics=(),
        parameters=(),
        implements=None,
    )
