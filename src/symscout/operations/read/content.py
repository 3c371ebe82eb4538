"""Read a file's lines, a page at a time."""

from collections.abc import Iterator
from typing import Self

from pydantic import Field, model_validator

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.languages.notebooks.script import is_notebook
from symscout.languages.registry import ENV
from symscout.operations.framework.base import Page, Paging, Request, limit_field
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, faint, numbered, place
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.lookup import check_line, check_range, find_symbol

_AROUND_A_LINE = 20


class GetFileContentResult(Page):
    """`total` counts the lines selected, and `total_lines` those of the file."""

    path: str
    language: str
    start_line: int
    end_line: int
    total_lines: int
    source: str

    def quotations(self) -> Iterator[tuple[str, str]]:
        yield self.path, self.source

    @property
    def keeps_long_lines(self) -> bool:
        return self.total == 1

    def lines(self) -> Iterator[Line]:
        rows = list(enumerate(self.source.split("\n"), self.start_line))
        rows = [row for row in rows if row[0] <= self.end_line and _counts(self.path, row[1])]
        if rows:
            yield [
                place(self.path, self.start_line, self.end_line),
                faint(f" of {self.total_lines}"),
            ]
            yield from numbered(rows)
        yield from self.footer(len(rows), "lines")


class GetFileContent(Request[GetFileContentResult], Paging):
    path: str = Field(
        default="", description="A file, or a citation such as path:10-20; optional with `symbol`."
    )
    start_line: int | None = Field(default=None, ge=1, description="First line of a range.")
    end_line: int | None = Field(default=None, ge=1, description="Last line of a range.")
    line: int | None = Field(default=None, ge=1, description="Read around this line.")
    match: str = Field(default="", description="Read around the first line that holds this text.")
    symbol: str = Field(default="", description="Read this symbol.")
    context_lines: int | None = Field(
        default=None,
        ge=0,
        description=f"Lines to add on each side: {_AROUND_A_LINE} for a line or match, else 0.",
    )
    limit: int = limit_field(400)

    @model_validator(mode="after")
    def _selects_once(self) -> Self:
        if not (self.path or self.symbol):
            raise ValueError("Give a path or a symbol")
        selectors = self.start_line or self.end_line, self.line, self.match, self.symbol
        if sum(map(bool, selectors)) > 1:
            raise ValueError("Give only one of a range, line, match and symbol")
        return self


@operation("read", "read", main="path", sees_libraries=True)
def get_file_content(context: Context, request: GetFileContent) -> GetFileContentResult:
    """Show a file's lines: all, a range, or those around a line, a match or a symbol."""
    request = _with_citation_read(context, request)
    path, start, end = _selection(context, request)
    file = context.index.files[path]
    if file.language == ENV:
        context.warn("This is an env file: only the names of its variables are shown.")
    around = request.context_lines
    if around is None:
        around = _AROUND_A_LINE if request.line or request.match else 0
    numbers = range(max(start - around, 1), min(end + around, file.lines) + 1)
    lines = context.lines(path)
    selected = [number for number in numbers if _counts(path, lines[number - 1])]
    page, past = request.page(selected), numbers.start + request.offset
    first, last = (page[0], page[-1]) if page else (past, past - 1)
    return GetFileContentResult(
        path=path,
        language=file.language,
        start_line=first,
        end_line=last,
        total_lines=file.lines,
        source=context.source(path, first, last),
        **request.page_facts(len(selected)),
    )


def _counts(path: str, line: str) -> bool:
    """A notebook has an empty line for each line of its outputs and its JSON."""
    return bool(line) or not is_notebook(path)


def _with_citation_read(context: Context, request: GetFileContent) -> GetFileContent:
    """Accept `path:start-end` or an id as the path, since users paste those from replies."""
    if context.paths.exact(request.path) is not None:
        return request
    if len(places := request.path.split()) > 1 and all(map(read_place, places)):
        several = hints.call("hydrate_symbols", ids=places)
        raise invalid_argument("One range is read at a time.", f"{several} shows several.")
    cited: dict[str, object] = {}
    if (found := read_place(request.path)) and "::" not in found.path:
        lines = {"start_line": found.start, "end_line": found.end}
        cited = {"path": found.path, **({"line": found.start} if found.end is None else lines)}
    elif "::" in request.path:
        cited = {"path": "", "symbol": request.path}
    return GetFileContent(**dict(request) | cited)


def _selection(context: Context, request: GetFileContent) -> tuple[str, int, int]:
    if request.symbol:
        within = context.file(request.path).path if request.path else None
        symbol = find_symbol(context, request.symbol, within)
        return symbol.path, symbol.start_line, symbol.end_line
    file = context.file(request.path)
    if line := _line_holding(context, file.path, request.match) if request.match else request.line:
        check_line(context, file.path, line)
        return file.path, line, line
    end = request.end_line or file.lines
    if request.start_line:
        check_range(context, file.path, request.start_line, end)
    return file.path, request.start_line or 1, end


def _line_holding(context: Context, path: str, text: str) -> int:
    numbers = [number for number, line in enumerate(context.lines(path), 1) if text in line]
    if not numbers:
        raise SymscoutError(ErrorCode.NOT_FOUND, f"No line of {path} holds {text!r:.200}.")
    if len(numbers) > 1:
        context.warn(
            f"Showing the first of {len(numbers)} matches; the next is on line {numbers[1]}."
        )
    return numbers[0]
