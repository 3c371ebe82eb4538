"""The line that ends a list of uses from which nothing is left out, checked against the text."""

import re
from collections.abc import Collection

from pydantic import Field

from symscout.core.edges import CONFIDENT, EdgeKind
from symscout.core.files import FileRecord
from symscout.core.symbols import Symbol, used_as
from symscout.core.words import longest_identifier
from symscout.languages.lexing import lex, without_prose
from symscout.languages.registry import family_of
from symscout.operations.framework.base import FileFiltering, Model, Paging
from symscout.operations.framework.text import Line, count_of, faint, some_of
from symscout.view.context import Context
from symscout.view.unanalysed import explained_names, files_with_name

_MOST_FILES, _MOST_NAMED = 150, 3


class NoteOptions(FileFiltering, Paging):
    notes: bool = Field(default=False, description="Say whether the list is complete.")

    def shows_all(self, total: int) -> bool:
        is_filtered = self.language or self.path or self.exclude_tests or self.exclude_generated
        return not (is_filtered or self.offset or total > self.limit)


class Completeness(Model):
    # How many lines spell the name, but for its declaration and the listed ones. Null if the name
    # is too common to count, or if requests reach the symbol.
    other_lines: int | None
    # Those of them, as path:line, where it is code of which the graph knows nothing for sure.
    unexplained: list[str]
    # The symbol is a library's, and only the repository's own files were looked at.
    is_of_library: bool = Field(default=False, exclude=True)

    def line(self, others: str = "namesakes, comments or strings") -> Line:
        if self.unexplained:
            places = some_of(self.unexplained, _MOST_NAMED)
            return [faint(f"No other use is known, but the name is also code at {places}.")]
        if self.other_lines is None:
            return [faint("No other use is known.")]
        complete = "Complete" + " for this repository" * self.is_of_library
        if not self.other_lines:
            return [faint(f"{complete}: no other line spells the name.")]
        lines = count_of(self.other_lines, "other line")
        return [faint(f"{complete}. The name is on {lines}: {others}.")]


def completeness(
    context: Context, symbol: Symbol, listed: Collection[tuple[str, int]]
) -> Completeness:
    """Account for the lines that a search for the symbol's name would add to the listed ones."""
    index, name = context.index, used_as(symbol)
    word = longest_identifier(name)
    files = files_with_name(index, name)
    # A request spells no name, so counting names proves nothing about a handler.
    is_requested = any(calls.edges_into([symbol]) for calls in context.remote)
    if not word or len(files) > _MOST_FILES or is_requested:
        return Completeness(other_lines=None, unexplained=[])
    spelt = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    known = {*listed, (symbol.path, symbol.name_line)}
    count, unexplained, is_of_library = 0, [], context.graph.is_in_library(symbol)
    for file in sorted(files, key=lambda file: file.path):
        lines = enumerate(context.lines(file.path), 1)
        others = [n for n, text in lines if spelt.search(text) and (file.path, n) not in known]
        count += len(others)
        if others and family_of(file.language) == family_of(symbol.language):
            unexplained += [
                f"{file.path}:{number}"
                for number in _unexplained(context, file, name, word, others)
                if not (is_of_library and _leads_to_a_library(context, file.path, number, name))
            ]
    # A caller that is listed for a sure call may also make one that is only guessed.
    calls = (edge for edge in context.graph.references_to(symbol) if edge.kind is EdgeKind.CALL)
    unlisted = {(edge.path, line) for edge in calls for line, _ in edge.sites} - known
    unexplained += [f"{path}:{line}" for path, line in sorted(unlisted)]
    return Completeness(other_lines=count, unexplained=unexplained, is_of_library=is_of_library)


def _unexplained(
    context: Context, file: FileRecord, name: str, word: str, numbers: list[int]
) -> list[int]:
    explained = set(explained_names(context.index, file))
    code = without_prose("\n".join(context.lines(file.path)), file.language).split("\n")
    return [
        number
        for number in numbers
        if (number, name) not in explained
        and not {name, word}.isdisjoint(lex(code[number - 1], file.language))
    ]


def _leads_to_a_library(context: Context, path: str, line: int, name: str) -> bool:
    """The index has no edges into libraries, so it cannot explain a namesake in one."""
    edges = context.index.edges_on(path, range(line, line + 1))
    keys = {edge.target for edge in edges if edge.target and edge.confidence >= CONFIDENT}
    return any(target.name == name for target in context.index.symbols_by_key(keys).values())
