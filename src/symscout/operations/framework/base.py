"""What requests and results have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Any, Generic, Self, TypedDict, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from symscout.core import hints
from symscout.core.errors import unknown_name
from symscout.core.files import FileRecord, Role
from symscout.core.filters import Filter, FilterOf
from symscout.core.symbols import Kind, Symbol
from symscout.core.validation import Names, explain_invalid, split_names
from symscout.languages.registry import LANGUAGE_NAMES
from symscout.operations.framework.text import Line, Span, faint, place, strong
from symscout.view.context import Context
from symscout.view.path_filters import select_paths
from symscout.view.paths import PathLookup

T = TypeVar("T")
MOST_ROWS = 10_000
SYMBOL_HELP = "An id, a qualified or bare name, or path:line."
NOTHING_PASSES = "Nothing in the index passes the filters."
# One file, folder or glob, or several.
Paths = str | list[str]


class Model(BaseModel):
    # Schemas are built at first use, so a command pays only for its own.
    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


class ByteBudget:
    """The bytes of source that a reply may still quote."""

    def __init__(self, most: int) -> None:
        self._left = most

    def take(self, source: str) -> tuple[str, int]:
        """Return the first whole lines that fit, and the number of lines left out."""
        data = source.encode()
        if len(data) > self._left:
            data = data[: self._left + 1].rpartition(b"\n")[0]
        self._left -= len(data)
        kept = data.decode()
        return kept, source.count("\n", len(kept)) + bool(source and not kept)


class Result(Model):
    # Front ends move these to the envelope.
    warnings: list[str] = Field(default=[], exclude=True)

    def lines(self) -> Iterator[Line]:
        """The text form."""
        raise NotImplementedError

    def quotations(self) -> Iterable[tuple[str, str]]:
        """Each piece of source that the result quotes, as a path and a text."""
        return ()

    def cut_source(self, byte_budget: ByteBudget) -> None:
        """Shorten the symbols that it quotes whole."""

    @property
    def keeps_long_lines(self) -> bool:
        """Whether its lines are given whole, however long."""
        return False

    @property
    def written_paths(self) -> Sequence[str]:
        """The files that were changed, which are indexed again before the reply."""
        return ()

    @property
    def found_nothing(self) -> bool:
        """Whether this is a search without hits, which has an exit status of its own."""
        return False


ResultT = TypeVar("ResultT", bound=Result, covariant=True)


class Request(Model, Generic[ResultT]):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    def __init__(self, /, **arguments: Any) -> None:
        """Bad arguments raise a `SymscoutError`, in Python as in every other front end."""
        known = type(self).model_fields
        for name in arguments.keys() - known.keys():
            raise unknown_name("argument", name, known)
        try:
            # Clients send null for an argument that they mean to leave out.
            super().__init__(**{k: value for k, value in arguments.items() if value is not None})
        except ValidationError as error:
            raise explain_invalid(error, "argument", model=type(self)) from None

    @property
    def may_cross_repositories(self) -> bool:
        """For an operation that sees other repositories: whether this request has use for them."""
        return True

    @property
    def subjects_in_words(self) -> list[str]:
        """For a request in plain words: the names whose uses it asks for."""
        return []

    @field_validator("*")
    @classmethod
    def _is_unicode(cls, value: object) -> object:
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, str) and item.encode(errors="ignore").decode() != item:
                raise ValueError("it is not valid Unicode")
        return value


class PageFacts(TypedDict):
    total: int
    offset: int
    truncated: bool


def limit_field(default: int) -> Any:
    return Field(default=default, ge=1, le=MOST_ROWS, description="Most rows to return.")


class Paging(Model):
    limit: int = limit_field(50)
    offset: int = Field(default=0, ge=0, le=1 << 31, description="Rows to skip.")

    def page(self, rows: Sequence[T]) -> Sequence[T]:
        return rows[self.offset : self.offset + self.limit]

    def page_facts(self, total: int) -> PageFacts:
        return PageFacts(
            total=total, offset=self.offset, truncated=self.offset + self.limit < total
        )


class Page(Result):
    total: int
    offset: int
    truncated: bool

    def footer_unless_empty(self, shown: int, noun: str) -> Iterable[Line]:
        """For a reply whose heading says so if there are no rows."""
        return self.footer(shown, noun) if self.total else ()

    def footer(self, shown: int, noun: str) -> Iterator[Line]:
        last = self.offset + shown
        if not shown:
            yield (
                f"No {noun} at offset {self.offset}, of {self.total}."
                if self.total
                else f"No {noun}."
            )
        elif self.truncated:
            yield [
                faint(
                    f"{self.offset + 1}-{last} of {self.total} {noun}; "
                    f"next: {hints.argument('offset')} {last}"
                )
            ]


class SearchPage(Page):
    @property
    def found_nothing(self) -> bool:
        return not self.total


class FileFiltering(Model):
    language: Names = Field(default=[], description="Only these languages.")
    path: Paths = Field(
        default="", description="Only this file, folder or glob; `!glob` leaves out."
    )
    exclude_tests: bool = Field(default=False, description="Hide tests.")
    exclude_generated: bool = Field(default=False, description="Hide generated and vendored code.")

    def checked_filter(self, context: Context, kinds: Sequence[Kind] = ()) -> Filter:
        """As `filter`, with a warning if no file passes it."""
        only = self.filter(context, kinds)
        warn_if_no_file_passes(context, only)
        return only

    def filter(
        self, context: Context, kinds: Sequence[Kind] = (), globs: Sequence[str] = ()
    ) -> Filter:
        """`globs` narrow the paths, as ripgrep's `-g` does."""
        chosen = select_paths(context.paths, self.path, globs)
        return replace(self.filter_without_path(kinds), path=chosen)

    def filters(self, roots: Sequence[Path], kinds: Sequence[Kind] = ()) -> FilterOf:
        """For a request about several repositories: gives the filter of each."""
        anywhere = self.filter_without_path(kinds)

        def filter_of(root: Path, files: Mapping[str, FileRecord]) -> Filter:
            # What one repository lacks is no cause for a warning.
            lookup = PathLookup(root, files, warn=lambda _: None, peers=roots)
            return replace(anywhere, path=select_paths(lookup, self.path))

        # A bad path is the request's error, not a reason to leave out each repository in turn.
        for root in roots[:1]:
            filter_of(root, {})
        return filter_of

    def filter_without_path(self, kinds: Sequence[Kind] = ()) -> Filter:
        languages = frozenset(map(str.lower, self.language))
        for language in languages - LANGUAGE_NAMES:
            raise unknown_name("language", language, LANGUAGE_NAMES)
        hidden = Role.TEST if self.exclude_tests else Role.SOURCE
        if self.exclude_generated:
            hidden |= Role.GENERATED | Role.VENDORED
        return Filter(languages, frozenset(kinds), hidden=hidden)


class SymbolFiltering(FileFiltering):
    kind: Annotated[list[Kind], BeforeValidator(split_names)] = Field(
        default=[], description="Only these kinds of symbol."
    )


def warn_if_no_file_passes(context: Context, only: Filter) -> None:
    """Warn of a filter that admits no file, so that a typo is not taken for an empty result."""
    files = [file for file in context.paths.files.values() if not file.skipped]
    if files and not any(map(only.admits_file, files)):
        context.warn(NOTHING_PASSES)


class SymbolRow(Model):
    id: str
    name: str
    qualified_name: str
    kind: Kind
    language: str
    path: str
    start_line: int
    end_line: int
    signature: str
    exported: bool
    is_test: bool

    @classmethod
    def of(cls, symbol: Symbol, **more: Any) -> Self:
        return cls(**dict(zip(_ROW_FIELDS, _row_values(symbol), strict=True)), **more)

    def heading(self) -> list[str | Span]:
        where = place(self.path, self.start_line, self.end_line)
        _, is_symbol, name = self.id.removeprefix(self.path).partition("::")
        return [where, f" {self.kind} ", strong(name)] if is_symbol else [where]


_ROW_FIELDS = tuple(SymbolRow.model_fields)
_row_values = attrgetter(*_ROW_FIELDS)
