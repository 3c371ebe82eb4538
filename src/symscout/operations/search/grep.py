"""Search for exact text, and say which symbol each match is in."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from symscout.core import hints
from symscout.core.files import Role
from symscout.core.filters import Filter
from symscout.core.symbols import Symbol
from symscout.core.validation import Texts
from symscout.indexer.reading import hides_text
from symscout.indexer.retries import CHANGING
from symscout.operations.framework.base import (
    Model,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    warn_if_no_file_passes,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    Line,
    count_of,
    excerpt,
    faint,
    numbered,
    place,
    some_of,
    strong,
)
from symscout.operations.rows.callers import CALLED, Callers, callers_of
from symscout.operations.rows.graph import ConfidenceFilter
from symscout.search.text_search import LineMatcher, any_of, is_valid, looks_like_regex
from symscout.view.context import Context
from symscout.view.lookup import owners_by_line

_MOST_NAMED = 3


class TextMatch(Model):
    path: str
    line: int
    text: str
    # The id of the innermost symbol around it.
    enclosing: str | None
    before: list[str] = Field(default=[])
    after: list[str] = Field(default=[])


class MatchGroup(Model):
    # A path or a symbol's id.
    key: str
    # Its matches in all, on this page or not.
    count: int


class SearchTextResult(SearchPage):
    matches: list[TextMatch]
    groups: list[MatchGroup]
    # If asked for: by id, the callers of each symbol that holds a match on this page.
    callers: dict[str, Callers] = Field(default={})

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((m.path, "\n".join([*m.before, m.text, *m.after])) for m in self.matches)

    def lines(self) -> Iterator[Line]:
        yield from self._grouped() if self.groups else self._flat()
        yield from self.footer(len(self.matches), "matches")

    def _flat(self) -> Iterator[Line]:
        last = {match.enclosing: match for match in self.matches}
        for match in self.matches:
            name = (match.enclosing or "").removeprefix(f"{match.path}::")
            inside = [faint(f" [{name}]")] if match.enclosing else []
            if match.before or match.after:
                yield [place(match.path, match.line), *inside]
                yield from numbered(_with_context([match]), "  ")
            else:
                yield [place(match.path, match.line), *inside, f" {match.text.strip()}"]
            if match.enclosing in self.callers and last[match.enclosing] is match:
                yield self.callers[match.enclosing].line()

    def _grouped(self) -> Iterator[Line]:
        counts = {group.key: group.count for group in self.groups}

        def key_of(match: TextMatch) -> str:
            return match.enclosing if match.enclosing and match.enclosing in counts else match.path

        for key, matches in groupby(self.matches, key_of):
            yield [strong(key), faint(f" ({counts[key]})")]
            rows = list(matches)
            yield from numbered(_with_context(rows), "  ")
            for inside in dict.fromkeys(row.enclosing for row in rows):
                if inside in self.callers:
                    yield self.callers[inside].line()


def _with_context(matches: list[TextMatch]) -> list[tuple[int, str]]:
    shown: dict[int, str] = {}
    for match in matches:
        texts = [*match.before, match.text, *match.after]
        shown.update(enumerate(texts, match.line - len(match.before)))
    return sorted(shown.items())


class SearchText(Request[SearchTextResult], SymbolFiltering, ConfidenceFilter, Paging):
    query: Texts = Field(default=[], description="Literal terms; a line matches if it holds any.")
    regex: str | bool = Field(
        default="",
        description="A regular expression (RE2 syntax), or true to read the terms as such.",
    )
    glob: Texts = Field(default=[], description="Only files that match; `!glob` leaves out.")
    ignore_case: bool = Field(default=False, description="Match upper and lower case alike.")
    whole_words: bool = Field(default=False, description="Match only whole words.")
    context_lines: int = Field(
        default=0, ge=0, le=50, description="Lines to show around each match."
    )
    group_by: Literal["none", "file", "symbol"] = Field(
        default="none", description="Group the matches."
    )
    ranked: bool = Field(
        default=False, description="Definitions and source first, instead of by path."
    )
    callers: bool = Field(
        default=False, description="Add the first callers of each symbol that holds a match."
    )

    @field_validator("regex")
    @classmethod
    def _is_a_switch_beside_terms(cls, regex: str | bool, info: ValidationInfo) -> str | bool:
        switch = {"true": True, "false": False}.get(str(regex).lower())
        return switch if switch is not None and info.data.get("query") else regex

    @model_validator(mode="after")
    def _has_one_thing_to_find(self) -> Self:
        if bool(self.query) == (isinstance(self.regex, str) and bool(self.regex)):
            raise ValueError("Give either terms (query) or a regular expression (regex)")
        if any(not term or "\n" in term for term in self.query):
            raise ValueError("A term must be some text within one line")
        return self

    @property
    def pattern(self) -> str:
        if self.regex is True:
            return "|".join(self.query)
        return self.regex or any_of(self.query)


class _Found(NamedTuple):
    path: str
    line: int
    text: str
    symbol: Symbol | None

    def group(self, by: str) -> str:
        return self.symbol.id if by == "symbol" and self.symbol else self.path


@operation("grep", "search", main="query")
def search_text(context: Context, request: SearchText) -> SearchTextResult:
    """Find lines that hold literal terms or match a regular expression, with their symbols."""
    only = request.filter(context, request.kind, request.glob)
    found = _scan_with_retry(context, request, only)
    if not found and not request.regex and any(map(looks_like_regex, request.query)):
        context.warn("The terms were taken literally; set `regex` to read them as patterns.")
    if not found:
        warn_if_no_file_passes(context, only)
    within = Filter(path=only.path)
    unread = [
        file.path
        for file in context.index.files.values()
        # Every reply names the files that keep changing.
        if hides_text(file) and file.skipped != CHANGING and within.admits_file(file)
    ]
    if unread:
        count = count_of(len(unread), "skipped text file")
        context.warn(
            f"Not searched: {count} (see {hints.call('get_index_stats')}): "
            f"{some_of(unread, _MOST_NAMED)}."
        )

    if request.ranked:
        found.sort(key=lambda match: _sort_key(context, match))
    counts = Counter(match.group(request.group_by) for match in found)
    if request.group_by != "none":
        first_seen = {key: position for position, key in enumerate(counts)}
        found.sort(key=lambda match: first_seen[match.group(request.group_by)])
    shown = request.page(found)
    keys = dict.fromkeys(m.group(request.group_by) for m in shown if request.group_by != "none")
    owners = {m.symbol.id: m.symbol for m in shown if m.symbol and m.symbol.kind in CALLED}
    return SearchTextResult(
        matches=[_row(context, match, request.context_lines) for match in shown],
        groups=[MatchGroup(key=key, count=counts[key]) for key in keys],
        callers={
            key: callers_of(context, owner, request.min_confidence)
            for key, owner in owners.items()
            if request.callers
        },
        **request.page_facts(len(found)),
    )


def _scan(context: Context, request: SearchText, pattern: str, only: Filter) -> list[_Found]:
    matcher = LineMatcher(pattern, ignore_case=request.ignore_case, whole_words=request.whole_words)
    found = []
    for file in filter(only.admits_file, context.index.indexed_files):
        matches = list(matcher.lines(context.text(file.path)))
        owners = owners_by_line(context.index.symbols_in(file.path)) if matches else {}
        outside = file.passage_kind
        for line, text, column in matches:
            owner = owners.get(line)
            if only.admits_symbol(owner.kind if owner else outside, bool(owner and owner.is_test)):
                found.append(_Found(file.path, line, excerpt(text, column), owner))
    return found


def _scan_with_retry(context: Context, request: SearchText, only: Filter) -> list[_Found]:
    """Scan, and allow for the doubled backslashes that JSON or a shell can leave in a pattern."""
    meant = request.pattern.replace("\\\\", "\\")
    may_retry = bool(request.regex) and meant != request.pattern and is_valid(meant)
    if not may_retry:
        return _scan(context, request, request.pattern, only)
    if is_valid(request.pattern) and (found := _scan(context, request, request.pattern, only)):
        return found
    if found := _scan(context, request, meant, only):
        context.warn(f"The regex looked double-escaped and found nothing; searched for {meant}")
    return found


def _sort_key(context: Context, match: _Found) -> tuple[bool, ...]:
    symbol = match.symbol
    is_secondary = context.index.files[match.path].role is not Role.SOURCE
    defines = symbol is not None and symbol.name_line == match.line
    return (
        is_secondary or bool(symbol and symbol.is_test),
        not defines,
        not (symbol and symbol.exported),
    )


def _row(context: Context, match: _Found, around: int) -> TextMatch:
    enclosing = match.symbol.id if match.symbol else None
    row = TextMatch(path=match.path, line=match.line, text=match.text, enclosing=enclosing)
    if around:
        lines = context.lines(match.path)
        row.before = list(map(excerpt, lines[max(match.line - 1 - around, 0) : match.line - 1]))
        row.after = list(map(excerpt, lines[match.line : match.line + around]))
    return row
