"""Real uses of a symbol, chosen to differ from one another."""

import re
from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from symscout.core.edges import TRUSTED, EdgeKind
from symscout.core.files import Role
from symscout.operations.framework.base import (
    SYMBOL_HELP,
    FileFiltering,
    Page,
    Paging,
    Request,
    SymbolRow,
    limit_field,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    Line,
    character_column,
    count_of,
    excerpt,
    faint,
    listing,
    place,
    strong,
)
from symscout.operations.rows.graph import (
    ConfidenceFilter,
    admitted_uses,
    inside_note,
    possible_lines,
)
from symscout.operations.rows.references import Reference, Site, reference_rows, sites_of
from symscout.operations.rows.unanalysed import Unanalysed, unanalysed_uses
from symscout.view.context import Context
from symscout.view.lookup import find_implementation

_LONGEST_CALL = 12
_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
# What tells two ways of calling apart: keywords, commas, and the kinds of literal.
_SHAPE = re.compile(r"""\w+(?==[^=])|[,*"\[{]|=>""")


class Example(Reference):
    start_line: int
    end_line: int
    source: str


class GetUsageExamplesResult(Page):
    symbol: SymbolRow
    examples: list[Example]
    # How many more there may be, below `min_confidence`.
    possible: int
    unanalysed: Unanalysed

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((example.path, example.source) for example in self.examples)

    def lines(self) -> Iterator[Line]:
        yield [strong(count_of(self.total, "use")), " of ", *self.symbol.heading()]
        for row in self.examples:
            inside = inside_note(row.path, row.enclosing)
            yield [place(row.path, row.line), faint(f" {row.kind}{inside}{row.doubt()}")]
            yield from listing(row.source, row.start_line, "  ")
        yield from self.footer_unless_empty(len(self.examples), "uses")
        yield from possible_lines(self.possible)
        yield from self.unanalysed.lines()


class GetUsageExamples(Request[GetUsageExamplesResult], ConfidenceFilter, FileFiltering, Paging):
    symbol: str = Field(min_length=1, description=SYMBOL_HELP)
    context_lines: int = Field(default=2, ge=0, le=50, description="Lines to show around each use.")
    limit: int = limit_field(5)


@operation("examples", "read", main="symbol", takes_library_subjects=True)
def get_usage_examples(context: Context, request: GetUsageExamples) -> GetUsageExamplesResult:
    """Show varied real call sites of a symbol, with the lines around them."""
    symbol, only = find_implementation(context, request.symbol), request.checked_filter(context)
    edges = admitted_uses(context, only, context.graph.references_to(symbol))
    sites = sites_of(edge for edge in edges if edge.kind is not EdgeKind.IMPORT)
    sure = [site for site in sites if site.edge.confidence >= request.min_confidence]
    shown = request.page(_varied(context, sure, symbol.key))
    return GetUsageExamplesResult(
        symbol=SymbolRow.of(symbol),
        examples=[
            _example(context, site, row, request.context_lines)
            for site, row in zip(shown, reference_rows(context, shown), strict=True)
        ],
        possible=len(sites) - len(sure),
        unanalysed=unanalysed_uses(context, [symbol], only, request.limit),
        **request.page_facts(len(sure)),
    )


def _varied(context: Context, sites: list[Site], own_key: int) -> list[Site]:
    """Order the uses: sure calls first, and lower for each repeat of a file, caller or shape."""

    def worth(site: Site) -> tuple[bool, bool, bool]:
        edge = site.edge
        return edge.confidence < TRUSTED, edge.source == own_key, edge.kind is not EdgeKind.CALL

    def is_secondary(site: Site) -> bool:
        return bool(context.index.files[site.path].role & ~Role.EXAMPLE)

    seen: Counter[object] = Counter()
    ranked = []
    for site in sorted(sites, key=lambda site: (worth(site), is_secondary(site))):
        shape = site.edge.kind, *_SHAPE.findall(_call_text(context, site))
        traits = [site.path, site.edge.source, shape]
        ranked.append(
            (worth(site), sum(seen[trait] for trait in traits) + is_secondary(site), site)
        )
        seen.update(traits)
    return [site for *_, site in sorted(ranked, key=lambda row: row[:2])]


def _call_text(context: Context, site: Site) -> str:
    """From the name to the end of its line or of its arguments, with strings emptied."""
    first, *rest = context.lines(site.path)[site.line - 1 : site.line - 1 + _LONGEST_CALL]
    taken, depth = [], 0
    for line in (first.encode()[site.column :].decode(errors="ignore"), *rest):
        taken.append(code := _STRING.sub('"', excerpt(line)))
        depth += code.count("(") - code.count(")")
        if depth <= 0:
            break
    return "\n".join(taken)


def _example(context: Context, site: Site, row: Reference, around: int) -> Example:
    """A use with the lines around it, which stay inside the enclosing symbol."""
    lines, key = context.lines(site.path), site.edge.source
    owner = context.index.symbol_by_key(key)
    top, bottom = (owner.start_line, owner.end_line) if owner else (1, len(lines))
    last = site.line + _call_text(context, site).count("\n")
    start, end = min(max(site.line - around, top), site.line), max(min(last + around, bottom), last)
    while start < site.line and not lines[start - 1].strip():
        start += 1
    while end > site.line and not lines[end - 1].strip():
        end -= 1
    column = character_column(lines[site.line - 1], site.column)
    source = "\n".join(
        excerpt(lines[number - 1], column * (number == site.line))
        for number in range(start, end + 1)
    )
    return Example(**dict(row), start_line=start, end_line=end, source=source)
