"""Groups of symbols that are copies of one another."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from pydantic import Field

from symscout.core import hints
from symscout.core.symbols import CALLABLES
from symscout.core.units import split_lines
from symscout.operations.framework.base import (
    Model,
    Page,
    Paging,
    Request,
    SymbolFiltering,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong
from symscout.operations.search.similar import comparable_units, similarity_field
from symscout.search.similar.duplicates import Copy, Group, group_copies
from symscout.search.similar.neighbours import Rows
from symscout.search.similar.similarity import is_test_or_generated
from symscout.search.similar.tokens import LEAST_TOKEN_SIMILARITY, Vocabulary
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context

Match = Literal["identical", "renamed", "edited"]


class Duplicate(SymbolRow):
    # Its similarity to the closest other member.
    similarity: float


class DuplicateGroup(Model):
    # Whether the bodies have the same tokens, differ only in names and literals, or in more.
    match: Match
    # The similarity of the weakest match that holds the group together.
    similarity: float
    # The lines of code in every body but the longest.
    repeated_lines: int
    # How many members it has, listed or not.
    size: int
    members: list[Duplicate]

    def lines(self) -> Iterator[Line]:
        # One change in a long function must not round up to none.
        share = "" if self.match == "identical" else f" {min(self.similarity, 0.99):.2f}"
        repeated = count_of(self.repeated_lines, "repeated line")
        yield [strong(f"{self.size:,} copies"), faint(f", {self.match}{share}, {repeated}")]
        for member in self.members:
            yield ["  ", *member.heading()]
        if more := self.size - len(self.members):
            yield [faint(f"  {more:,} more; raise {hints.argument('max_members')} to list them")]


class FindDuplicatesResult(Page):
    groups: list[DuplicateGroup]
    # Over all groups, listed or not.
    repeated_lines: int
    # How many symbols were compared, and how many were too short or plain to be.
    compared: int
    trivial: int

    def lines(self) -> Iterator[Line]:
        lines = count_of(self.repeated_lines, "repeated line")
        found = f"{count_of(self.total, 'group')}, {lines}" if self.total else "No duplicates"
        left_out = f"; {self.trivial:,} skipped as short or plain" if self.trivial else ""
        yield [strong(found), faint(f" ({count_of(self.compared, 'symbol')} compared{left_out})")]
        for group in self.groups:
            yield from group.lines()
        yield from self.footer_unless_empty(len(self.groups), "groups")


class FindDuplicates(Request[FindDuplicatesResult], SymbolFiltering, Paging):
    min_similarity: float = similarity_field(
        LEAST_TOKEN_SIMILARITY, "The share of tokens that must match, from 0.5 to 1.", least=0.5
    )
    min_lines: int = Field(default=3, ge=1, description="Skip bodies with fewer lines of code.")
    max_members: int = Field(default=10, ge=2, description="Most members to list for each group.")
    limit: int = limit_field(20)


class _Scan(NamedTuple):
    groups: list[Group]
    compared: int
    trivial: int


# The last scan of each index, with its request, so that a further page costs nothing.
_scans: WeakKeyDictionary[Snapshot, tuple[object, _Scan]] = WeakKeyDictionary()


@operation("duplicates", "search", main="path")
def find_duplicates(context: Context, request: FindDuplicates) -> FindDuplicatesResult:
    """Group functions that are copies of one another, even if renamed or lightly edited."""
    rows = comparable_units(context, request, CALLABLES)
    question = request.filter(context, request.kind), request.min_similarity, request.min_lines
    asked, scan = _scans.get(context.index, (None, None))
    if scan is None or asked != question:
        scan = _scan(context, request, rows)
        _scans[context.index] = question, scan
    return FindDuplicatesResult(
        groups=[_group(group, request.max_members) for group in request.page(scan.groups)],
        repeated_lines=sum(group.repeated_lines for group in scan.groups),
        compared=scan.compared,
        trivial=scan.trivial,
        **request.page_facts(len(scan.groups)),
    )


def _scan(context: Context, request: FindDuplicates, rows: Rows) -> _Scan:
    def worth(group: Group) -> tuple[bool, int]:
        own = [
            copy for copy in group.copies if not is_test_or_generated(context.index, copy.symbol)
        ]
        return len(own) < 2, -group.repeated_lines

    read = list(_read(context, rows))
    copies = [c for c in read if c.code.lines >= request.min_lines and not c.code.is_boilerplate]
    groups = group_copies(copies, request.min_similarity, context.deadline)
    return _Scan(sorted(groups, key=worth), len(copies), len(read) - len(copies))


def _read(context: Context, rows: Rows) -> Iterator[Copy]:
    """The symbols of these units in order of place, with one file's text in memory at a time."""
    catalog, vocabulary = context.index.catalog, Vocabulary()
    firsts = rows[catalog.is_head[rows] | (catalog.symbols[rows] == 0)]
    symbols = context.index.symbols_of_units(firsts.tolist())
    symbols.sort(key=lambda symbol: (symbol.path, symbol.start_line, symbol.id))
    for path, within in groupby(symbols, lambda symbol: symbol.path):
        lines = split_lines(context.text(path))
        for symbol in within:
            yield Copy(symbol, vocabulary.read_body(symbol, lines))


def _match(copies: list[Copy]) -> Match:
    if len({copy.code.tokens.tobytes() for copy in copies}) == 1:
        return "identical"
    return "renamed" if len({copy.code.shape for copy in copies}) == 1 else "edited"


def _group(group: Group, most: int) -> DuplicateGroup:
    return DuplicateGroup(
        match=_match(group.copies),
        similarity=round(group.token_similarity, 3),
        repeated_lines=group.repeated_lines,
        size=len(group.copies),
        members=[
            Duplicate.of(copy.symbol, similarity=round(copy.token_similarity, 3))
            for copy in group.copies[:most]
        ],
    )
