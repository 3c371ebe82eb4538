"""Search TODO comments and decorators."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from pydantic import Field

from symscout.core.errors import unknown_name
from symscout.core.filters import Filter
from symscout.core.findings import TODO_TAGS, Decoration, Todo
from symscout.core.symbols import Symbol
from symscout.core.validation import Names
from symscout.operations.framework.base import (
    FileFiltering,
    Model,
    Paging,
    Request,
    SearchPage,
    SymbolFiltering,
    SymbolRow,
    warn_if_no_file_passes,
)
from symscout.operations.framework.registry import operation
from symscout.operations.framework.text import Line, count_of, faint, place, strong
from symscout.operations.rows.graph import inside_note
from symscout.view.context import Context

Finding = TypeVar("Finding", Todo, Decoration)
_MOST_TALLIED = 8


def _located(
    context: Context, by_file: Mapping[str, Sequence[Finding]], only: Filter
) -> list[tuple[str, Finding, Symbol | None]]:
    """The findings that pass a filter, each with its file and symbol. Source comes before tests."""
    index = context.index
    warn_if_no_file_passes(context, only)
    paths = [path for path in by_file if only.admits_file(index.files[path])]
    paths.sort(key=lambda path: bool(index.files[path].role))
    rows = [(path, one, index.file_key(path) + one.slot) for path in paths for one in by_file[path]]
    symbols = index.symbols_by_key({key for *_, key in rows})
    return [
        (path, one, symbols.get(key))
        for path, one, key in rows
        if (only.admits_symbol(s.kind, s.is_test) if (s := symbols.get(key)) else not only.kinds)
    ]


def tally(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items(), key=lambda item: (-item[1], item[0])))


def tally_line(total: int, noun: str, counts: Mapping[str, int]) -> Line:
    shown = [f"{name} {count}" for name, count in counts.items()][:_MOST_TALLIED]
    return [
        strong(count_of(total, noun)),
        faint(f": {', '.join(shown)}" + ", …" * (len(counts) > len(shown))),
    ]


class TodoRow(Model):
    path: str
    line: int
    tag: str
    # What is in brackets after the tag, if anything.
    owner: str | None
    text: str
    # The id of the symbol that contains or follows it; null at a file's top level.
    enclosing: str | None


class SearchTodosResult(SearchPage):
    todos: list[TodoRow]
    # Over all pages.
    by_tag: dict[str, int]

    def lines(self) -> Iterator[Line]:
        if self.total:
            yield tally_line(self.total, "comment", self.by_tag)
        for path, rows in groupby(self.todos, lambda row: row.path):
            yield [place(path)]
            for row in rows:
                owner = f"({row.owner})" if row.owner else ""
                inside = inside_note(path, row.enclosing)
                text = f" {row.text}".rstrip()
                yield [faint(f"  {row.line}{inside}: "), strong(row.tag + owner), text]
        yield from self.footer(len(self.todos), "TODO comments")


class SearchTodos(Request[SearchTodosResult], FileFiltering, Paging):
    query: str = Field(default="", description="Only those whose tag, owner or text holds this.")
    tags: Names = Field(
        default=[], description="Only these of TODO, FIXME, HACK, XXX, BUG and OPTIMIZE."
    )


@operation("todos", "search", main="query")
def search_todos(context: Context, request: SearchTodos) -> SearchTodosResult:
    """List TODO, FIXME and the like, from comments and doc strings only."""
    tags, query = {tag.upper() for tag in request.tags}, request.query.casefold()
    for tag in sorted(tags - set(TODO_TAGS)):
        raise unknown_name("tag", tag, TODO_TAGS)
    found = [
        (path, todo, symbol)
        for path, todo, symbol in _located(
            context, context.index.findings.todos, request.filter(context)
        )
        if (not tags or todo.tag in tags)
        and query in f"{todo.tag} {todo.owner} {todo.text}".casefold()
    ]
    rows = [
        TodoRow(
            path=path,
            line=todo.line,
            tag=todo.tag,
            owner=todo.owner or None,
            text=todo.text,
            enclosing=symbol.id if symbol else None,
        )
        for path, todo, symbol in request.page(found)
    ]
    by_tag = tally(todo.tag for _, todo, _ in found)
    return SearchTodosResult(todos=rows, by_tag=by_tag, **request.page_facts(len(found)))


class DecoratorRow(Model):
    path: str
    line: int
    name: str
    text: str
    # What it decorates, if that is a symbol.
    symbol: SymbolRow | None
    # Otherwise the code that it decorates, such as a parameter, and the id of the symbol around it.
    code: str | None
    enclosing: str | None

    def target(self) -> str:
        if self.symbol:
            return f"{self.symbol.kind} {self.symbol.id.removeprefix(f'{self.path}::')}"
        inside = inside_note(self.path, self.enclosing)
        return f"`{self.code}`{inside}"


class SearchDecoratorsResult(SearchPage):
    decorators: list[DecoratorRow]
    # Over all pages.
    by_name: dict[str, int]

    def lines(self) -> Iterator[Line]:
        if self.total:
            yield tally_line(self.total, "decorator", self.by_name)
        for path, rows in groupby(self.decorators, lambda row: row.path):
            yield [place(path)]
            for row in rows:
                yield [faint(f"  {row.line} "), row.text, faint(" on "), strong(row.target())]
        yield from self.footer(len(self.decorators), "decorators")


class SearchDecorators(Request[SearchDecoratorsResult], SymbolFiltering, Paging):
    name: str = Field(
        default="",
        description="A decorator's name, or whole parts of it such as `route` for `app.route`. "
        "If none has it, any whose text holds it.",
    )


@operation("decorators", "search", main="name")
def search_decorators(context: Context, request: SearchDecorators) -> SearchDecoratorsResult:
    """List decorators, annotations and attributes, with what they decorate."""
    found = _located(
        context, context.index.findings.decorators, request.filter(context, request.kind)
    )
    # With `kind`, a parameter's decorator must not pass for its method's.
    found = [row for row in found if not (request.kind and row[1].code)]
    if wanted := request.name.strip("@#[]").casefold():
        named = [row for row in found if _dotted(wanted) in _dotted(row[1].name.casefold())]
        found = named or [row for row in found if wanted in row[1].text.casefold()]
    rows = [
        DecoratorRow(
            path=path,
            line=one.line,
            name=one.name,
            text=one.text,
            symbol=SymbolRow.of(symbol) if symbol and not one.code else None,
            code=one.code or None,
            enclosing=symbol.id if symbol and one.code else None,
        )
        for path, one, symbol in request.page(found)
    ]
    by_name = tally(one.name for _, one, _ in found)
    return SearchDecoratorsResult(
        decorators=rows, by_name=by_name, **request.page_facts(len(found))
    )


def _dotted(name: str) -> str:
    return f".{name.replace('::', '.')}."
