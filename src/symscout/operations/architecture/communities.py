"""The parts of a project as its references show them, and the call chains through them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from posixpath import dirname

from pydantic import Field

from symscout.analysis.structure.clusters import file_edge_weights
from symscout.analysis.structure.communities import Communities, Community, communities_of
from symscout.analysis.structure.entry_chains import CallGraph, Chain, ChainRole, Origin
from symscout.core.errors import invalid_argument, unknown_name
from symscout.core.symbols import CALLABLES, POSITION_BITS, TYPES, Kind, Symbol
from symscout.operations.framework.base import Model, Page, Paging, Request, SymbolRow, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, strong
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context

_FEW = 3
_KEY_SYMBOLS = 5
_ORIGINS = {Origin.MAIN: "a program", Origin.ROUTE: "a route", Origin.UNCALLED: "no sure caller"}


class CommunityRow(Model):
    name: str
    total_files: int
    # The most central first; all of them only if this community was asked for.
    files: list[str]
    # How many of its files are in each of its main folders.
    folders: dict[str, int]
    # The most used symbol of each of its most central files.
    key_symbols: list[SymbolRow]
    # The share of its references to other files that stay within it.
    cohesion: float
    # The communities that it uses most.
    uses: list[str]

    def lines(self) -> Iterator[Line]:
        size = count_of(self.total_files, "file")
        yield [strong(self.name), f": {size}", faint(f", cohesion {self.cohesion:.2f}")]
        folders = [f"{folder or '.'}/ {count}" for folder, count in self.folders.items()]
        folders += ["…"] * (sum(self.folders.values()) < self.total_files)
        symbols = list(dict.fromkeys(symbol.qualified_name for symbol in self.key_symbols))
        for label, names in (("in", folders), ("around", symbols), ("uses", self.uses)):
            if names:
                yield [faint(f"  {label} "), ", ".join(names)]


class ChainStep(SymbolRow):
    role: ChainRole
    depth: int
    community: str | None


class ChainRow(Model):
    origin: Origin
    # How many functions the entry leads to, by these steps or any others.
    reach: int
    steps: list[ChainStep]

    def lines(self) -> Iterator[Line]:
        for step in self.steps:
            label = f"  {'  ' * bool(step.depth)}{step.role} "
            note = f"  ({_ORIGINS[self.origin]}; leads to {count_of(self.reach, 'function')})"
            where = place(step.path, step.start_line)
            yield [
                faint(label),
                where,
                " ",
                strong(step.qualified_name),
                faint(note * (not step.depth)),
            ]


class GetCommunitiesResult(Page):
    # The largest first.
    communities: list[CommunityRow]
    # Set if one community was asked for.
    only: str | None
    chains: list[ChainRow]
    # How many entry points there are, each with a chain.
    total_chains: int

    def lines(self) -> Iterator[Line]:
        for community in self.communities:
            yield from community.lines()
            for path in community.files if self.only else ():
                yield ["  ", place(path)]
        yield from self.footer(len(self.communities), "communities")
        if self.chains:
            entries = count_of(self.total_chains, "entry point")
            yield [strong("Call chains"), f" from {len(self.chains)} of {entries}"]
        for chain in self.chains:
            yield from chain.lines()


class GetCommunities(Request[GetCommunitiesResult], Paging):
    name: str = Field(
        default="",
        description="A community's name, or one of its files: gives all its files, and its chains.",
    )
    chains: int = Field(default=5, ge=0, le=1000, description="Most call chains to return.")
    limit: int = limit_field(15)


@operation("communities", "architecture", main="name")
def get_communities(context: Context, request: GetCommunities) -> GetCommunitiesResult:
    """List named clusters of code that belongs together, and call chains from entry points."""
    index = context.index
    found = communities_of(index)
    only = _named(context, found, request.name) if request.name else None
    listed = [only] if only else found.all
    calls = CallGraph(index)
    entries = {k: origin for k, origin in calls.entries().items() if only in (None, found.of(k))}
    chains = []
    for chain in islice(calls.chains(entries), request.chains):
        context.deadline.check()
        chains.append(_chain_row(index, found, calls, chain))
    uses = _uses(index, found)
    return GetCommunitiesResult(
        communities=[
            _community_row(index, each, uses[each.name], is_whole=bool(only))
            for each in request.page(listed)
        ],
        only=only.name if only else None,
        chains=chains,
        total_chains=len(entries),
        **request.page_facts(len(listed)),
    )


def _named(context: Context, found: Communities, name: str) -> Community:
    by_name = {each.name: each for each in found.all}
    by_path = {path: each for each in found.all for path in each.paths}
    if community := by_name.get(name):
        return community
    if context.paths.is_file(name):
        if community := by_path.get(context.file(name).path):
            return community
        hint = "They hold only the project's own source, where its files use one another."
        raise invalid_argument(f"{name} is in no community.", hint)
    raise unknown_name("community", name, by_name)


def _uses(index: Snapshot, found: Communities) -> dict[str, Counter[str]]:
    names = {path: each.name for each in found.all for path in each.paths}
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (source, target), count in file_edge_weights(index).items():
        if source in names and target in names:
            uses[names[source]][names[target]] += count
    return uses


def _community_row(
    index: Snapshot, community: Community, uses: Counter[str], *, is_whole: bool
) -> CommunityRow:
    name, paths = community
    key_symbols = (_key_symbol(index, path) for path in paths[:_KEY_SYMBOLS])
    return CommunityRow(
        name=name,
        total_files=len(paths),
        files=list(paths if is_whole else paths[:_FEW]),
        folders=dict(Counter(map(dirname, paths)).most_common(_FEW)),
        key_symbols=[SymbolRow.of(symbol) for symbol in key_symbols if symbol],
        cohesion=round(uses[name] / max(1, uses.total()), 2),
        uses=[other for other, _ in uses.most_common() if other != name][:_FEW],
    )


def _key_symbol(index: Snapshot, path: str) -> Symbol | None:
    """The type or function that other files use most, members included; else the longest."""
    sources, targets = index.catalog.uses
    file = index.file_ids[path]
    is_inward = (targets >> POSITION_BITS == file) & (sources >> POSITION_BITS != file)
    users, symbols = Counter(targets[is_inward].tolist()), index.symbols_in(path)
    outer = {s.key for s in symbols if s.kind is Kind.MODULE} | {None}
    for symbol in reversed(symbols):
        users[symbol.parent] += users[symbol.key]
    fit = [
        s for s in symbols if s.parent in outer and s.kind in TYPES | CALLABLES and not s.is_test
    ]
    return max(fit, key=lambda s: (users[s.key], s.end_line - s.start_line), default=None)


def _chain_row(index: Snapshot, found: Communities, calls: CallGraph, chain: Chain) -> ChainRow:
    symbols = index.symbols_by_key(chain.steps)
    steps = [
        ChainStep.of(
            symbols[key],
            role=ChainRole.at(depth, key in calls.callees),
            depth=depth,
            community=community.name if (community := found.of(key)) else None,
        )
        for depth, key in enumerate(chain.steps)
    ]
    return ChainRow(origin=chain.origin, reach=chain.reach, steps=steps)
