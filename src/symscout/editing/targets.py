"""The definition that an edit names, with what stands around it."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from symscout.core import hints
from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument, unsafe_edit
from symscout.core.extents import Layout, Span
from symscout.core.symbols import PASSAGES, Definition, Kind, Symbol
from symscout.editing.document import Document
from symscout.editing.etags import is_of_source
from symscout.editing.indentation import margin_of, needs_moving, reindented
from symscout.editing.plan import Plan
from symscout.languages.inspection.extents import Located
from symscout.languages.inspection.literals import lines_in_strings
from symscout.languages.lexing import split_comment
from symscout.view.context import Context
from symscout.view.lookup import find_symbol

# What a statement or the item of a list can follow on its line.
_OPENERS = (*"{([,;:>}|", "*/", "<?php")
_BLOCK_WORDS = frozenset({"do", "then", "else", "where"})


@dataclass(frozen=True)
class Target:
    plan: Plan
    document: Document
    place: Located
    # None for a key that the outline of a large file leaves out.
    symbol: Symbol | None

    @property
    def definition(self) -> Definition:
        return self.place.definition

    @property
    def id(self) -> str:
        return self.definition.id_in(self.document.path)

    @cached_property
    def end(self) -> int:
        """Where it ends, before any comment that the entry of a line-based format includes."""
        text = self.document.text[self.place.start : self.place.end]
        if self.document.language in ("yaml", "env") and "\n" not in text:
            code, comment = split_comment(text, self.document.language)
            return self.place.start + len(code if comment[:1].isspace() else text)
        return self.place.end

    @property
    def text(self) -> str:
        return self.document.text[self.place.start : self.end]

    @property
    def lead(self) -> str:
        """What its first line has before it and its doc comment."""
        start = self.document.line_start(self.place.start)
        return self.document.text[
            start : self.place.top if self.place.top >= start else self.place.start
        ]

    @property
    def margin(self) -> str:
        return margin_of(self.lead)

    @cached_property
    def tail(self) -> tuple[str, str, str]:
        """What its last line has after it: a comma or semicolon, other code, and a comment."""
        rest = self.document.text[self.end : self.document.line_end(self.end)]
        code, comment = split_comment(rest, self.document.language)
        cut = len(code) - len(code.lstrip()) + 1 if code.lstrip().startswith((",", ";")) else 0
        # A semicolon after a variant, or after the last declarator, ends the whole list.
        layout = self.place.layout
        is_declarator = layout.group and layout.comma_before is not None
        if (self.definition.kind is Kind.VARIANT or is_declarator) and code[:cut].endswith(";"):
            cut = 0
        return code[:cut], code[cut:], comment

    @property
    def has_own_lines(self) -> bool:
        return not (self.lead.strip() or self.tail[1].strip())

    @property
    def other_targets(self) -> list[str]:
        """What else its statement assigns to, as written."""
        own = (self.definition.name, self.definition.qualified_name)
        return [each for each in self.place.layout.targets if each not in own]

    def at(self, span: Span) -> "Target":
        """The same, but standing for a part of its text, or for more."""
        place = self.place._replace(top=span.top, start=span.start, end=span.end)
        if span == place.layout.group:
            place = place._replace(layout=Layout())
        return replace(self, place=place)

    def as_statement(self) -> "Target":
        """The target with a leading word such as Ruby's `private`. Any other prefix is an error."""
        target = self.at(self.place.layout.statement or self.place.span)
        lead = target.lead.strip()
        if lead and not lead.endswith(_OPENERS) and lead.split()[-1] not in _BLOCK_WORDS:
            raise unsafe_edit(
                f"{self.id} is part of a longer statement.",
                f"Use {hints.call('edit_within_symbol')}.",
            )
        return target

    def with_docstring(self) -> "Target":
        return self.at(self.place.span._replace(end=self.place.layout.bottom or self.place.end))

    def fitted(self, source: str) -> str:
        """The source, indented to fit here. Its first line has no margin."""
        if self.document.language == "markdown":
            return source
        if not needs_moving(source, model := self.margin + self.text):
            return source.lstrip(" \t")
        # The first pass finds strings. A docstring is recognised only once the code is in place.
        draft = reindented(source, model, string_rows := self._rows_in_strings(source))
        return reindented(source, model, self._rows_in_strings(draft)) if string_rows else draft

    def _rows_in_strings(self, source: str) -> set[int]:
        document, start = self.document, self.place.start
        trial = document.text[:start] + source + document.text[self.end :]
        first = document.line_at(start)
        read = partial(lines_in_strings, lines=range(first + 1, first + 1 + source.count("\n")))
        return {line - first for line in self.plan.context.parsed(read, document.path, trial)}


def find_target(plan: Plan, argument: str, etag: str = "") -> Target:
    try:
        symbol = find_symbol(plan.context, argument)
    except SymscoutError as error:
        if error.code is ErrorCode.NOT_FOUND and not etag and (key := _unlisted(plan, argument)):
            return key
        raise
    if symbol.kind in PASSAGES or symbol.is_implicit:
        what = "has no declaration of its own" if symbol.is_implicit else "is not one symbol"
        raise invalid_argument(
            f"{symbol.id} {what}.",
            f"Name the symbol around it, and use {hints.call('edit_within_symbol')}.",
        )
    check_etag(plan.context, symbol, etag)
    document = plan.document(symbol.path)
    targets = [
        Target(plan, document, each, symbol)
        for each in plan.located(symbol.path, document.text)
        if (each.definition.qualified_name, each.definition.start_line)
        == (symbol.qualified_name, symbol.start_line)
    ]
    if not targets:
        raise unsafe_edit(f"Cannot tell where exactly {symbol.id} stands.")
    return next((target for target in targets if target.id == symbol.id), targets[0])


def check_etag(context: Context, symbol: Symbol, etag: str) -> None:
    source = context.source(symbol.path, symbol.start_line, symbol.end_line)
    if etag and not is_of_source(etag, source):
        hint = f"Read it again; {hints.call('get_symbol_card')} gives its ETag."
        raise unsafe_edit(f"{symbol.id} has changed since that ETag was given.", hint)


def _unlisted(plan: Plan, argument: str) -> Target | None:
    path, _, name = argument.partition("::")
    if not (
        name and plan.context.paths.is_file(path) and (file := plan.context.file(path)).omission
    ):
        return None
    document = plan.document(file.path)
    targets = (
        Target(plan, document, each, None) for each in plan.located(file.path, document.text)
    )
    return next((target for target in targets if target.id == f"{file.path}::{name}"), None)
