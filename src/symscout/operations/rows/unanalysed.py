"""The files that spell a name but whose references the graph lacks, as replies list them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from symscout.core import hints
from symscout.core.files import FileRecord
from symscout.core.filters import Filter
from symscout.core.symbols import Definition, Symbol, used_as
from symscout.languages.registry import SEMANTICS
from symscout.languages.roles import record_by_name
from symscout.operations.framework.base import Model
from symscout.operations.framework.text import Line, count_of, faint, place, strong
from symscout.view.context import Context
from symscout.view.unanalysed import UnanalysedMention, unanalysed_mentions

_MOST_FILES, _MOST_LINES = 20, 5


class UnanalysedFile(Model):
    path: str
    # The first few that spell the name. None does if the file could not be read.
    lines: list[int]
    total_lines: int
    # Why the graph lacks its references.
    reason: str

    @property
    def cite(self) -> str:
        numbers = ",".join(map(str, self.lines)) + ",…" * (self.total_lines > len(self.lines))
        return f"{self.path}:{numbers}" if numbers else self.path


class Unanalysed(Model):
    """Files that may use a symbol, but that the graph does not cover."""

    files: list[UnanalysedFile]
    total: int

    @classmethod
    def of(cls, mentions: Iterable[UnanalysedMention], most: int = _MOST_FILES) -> "Unanalysed":
        """Group the mentions by file. They must be in order of path."""
        files = []
        for (path, reason), group in groupby(mentions, lambda each: (each.path, each.reason)):
            lines = sorted({line for mention in group for line in mention.lines})
            files.append(
                UnanalysedFile(
                    path=path, lines=lines[:_MOST_LINES], total_lines=len(lines), reason=reason
                )
            )
        return cls(files=files[:most], total=len(files))

    def lines(self) -> Iterator[Line]:
        if self.total:
            yield [strong(f"Also named in {count_of(self.total, 'file')} that the graph lacks")]
        for file in self.files:
            yield ["  ", place(file.cite), faint(f"  ({file.reason})")]
        if self.total > len(self.files):
            yield [
                faint(
                    f"  and {self.total - len(self.files)} more; "
                    f"{hints.call('find_references')} lists them"
                )
            ]


def unanalysed_uses(
    context: Context,
    symbols: Iterable[Symbol | Definition],
    only: Filter | None = None,
    most: int = _MOST_FILES,
) -> Unanalysed:
    """The files that spell the name by which one of these symbols is used."""
    mentions = unanalysed_mentions(context, {used_as(symbol) for symbol in symbols} - {""})
    files = context.index.files
    return Unanalysed.of((m for m in mentions if not only or _admits(only, files[m.path])), most)


def missing_references(file: FileRecord) -> str:
    """Why the graph may lack some of what an indexed file refers to, if it may."""
    if file.language not in SEMANTICS:
        return f"references are not read in {file.language} files"
    return file.parse_problem


def _admits(only: Filter, file: FileRecord) -> bool:
    return only.admits_file(record_by_name(file.path) if file.skipped else file)
