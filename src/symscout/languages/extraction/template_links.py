"""Move the uses that were found in a template's translation to their places in the template."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.facts import PackedLinks
from symscout.core.packed_interface import pack_interface, unpack_interface
from symscout.core.packed_uses import pack_uses, unpack_sites, unpack_uses
from symscout.languages.parsing.source import Source
from symscout.languages.templates.translation import Form, Translation


def in_template(links: PackedLinks, translation: Translation) -> PackedLinks:
    interface = unpack_interface(links.interface)
    inclusions = (*interface.inclusions, *translation.inclusions)
    packed = pack_interface(interface._replace(inclusions=inclusions))
    return PackedLinks(packed, _moved(links.uses, translation), links.mentions)


def _moved(uses: bytes, translation: Translation) -> bytes:
    line_starts = Source(translation.code).line_starts
    moved: dict[tuple[str, Expr, str], dict[int, list[int]]] = {}
    for kind, expr, name, sites in unpack_uses(uses):
        marked = _marked(expr, translation.reason)
        for slot, line, column in unpack_sites(sites):
            offset = line_starts[line - 1] + column
            if (piece := translation.piece_at(offset)) is None:
                continue
            key = kind, expr if piece.form is Form.KEPT else marked, name
            if piece.form is Form.STAND_IN:
                key = kind, marked, translation.spelling(piece.origin, piece.origin_end)
            moved.setdefault(key, {}).setdefault(slot, []).append(translation.origin(offset))
    return pack_uses(moved, Source(translation.source).line_starts)


def _marked(use: Expr, reason: Reason) -> Expr:
    """A question cannot stand inside an expression, so what it asks about is marked instead."""
    if use[0] in (x.IMPLIED, x.ONLY):
        return (use[0], _marked(use[1], reason), *use[2:])
    return use if use[0] in (x.INHERITS, x.OVERRIDES) else (x.FRAMEWORK, reason.value, use)
