"""The places that refer to a symbol, as replies show them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from symscout.core.edges import Edge, EdgeKind
from symscout.operations.framework.text import Line, faint, place, site_text
from symscout.operations.rows.graph import WithConfidence, inside_note
from symscout.view.context import Context


class Site(NamedTuple):
    """One place where an edge is written."""

    path: str
    line: int
    column: int
    edge: Edge


def sites_of(edges: Iterable[Edge]) -> list[Site]:
    """The sites of these edges, in order of place.

    Of several edges of one kind on one line, only the surest is kept.
    """
    best: dict[tuple[str, int, EdgeKind], Site] = {}
    for edge in sorted(edges, key=lambda edge: edge.reason):
        for line, column in edge.sites:
            best.setdefault((edge.path, line, edge.kind), Site(edge.path, line, column, edge))
    return sorted(best.values(), key=lambda site: site[:3])


class Reference(WithConfidence):
    path: str
    line: int
    kind: EdgeKind
    # The id of the symbol that contains it; null at a file's top level.
    enclosing: str | None
    text: str


def reference_rows(context: Context, sites: Iterable[Site]) -> list[Reference]:
    sites = list(sites)
    sources = context.index.symbols_by_key({site.edge.source for site in sites})
    return [
        Reference(
            path=path,
            line=line,
            kind=edge.kind,
            confidence=edge.confidence,
            reason=edge.reason.text,
            enclosing=sources[edge.source].id if edge.source in sources else None,
            text=site_text(context.lines(path)[line - 1], column),
        )
        for path, line, column, edge in sites
    ]


def reference_lines(references: Iterable[Reference]) -> Iterator[Line]:
    for path, rows in groupby(references, lambda row: row.path):
        yield [place(path)]
        for row in rows:
            inside = inside_note(path, row.enclosing)
            yield [faint(f"  {row.line} {row.kind}{inside}:"), f" {row.text}", faint(row.doubt())]
