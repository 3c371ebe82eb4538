"""Symbols that nothing uses."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from pydantic import Field

from symscout.analysis.liveness.dead_code import DeadCode
from symscout.analysis.liveness.doubts import Grade, spellings_of
from symscout.core import hints
from symscout.core.filters import Filter
from symscout.languages.registry import SEMANTICS, SPECS
from symscout.operations.framework.base import Page, Paging, Request, SymbolFiltering, SymbolRow
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, strong
from symscout.operations.rows.graph import ConfidenceFilter
from symscout.operations.rows.unanalysed import Unanalysed
from symscout.view.context import Context
from symscout.view.unanalysed import UnanalysedMention, unanalysed_mentions


class DeadSymbol(SymbolRow):
    grade: Grade
    reason: str


class FindDeadCodeResult(Page):
    symbols: list[DeadSymbol]
    # For each grade, listed or not.
    counts: dict[str, int]
    # How many unreferenced exports were taken to be alive.
    unused_exports: int
    # The files that spell the name of an unreferenced symbol, which is then only possibly dead.
    unanalysed: Unanalysed

    def lines(self) -> Iterator[Line]:
        if any(self.counts.values()):
            yield ", ".join(f"{count} {grade}" for grade, count in self.counts.items()) + " dead"
        for grade, rows in groupby(self.symbols, lambda row: row.grade):
            yield [strong(f"{grade} dead")]
            for row in rows:
                yield ["  ", *row.heading(), faint(f": {row.reason}")]
        yield from self.footer(len(self.symbols), "unused symbols")
        if left_out := sum(self.counts.values()) - self.total:
            yield [
                faint(
                    f"{left_out} more are less sure; "
                    f"{hints.argument('min_grade')} possibly lists them"
                )
            ]
        if self.unused_exports:
            hidden = count_of(self.unused_exports, "unreferenced export")
            yield [
                faint(
                    f"{hidden} taken to be alive; {hints.argument('include_exported')} lists them"
                )
            ]
        # Those files explain the least sure grade, and are noise while it is not listed.
        if any(row.grade is Grade.POSSIBLY for row in self.symbols):
            yield from self.unanalysed.lines()


class FindDeadCode(Request[FindDeadCodeResult], ConfidenceFilter, SymbolFiltering, Paging):
    min_grade: Grade = Field(
        default=Grade.PROBABLY, description="List down to this grade; the rest are only counted."
    )
    include_exported: bool = Field(
        default=False, description="Also list exports that nothing here uses, as possibly dead."
    )


@operation("unused", "graph", main="path")
def find_dead_code(context: Context, request: FindDeadCode) -> FindDeadCodeResult:
    """List unreferenced symbols as surely, probably or possibly dead, each with its reason."""
    only, files = request.checked_filter(context, request.kind), context.index.files
    _warn_of_unanalysed_code(context, only)
    mentions: list[UnanalysedMention] = []

    def skipped_mentions(names: set[str]) -> dict[str, str]:
        mentions.extend(unanalysed_mentions(context, names, plain_words=True))
        return {m.name: _cite(m) for m in reversed(mentions) if files[m.path].skipped}

    dead_code = DeadCode(context.index, context.text, request.min_confidence)
    admitted = [
        finding
        for finding in dead_code.find(skipped_mentions)
        if only.admits(files[finding.symbol.path], finding.symbol)
    ]
    judged = [finding for finding in admitted if request.include_exported or not finding.is_export]
    counts = Counter(finding.grade for finding in judged)
    found = [f for f in judged if f.is_export or f.grade.doubt <= request.min_grade.doubt]
    names = {name for finding in judged for name in spellings_of(finding.symbol)}
    return FindDeadCodeResult(
        symbols=[
            DeadSymbol.of(f.symbol, grade=f.grade, reason=f.reason) for f in request.page(found)
        ],
        counts={grade.value: counts[grade] for grade in Grade},
        unused_exports=len(admitted) - len(judged),
        unanalysed=Unanalysed.of(mention for mention in mentions if mention.name in names),
        **request.page_facts(len(found)),
    )


def _cite(mention: UnanalysedMention) -> str:
    place = f"{mention.path}:{mention.lines[0]}" if mention.lines else mention.path
    return f"{place} ({mention.reason})"


def _warn_of_unanalysed_code(context: Context, only: Filter) -> None:
    present = {file.language for file in context.index.indexed_files if only.admits_file(file)}
    if unjudged := sorted(present & {spec.name for spec in SPECS} - SEMANTICS.keys()):
        context.warn(f"Not judged, since their references are not read: {', '.join(unjudged)}.")
