"""The places that refer to a symbol, as replies show them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pydantic import Field

from symscout.core.edges import Edge, EdgeKind
from symscout.core.files import Role
from symscout.languages.lexing import without_prose
from symscout.operations.framework.text import Line, clipped, faint, place, site_text
from symscout.operations.rows.graph import WithConfidence, inside_note
from symscout.view.context import Context
from symscout.view.overloads import label_of

_UNFINISHED = re.compile(r"(?:[=(\[]|=>|&&|\|\|| [-+?\\])$")
_CONTINUED = re.compile(r"\??\.\w|&&|\|\||\|>|[?:+] ")
_LONGEST_LEAD = 50
# An import, and one use.
_QUOTED_IN_TEST = 2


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
    # For the text form: the name of `enclosing`, and what a call's statement has on the line above.
    label: str = Field(default="", exclude=True)
    lead: str = Field(default="", exclude=True)
    is_in_test_file: bool = Field(default=False, exclude=True)


def reference_rows(context: Context, sites: Iterable[Site]) -> list[Reference]:
    sites = list(sites)
    sources = context.index.symbols_by_key({site.edge.source for site in sites})
    labels = {key: label_of(context, symbol) for key, symbol in sources.items()}
    return [
        Reference(
            path=path,
            line=line,
            kind=edge.kind,
            confidence=edge.confidence,
            reason=edge.reason.text,
            enclosing=sources[edge.source].id if edge.source in sources else None,
            text=site_text(context.lines(path)[line - 1], column),
            label=labels.get(edge.source, ""),
            lead=_lead(context, path, line) if edge.kind is EdgeKind.CALL else "",
            is_in_test_file=Role.TEST in context.index.files[path].role,
        )
        for path, line, column, edge in sites
    ]


def _lead(context: Context, path: str, line: int) -> str:
    """The line above if it breaks off, or an ellipsis if the statement starts further up."""
    lines, language = context.lines(path), context.index.files[path].language
    above = without_prose(lines[line - 2], language).strip() if line > 1 else ""
    text = lines[line - 1].strip()
    if _UNFINISHED.search(above):
        return f"{clipped(above, _LONGEST_LEAD)} ↵ "
    # A comma also parts the arms of a match.
    return "… " if _CONTINUED.match(text) or (above.endswith(",") and "=>" not in text) else ""


def reference_lines(references: Sequence[Reference]) -> Iterator[Line]:
    """Beside uses in the source, a test file's further sure uses are given by line number alone."""
    has_source = not all(row.is_in_test_file for row in references)
    for path, group in groupby(references, lambda row: row.path):
        yield [place(path)]
        rows = list(group)
        is_brief = has_source and rows[0].is_in_test_file
        brief = {row.line: None for row in rows[_QUOTED_IN_TEST:] if is_brief and not row.doubt()}
        for row in (r for n, r in enumerate(rows) if n < _QUOTED_IN_TEST or r.line not in brief):
            inside = inside_note(path, row.label or row.enclosing)
            yield [
                faint(f"  {row.line} {row.kind}{inside}:"),
                f" {row.lead}{row.text}",
                faint(row.doubt()),
            ]
        if brief:
            yield [faint(f"  also {', '.join(map(str, brief))}")]
