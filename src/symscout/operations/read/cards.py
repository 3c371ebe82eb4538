"""A symbol's card: enough to decide whether to read it."""

import posixpath
import re
from collections.abc import Iterator

from pydantic import Field

from symscout.analysis.impact.likely_tests import nearest_test
from symscout.analysis.imported import imported_names
from symscout.analysis.structure.communities import communities_of
from symscout.core.edges import CONFIDENT, EdgeKind
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, VALUES, Kind, Symbol
from symscout.core.validation import Names, Texts
from symscout.editing.etags import etag_of
from symscout.history.activity import commit_count
from symscout.languages.inspection.behaviour import Effect, read_behaviour
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, first_sentence
from symscout.operations.read.card_rows import (
    CHURN_DAYS,
    TEST_DEPTH,
    Card,
    CardCall,
    CardChain,
    NearestTest,
    Proximity,
    SideEffect,
    UnchangedCard,
)
from symscout.operations.read.symbols import MissingSymbol, find_each
from symscout.operations.rows.graph import find_node
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context
from symscout.view.walk import Link, Walker

_KEY = re.compile(rb"\w+:")
_TEST_AFFIX = re.compile(r"^test_?|[._]?(?:[Tt]ests?|[Ss]pec)$")


class GetSymbolCardResult(Result):
    cards: list[Card | UnchangedCard]
    missing: list[MissingSymbol]

    def lines(self) -> Iterator[Line]:
        for position, card in enumerate(self.cards):
            if position:
                yield ""
            yield from card.lines()


class GetSymbolCard(Request[GetSymbolCardResult]):
    symbol: Texts = Field(
        min_length=1, max_length=1000, description="Symbol ids or names; commas separate them."
    )
    etags: Names = Field(default=[], description="Those of the cards that you have already.")


@operation("card", "read", main="symbol", takes_library_subjects=True)
def get_symbol_card(context: Context, request: GetSymbolCard) -> GetSymbolCardResult:
    """Sum up symbols in about 100 tokens each: behaviour, calls, standing and nearest test."""
    symbols, missing = find_each(context, request.symbol, find_node)
    walker, known = context.walker(CONFIDENT), set(request.etags)
    cards = [_card(context, walker, symbol) for symbol in symbols]
    return GetSymbolCardResult(
        cards=[UnchangedCard(id=c.id, etag=c.etag) if c.etag in known else c for c in cards],
        missing=missing,
    )


def _card(context: Context, walker: Walker, symbol: Symbol) -> Card:
    index = context.index
    source = context.source(symbol.path, symbol.start_line, symbol.end_line)
    behaviour = read_behaviour(source, symbol.language, imported_names(index, symbol))
    parts = walker.with_parts(symbol)
    is_file = symbol.id == symbol.path
    inside = {part.key for part in parts}
    links = [k for k in walker.links(parts, backward=False) if k.target.key not in inside]
    users = {
        edge.source
        for edge in walker.graph.edges_into([symbol])
        if edge.confidence >= CONFIDENT and edge.kind is not EdgeKind.IMPORT
    }
    assigned = [link.target for link in links if _assigns(context, link)]
    written = _written(symbol, behaviour.effects.pop(Effect.WRITES, []), assigned)
    effects = {Effect.WRITES: written, **behaviour.effects}
    community = communities_of(index).of(symbol.key)
    is_described = context.settings.descriptions_enabled and not symbol.doc
    generated = context.services.describer.of(context.index, symbol) if is_described else ""
    card = Card.of(
        symbol,
        summary=first_sentence(symbol.doc) or generated,
        summary_is_generated=bool(generated),
        raises=behaviour.raises,
        asserts=behaviour.asserts,
        side_effects=[SideEffect(kind=kind, names=of) for kind, of in effects.items() if of],
        calls=_calls(links),
        imports=behaviour.imports,
        fan_in=len(users - inside),
        fan_out=len({link.target.key for link in links if link.target.kind not in PASSAGES}),
        churn_30d=commit_count(context.root, symbol.path, CHURN_DAYS, context.deadline),
        community=community.name if community else None,
        call_chain=_chain(index, symbol),
        nearest_test=_nearest_test(context, walker, symbol.path, [symbol] * is_file + parts),
    )
    card.etag = etag_of(source, card.model_dump_json())
    return card


def _assigns(context: Context, link: Link) -> bool:
    """Whether a write changes an existing value, unlike the `x` in `Point{x: 1}`."""
    if link.kind is not EdgeKind.WRITE or link.target.kind not in VALUES:
        return False
    lines = context.lines(link.source.path)
    return not all(_KEY.match(lines[line - 1].encode(), column) for line, column in link.sites)


def _written(symbol: Symbol, own_fields: list[str], targets: list[Symbol]) -> list[str]:
    """That a type or its constructor sets its own fields is no side effect."""
    if symbol.kind in TYPES or symbol.kind is Kind.CONSTRUCTOR:
        owner = symbol.key if symbol.kind in TYPES else symbol.parent
        names = [
            t.qualified_name for t in targets if t.parent != owner and t.name not in own_fields
        ]
    else:
        names = own_fields + [t.qualified_name for t in targets if t.name not in own_fields]
    return list(dict.fromkeys(names))


def _calls(links: list[Link]) -> list[CardCall]:
    """What it calls, with properties last. A call of a type stands for that of its constructor."""
    calls = [link for link in links if link.is_call]
    made = {link.target.key for link in calls if link.target.kind not in CALLABLES}
    surest: dict[str, float] = {}
    for link in sorted(calls, key=lambda k: (k.kind is not EdgeKind.CALL, -k.reason.confidence)):
        if not (link.target.kind is Kind.CONSTRUCTOR and link.target.parent in made):
            surest.setdefault(link.target.id, link.reason.confidence)
    return [CardCall(id=target, confidence=confidence) for target, confidence in surest.items()]


def _chain(index: Snapshot, symbol: Symbol) -> CardChain | None:
    place = communities_of(index).chain_of(symbol.key)
    entry = index.symbol_by_key(place.entry) if place else None
    return (
        CardChain(entry=entry.id, role=place.role, depth=place.depth) if place and entry else None
    )


def _nearest_test(
    context: Context, walker: Walker, path: str, parts: list[Symbol]
) -> NearestTest | None:
    if not (test := nearest_test(walker, context.lines, parts, TEST_DEPTH)):
        return None
    return NearestTest(
        id=test.symbol.id,
        path=test.symbol.path,
        line=test.symbol.start_line,
        distance=test.distance,
        confidence=test.confidence,
        proximity=_proximity(path, test.symbol.path),
    )


def _proximity(path: str, test_path: str) -> Proximity:
    if path == test_path:
        return Proximity.SAME_FILE
    (folder, name), (test_folder, test_name) = posixpath.split(path), posixpath.split(test_path)
    stem, tested = name.rpartition(".")[0], _TEST_AFFIX.sub("", test_name.rpartition(".")[0])
    if stem in ("__init__", "index", "mod"):
        stem = posixpath.basename(folder)
    # The name may say more, as `test_utils_url` does of `url`.
    if f"_{stem.strip('_')}_" in f"_{tested}_":
        return Proximity.MATCHING_FILE
    return Proximity.SAME_FOLDER if folder == test_folder else Proximity.ELSEWHERE
