"""Answer questions about one name: what it is, who calls it, what it calls, how it is reached."""

from symscout.analysis.chains import chain_with_one_guess, shortest_chains
from symscout.core import hints
from symscout.core.edges import CONFIDENT, EdgeKind
from symscout.core.symbols import CALLABLES, PASSAGES, TYPES, Symbol
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.answer.quotes import cited, heading, lacks_code, show, site, statement
from symscout.operations.answer.subjects import Subject, is_overload
from symscout.operations.framework.text import count_of, some_of
from symscout.operations.graph.call_paths import FindCallPath, least_guarded
from symscout.operations.graph.calls import GetCallHierarchy
from symscout.operations.graph.references import FindReferences
from symscout.operations.rows.graph import DEEPEST, doubt_of
from symscout.operations.rows.unanalysed import missing_references, unanalysed_uses
from symscout.operations.search.names import SearchSymbols
from symscout.view.walk import Branch, Link, call_tree

_DEFINITION_CHARS, _LIST_CHARS, _PATH_CHARS = 1300, 900, 4500
_MOST_HOPS, _MOST_OVERRIDES = 12, 4
_BODY_CHARS, _MOST_NAMES, _MOST_SIGNATURES = 1200, 8, 12


def define(packer: Packer, symbol: Symbol) -> None:
    packer.aim_for(_DEFINITION_CHARS)
    packer.finding = (
        f"{cited(symbol)} is {'an' if symbol.kind[0] in 'aeio' else 'a'} {symbol.kind}."
    )
    show(packer, symbol, Part.DEFINITION, "the symbol asked about", packer.room)
    if symbol.kind in CALLABLES and lacks_code(packer, symbol):
        packer.note_missing(f"the rest of {symbol.name}", "budget")
    namesakes = packer.context.index.symbols_in(symbol.path)
    if others := [s for s in namesakes if s.id != symbol.id and is_overload(s, symbol)]:
        packer.finding += f" It has {count_of(len(others), 'other overload')}."
        add_signatures(packer, others, Part.DEFINITION, "an overload of it")


def add_signatures(packer: Packer, symbols: list[Symbol], role: Part, reason: str) -> None:
    """List symbols of one name by the lines that declare them."""
    quotes = [Quote(s, statement(packer, s.path, s.name_line), role, reason) for s in symbols]
    packer.allow_more(sum(map(packer.cost, quotes[:_MOST_SIGNATURES])))
    packer.add_list(quotes, "signature", SearchSymbols(query=symbols[0].name), is_needed=False)


def callers(packer: Packer, overloads: list[Symbol], hops: int | None) -> bool:
    """Add the callers of a symbol, or of its overloads. Returns False if there are none."""
    packer.aim_for(_LIST_CHARS * (hops or 1))
    symbol = overloads[0]
    links = packer.context.walker(0).links(overloads, backward=True)
    links = [link for link in links if link.kind is not EdgeKind.IMPORT and not link.is_indirect]
    # Of a function, being passed on is the only other use; of anything else, every use counts.
    role, noun = (
        (Part.CALLER, "call site") if symbol.kind in CALLABLES | PASSAGES else (Part.USER, "use")
    )
    sure = _sites([link for link in links if link.reason.confidence >= CONFIDENT], role)
    guessed = _sites([link for link in links if link.reason.confidence < CONFIDENT], role)
    in_tests = sum(quote.symbol.is_test for quote in sure)
    also = f", with {count_of(len(overloads) - 1, 'other overload')}," * (len(overloads) > 1)
    packer.finding = (
        f"{cited(symbol)}{also} has {count_of(len(sure), f'resolved {noun}')}"
        f"{f', {in_tests} of them in tests' * bool(in_tests)}"
        f"{f', and {len(guessed)} possible' * bool(guessed)}."
    )
    for link in links:
        packer.link(link)
    # The project's own callers, sure or not, matter more than its tests.
    own_guesses = any(not quote.symbol.is_test for quote in guessed)
    everything = FindReferences(symbol=symbol.id, limit=max(len(sure), 1))
    packer.add_list(sure, noun, everything, share=0.7 if own_guesses or (hops or 1) > 1 else 1)
    unsure = FindReferences(symbol=symbol.id, min_confidence=0)
    packer.add_list(guessed, "possible one", unsure, share=0.5 if (hops or 1) > 1 else 1)
    if (hops or 1) > 1:
        add_tree(packer, symbol, hops or 1, backward=True, least_depth=2)
    packer.note_unanalysed(unanalysed_uses(packer.context, overloads), symbol.id)
    if not sure:
        packer.add(heading(symbol, Part.DEFINITION, "the symbol asked about"))
        packer.note_missing("a resolved caller; a framework or reflection may call it")
    return bool(sure)


def _sites(links: list[Link], role: Part) -> list[Quote]:
    found = {
        (link.source.path, line): site(link, role, line)
        for link in sorted(links, key=lambda link: not link.is_call)[::-1]
        for line, _ in link.sites
    }
    order = {link.source.path: place for place, link in reversed(list(enumerate(links)))}
    places = sorted(found, key=lambda at: (found[at].symbol.is_test, order[at[0]], at[1]))
    return [found[at] for at in places]


def callees(packer: Packer, symbol: Symbol, hops: int | None) -> None:
    packer.aim_for(2 * _LIST_CHARS * (hops or 1))
    count = add_tree(packer, symbol, hops or 1, backward=False)
    packer.finding = f"{cited(symbol)} calls {count_of(count, 'symbol')} of this repository."
    if names := packer.context.graph.unresolved_calls(symbol):
        packer.finding += f" Outside it, or not resolved: {some_of(names, _MOST_NAMES)}."
    if not count:
        show(packer, symbol, Part.DEFINITION, "the symbol asked about", packer.room)


def callers_and_callees(packer: Packer, symbol: Symbol, hops: int | None) -> None:
    """Answer a request for a trace that names only one symbol."""
    packer.aim_for(_PATH_CHARS)
    show(packer, symbol, Part.DEFINITION, "the symbol asked about", packer.room * 0.4)
    into = add_tree(packer, symbol, hops or 2, backward=True, share=0.5)
    out = add_tree(packer, symbol, hops or 2, backward=False)
    packer.finding = (
        f"{cited(symbol)} has {count_of(into, 'caller')} and {count_of(out, 'callee')}."
    )


def add_tree(
    packer: Packer,
    symbol: Symbol,
    hops: int,
    *,
    backward: bool,
    least_depth: int = 1,
    share: float = 1,
    is_needed: bool = True,
) -> int:
    """Add a call tree, and return the number of direct callers or callees."""
    walker = packer.context.walker(CONFIDENT)
    branches = list(call_tree(walker, symbol, hops, backward=backward, callbacks=False))
    quotes = []
    # Where this tree is only background, tests are noise.
    listed = [branch for branch in branches if is_needed or not branch.link.source.is_test]
    for link, depth, is_repeat in sorted(listed, key=lambda b: b.link.source.is_test):
        if depth >= least_depth and not is_repeat:
            packer.link(link, is_needed=is_needed)
            near, _ = link.ends(backward=backward)
            quote = site(link, Part.CALLER if backward else Part.CALLEE)
            way = f"calls {near.name}" if backward else f"from {near.name}:{link.line}"
            note = "; ".join(filter(None, [way * (depth > 1 or not backward), quote.note]))
            quote = quote._replace(note=note)
            quotes.append(quote if backward else heading(link.target, *quote[2:]))
    way = "caller" if backward else "callee"
    rest = GetCallHierarchy(symbol=symbol.id, direction=f"{way}s", depth=hops)
    packer.add_list(quotes, way, rest, share=share, is_needed=is_needed)
    if is_needed and least_depth == 1:
        _note_gaps(packer, symbol, branches, backward=backward)
    return sum(branch.depth == 1 for branch in branches)


def _note_gaps(packer: Packer, symbol: Symbol, shown: list[Branch], *, backward: bool) -> None:
    """Report the direct callers or callees that a tree of resolved calls may lack."""
    way = "caller" if backward else "callee"
    guessed = packer.context.walker(0).calls([symbol], backward=backward, callbacks=False)
    if count := len(guessed) - sum(branch.depth == 1 for branch in shown):
        packer.note_missing(what := count_of(count, f"possible {way}"))
        everything = GetCallHierarchy(symbol=symbol.id, direction=f"{way}s", min_confidence=0)
        packer.follow(what, everything)
    if backward:
        packer.note_unanalysed(unanalysed_uses(packer.context, [symbol]), symbol.id)
    elif reason := missing_references(packer.context.index.files[symbol.path]):
        packer.note_missing(f"any other callees ({reason})")


def path(packer: Packer, chain: list[Link]) -> None:
    packer.aim_for(_PATH_CHARS)
    names = [chain[0].source.qualified_name, *(link.target.qualified_name for link in chain)]
    packer.finding = f"{count_of(len(chain), 'hop')}: {' -> '.join(names)}."
    for link in chain:
        packer.link(link)
    quotes = [_hop(packer, link) for link in chain]
    bare = [quote._replace(lines=[link.line]) for quote, link in zip(quotes, chain, strict=True)]
    rest = FindCallPath(source=chain[0].source.id, target=chain[-1].target.id)
    # The calls of all hops have priority over the conditions of any hop.
    fits = sum(map(packer.cost, quotes)) <= packer.room
    packer.add_list(quotes if fits else bare, "hop", rest)
    show(packer, chain[-1].target, Part.DEFINITION, "where the path ends", _BODY_CHARS)
    walker = packer.context.walker(CONFIDENT)
    overriding = walker.nodes(packer.context.graph.overrides.get(chain[-1].target.key, ()))
    for method in [each for each in overriding if not each.is_test][:_MOST_OVERRIDES]:
        packer.add(heading(method, Part.RELATED, "overrides the path's end", "overrides it"))


def find_chain(packer: Packer, start: Subject, end: Subject, hops: int | None) -> list[Link] | None:
    """A call chain between the likeliest pair of matches for the two ends that has one."""
    walker = packer.context.walker(CONFIDENT)

    def parts(symbols: list[Symbol]) -> list[Symbol]:
        return [p for s in symbols for p in (walker.with_parts(s) if s.kind in TYPES else [s])]

    def ends_of(count: int) -> tuple[list[Symbol], list[Symbol]]:
        ends = parts(end.symbols[:count])
        keys = {symbol.key for symbol in ends}
        return [symbol for symbol in parts(start.symbols[:count]) if symbol.key not in keys], ends

    most, longest = max(len(start.symbols), len(end.symbols)), hops or _MOST_HOPS
    for count in sorted({min(n, most) for n in (1, 3, 6, 12)}):
        starts, ends = ends_of(count)
        for callbacks in (False, True) if starts else ():
            if chains := shortest_chains(walker, starts, ends, longest, callbacks=callbacks):
                return chains[0]
    return chain_with_one_guess(walker, packer.context.walker(0), *ends_of(3), longest)


def _hop(packer: Packer, link: Link) -> Quote:
    source = link.source
    (line, _), guards = least_guarded(packer.context, link)
    lines = {source.name_line, *(guard.line for guard in guards)}
    notes = [f"passes on {link.target.name}" * (not link.is_call)]
    notes.append(doubt_of(link.reason.confidence, link.reason.text))
    lines |= {*statement(packer, source.path, line)}
    reason = site(link, Part.HOP).reason
    return Quote(source, sorted(lines), Part.HOP, reason, "; ".join(filter(None, notes)))


def no_path(packer: Packer, start: Subject, end: Subject, hops: int | None) -> None:
    packer.aim_for(_PATH_CHARS)
    first, last = start.symbols[0], end.symbols[0]
    packer.finding = f"No chain of resolved calls leads from {cited(first)} to {cited(last)}."
    if hops and (longer := find_chain(packer, start, end, DEEPEST)):
        most = hints.argument("max_hops")
        packer.finding = f"The shortest chain has {len(longer)} hops, which is over {most}."
        packer.note_missing("the path", "max_hops")
        packer.follow(
            "the path", FindCallPath(source=longer[0].source.id, target=longer[-1].target.id)
        )
    elif find_chain(packer, Subject([last], True), Subject([first], True), None):
        packer.note_missing("the path, though there is one the other way", "no_path")
        packer.follow("the other way", FindCallPath(source=last.id, target=first.id))
    else:
        packer.note_missing("the path; a callback, an event or reflection may join them", "no_path")
    packer.note_unanalysed(unanalysed_uses(packer.context, [last]), last.id)
    # With no path, show what the start calls and what calls the end.
    show(packer, first, Part.DEFINITION, "where the path would start", _BODY_CHARS)
    packer.add(heading(last, Part.DEFINITION, "where the path would end"))
    add_tree(packer, last, 2, backward=True, share=0.2, is_needed=False)
