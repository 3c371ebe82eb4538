"""Choose the caller and the callees of a symbol that bear most on a question."""

import posixpath
from collections.abc import Iterator, Mapping

from symscout.core.edges import CONFIDENT, TRUSTED
from symscout.core.symbols import CALLABLES, PASSAGES, Symbol
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.answer.quotes import heading, site
from symscout.search.vocabulary import rarity_in
from symscout.view.walk import Link

# A test is understood by the code that it exercises.
_CALLEES, _CALLEES_OF_TEST = 1, 3


def key_neighbours(
    packer: Packer, symbol: Symbol, chances: Mapping[int, float], rarity: Mapping[str, float]
) -> Iterator[Quote]:
    """`chances` has each candidate's chance by its key, and `rarity` the worth of each word."""
    if symbol.kind in PASSAGES:
        return

    def best_first(*, backward: bool) -> list[Link]:
        def relevance(link: Link) -> tuple[object, ...]:
            _, other = link.ends(backward=backward)
            words = rarity_in(other.name, rarity)
            is_own = not packer.context.index.is_secondary(other)
            is_sure, length = link.reason.confidence >= TRUSTED, other.end_line - other.start_line
            nearness = len(posixpath.commonpath([other.path, symbol.path]))
            return is_own, is_sure, chances.get(other.key, 0), words, nearness, length

        links = packer.context.walker(CONFIDENT).calls([symbol], backward=backward, callbacks=True)
        others = [link for link in links if link.source.key != link.target.key]
        return sorted(others, key=relevance, reverse=True)

    callers = best_first(backward=True)
    for link in callers[:1]:
        packer.link(link, is_needed=False)
        quote, count = site(link, Part.CALLER), len({each.source.key for each in callers})
        # Alone under its heading, it would read as the only one.
        notes = (f"1 of {count} callers" * (count > 1), quote.note)
        yield quote._replace(note="; ".join(filter(None, notes)))
    callees = [link for link in best_first(backward=False) if link.target.kind in CALLABLES]
    for link in callees[: _CALLEES_OF_TEST if symbol.is_test else _CALLEES]:
        packer.link(link, is_needed=False)
        reason = f"called by {symbol.qualified_name} at line {link.line}: {link.reason.text}"
        yield heading(link.target, Part.CALLEE, reason, site(link, Part.CALLEE).note)
