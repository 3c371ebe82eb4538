"""Search for exact text, and say which symbol each match is in."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from symscout.core import hints
from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter
from symscout.core.symbols import Symbol
from symscout.core.validation import Texts
from symscout.multirepo.libraries.searching.scope import SearchScope
from symscout.operations.framework.base import (
    Paging,
    Request,
    SymbolFiltering,
    warn_if_no_file_passes,
)
from symscout.operations.framework.library_choice import LibraryChoice
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import (
    count_of,
    excerpt,
    some_of,
)
from symscout.operations.rows.callers import CALLED, callers_of
from symscout.operations.rows.graph import ConfidenceFilter
from symscout.operations.search.grep_result import MatchGroup, Output, SearchTextResult, TextMatch
from symscout.operations.search.grep_skipped import skipped_with_matches
from symscout.search.text_search import (
    LineMatcher,
    any_of,
    either_of,
    is_valid,
    other_readings,
    without_doubled_backslashes,
)
from symscout.view.context import Context
from symscout.view.lookup import owners_by_line
from symscout.view.overloads import label_of

_MOST_NAMED = 3
_MOST_AROUND = 200
# Nobody is surprised that a term with an escape, an anchor or alternatives is read as a regex.
_PLAINLY_A_REGEX = re.compile(r"\\[bBdDsSwW.()\[\]{}$]|^\^|\$$|\||\.[*+]")


def _lines_field(description: str, default: int | None = None) -> Any:
    return Field(default=default, ge=0, le=_MOST_AROUND, description=description)


class SearchText(
    Request[SearchTextResult], SymbolFiltering, ConfidenceFilter, Paging, LibraryChoice
):
    query: Texts = Field(default=[], description="Literal terms; a line matches if it holds any.")
    regex: str | bool = Field(
        default="",
        description="A regular expression (RE2 syntax), or true to read the terms as such.",
    )
    glob: Texts = Field(default=[], description="Only files that match; `!glob` leaves out.")
    ignore_case: bool = Field(default=False, description="Match upper and lower case alike.")
    whole_words: bool = Field(default=False, description="Match only whole words.")
    lenient: bool = Field(
        default=False,
        description="If nothing matches, read terms that look like a regex as one, or a regex as "
        "literal text. It is on when the reply is text.",
    )
    context_lines: int = _lines_field("Lines to show around each match.", 0)
    before: int | None = _lines_field("Lines to show before each match, if not as many.")
    after: int | None = _lines_field("Lines to show after each match, if not as many.")
    output: Output = Field(default="content", description="The lines, their files, or counts.")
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
    def texts(self) -> list[str]:
        return self.query or [str(self.regex)]

    @property
    def pattern(self) -> str:
        return either_of(self.texts) if self.regex else any_of(self.query)

    def matcher(self, pattern: str) -> LineMatcher:
        return LineMatcher(pattern, ignore_case=self.ignore_case, whole_words=self.whole_words)


class _Found(NamedTuple):
    path: str
    line: int
    text: str
    # Gives the file's symbols by line. A library's file is parsed only if this is called.
    owners: Callable[[], Mapping[int, Symbol]]

    @property
    def symbol(self) -> Symbol | None:
        return self.owners().get(self.line)

    @property
    def declares(self) -> bool:
        return self.symbol is not None and self.symbol.name_line == self.line

    def group(self, by: str) -> str:
        return self.symbol.id if by == "symbol" and self.symbol else self.path


def _search_libraries(scope: SearchScope, request: SearchText) -> SearchTextResult:
    return scope.answer_with_libraries(lambda context: search_text(context, request))


@operation(
    "grep", "search", main="query", text_defaults={"lenient": True}, in_libraries=_search_libraries
)
def search_text(context: Context, request: SearchText) -> SearchTextResult:
    """Find lines that hold literal terms or match a regular expression, with their symbols."""
    files = [file for file in context.paths.files.values() if not file.skipped]
    return search_text_in(context, request, files)


def search_text_in(
    context: Context, request: SearchText, files: Sequence[FileRecord]
) -> SearchTextResult:
    """For a caller that knows which of the indexed files can match."""
    only = request.filter(context, request.kind, request.glob)
    found = _matches(context, request, only, files)
    if not found:
        warn_if_no_file_passes(context, only)
    readings = other_readings(request.texts, are_patterns=bool(request.regex))
    likely = [each.pattern for each in readings if each.is_likely and request.regex is not False]
    patterns = filter(is_valid, [request.pattern, *likely])
    if unread := list(skipped_with_matches(context, only, list(map(request.matcher, patterns)))):
        count = count_of(len(unread), "skipped text file")
        context.warn(
            f"Not searched: {count} that may match (see {hints.call('get_index_stats')}): "
            f"{some_of(unread, _MOST_NAMED)}."
        )

    if request.ranked:
        found.sort(key=lambda match: _sort_key(context, match))
    if request.output != "content":
        by_file = list(Counter(match.path for match in found).items())
        return SearchTextResult(
            output=request.output,
            matches=[],
            groups=[MatchGroup(key=path, count=count) for path, count in request.page(by_file)],
            **request.page_facts(len(by_file)),
        )
    counts = Counter(match.group(request.group_by) for match in found)
    if request.group_by != "none":
        first_seen = {key: position for position, key in enumerate(counts)}
        found.sort(key=lambda match: first_seen[match.group(request.group_by)])
    shown = request.page(found)
    keys = dict.fromkeys(m.group(request.group_by) for m in shown if request.group_by != "none")
    owners = {m.symbol.id: m.symbol for m in shown if m.symbol and m.symbol.kind in CALLED}
    return SearchTextResult(
        matches=[_row(context, match, request) for match in shown],
        groups=[MatchGroup(key=key, count=counts[key]) for key in keys],
        callers={
            key: callers_of(context, owner, request.min_confidence)
            for key, owner in owners.items()
            if request.callers
        },
        **request.page_facts(len(found)),
    )


def _scan(
    context: Context, request: SearchText, pattern: str, only: Filter, files: Sequence[FileRecord]
) -> list[_Found]:
    matcher = request.matcher(pattern)
    owners_in = cache(lambda path: owners_by_line(context.index.symbols_in(path)))
    goes_by_symbol = only.kinds or Role.TEST in only.hidden
    found = []
    for file in filter(only.admits_file, files):
        owners, outside = partial(owners_in, file.path), file.passage_kind
        for line, text, column in matcher.lines(context.text(file.path)):
            owner = owners().get(line) if goes_by_symbol else None
            if only.admits_symbol(owner.kind if owner else outside, bool(owner and owner.is_test)):
                found.append(_Found(file.path, line, excerpt(text, column), owners))
    return found


def _matches(
    context: Context, request: SearchText, only: Filter, files: Sequence[FileRecord]
) -> list[_Found]:
    """The matches of the text as it was given, unless another reading of it has the only ones."""

    def scan(pattern: str) -> list[_Found]:
        return _scan(context, request, pattern, only, files)

    found = scan(request.pattern) if is_valid(request.pattern) else []
    meant = without_doubled_backslashes(request.pattern) if request.regex else request.pattern
    may_retry = meant != request.pattern and is_valid(meant)
    if not found and may_retry and (found := scan(meant)):
        context.warn(f"The regex looked double-escaped and found nothing; searched for {meant}")
    if request.regex is False or (found and request.regex):
        return found
    for reading in other_readings(request.texts, are_patterns=bool(request.regex)):
        if found and not reading.is_likely:
            break
        others = scan(reading.pattern)
        if {(m.path, m.line) for m in others} <= {(m.path, m.line) for m in found}:
            continue
        if request.lenient and reading.is_likely and not found:
            is_as_typed = not request.regex and reading.pattern == either_of(request.texts)
            if not (is_as_typed and any(map(_PLAINLY_A_REGEX.search, request.texts))):
                context.warn(f"Read as {reading.name}, since nothing matches otherwise.")
            return others
        if is_valid(request.pattern):
            rerun = hints.call("search_text", regex=reading.pattern)
            context.warn(f"As {reading.name} it matches {count_of(len(others), 'line')}: {rerun}.")
            return found
    # This raises the error for a malformed regex.
    return found if may_retry or is_valid(request.pattern) else scan(request.pattern)


def _sort_key(context: Context, match: _Found) -> tuple[bool, ...]:
    symbol = match.symbol
    is_secondary = context.index.files[match.path].role is not Role.SOURCE
    return (
        is_secondary or bool(symbol and symbol.is_test),
        not match.declares,
        not (symbol and symbol.exported),
    )


def _short_label(context: Context, symbol: Symbol) -> str:
    """Of the symbols around it, only its parent is named."""
    outer = symbol.qualified_name.removesuffix(symbol.name).split(".")[:-2]
    return label_of(context, symbol).removeprefix("".join(f"{name}." for name in outer))


def _row(context: Context, match: _Found, request: SearchText) -> TextMatch:
    path, line, text, symbol = match.path, match.line, match.text, match.symbol
    row = TextMatch(path=path, line=line, text=text, enclosing=symbol.id if symbol else None)
    row.declares = match.declares
    if symbol:
        row.label = _short_label(context, symbol)
    elif context.index.parents_in(path):
        row.label = "top level"
    before, after = (
        request.context_lines if count is None else count
        for count in (request.before, request.after)
    )
    if before or after:
        lines = context.lines(path)
        row.before = list(map(excerpt, lines[max(line - 1 - before, 0) : line - 1]))
        row.after = list(map(excerpt, lines[line : line + after]))
    return row
