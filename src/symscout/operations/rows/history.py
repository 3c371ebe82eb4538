"""What the operations that read git's history have in common."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from pydantic import Field
from rapidfuzz.distance import Postfix, Prefix

from symscout.core.files import Role
from symscout.core.symbols import Kind
from symscout.history.log import Commit
from symscout.history.records import FileChange, Status
from symscout.history.spans import Span, read_span
from symscout.history.symbol_changes import SymbolChange, Verb, follow_moves
from symscout.languages.registry import ENV, PLAIN_TEXT
from symscout.operations.framework.base import FileFiltering, Model, SymbolRow
from symscout.operations.framework.text import Line, count_of, excerpt, faint, place, strong
from symscout.operations.rows.graph import name_in
from symscout.view.context import Context
from symscout.view.path_filters import select_paths
from symscout.view.revisions import Revisions

SPAN_HELP = (
    "A ref, A..B, A...B, COMMIT^!, or a time such as 3d or 2025-01-31. "
    "By default, the uncommitted change."
)
SHALLOW = "This clone is shallow, so older commits are not seen; `git fetch --unshallow` gets them."
_SHORT_HASH = 10
_CONTEXT = 30


class CommitRow(Model):
    hash: str
    date: str
    author: str
    subject: str

    @classmethod
    def of(cls, commit: Commit, **more: Any) -> Self:
        facts = {name: getattr(commit, name) for name in CommitRow.model_fields}
        return cls(**facts, **more)

    def text(self) -> str:
        return f"{self.hash[:_SHORT_HASH]} {self.date} {self.author}: {excerpt(self.subject)}"


class Compared(Model):
    # Commits. A null `base` is before the first, and a null `head` is the work tree.
    base: str | None
    head: str | None

    def span(self) -> str:
        base, head = (commit and commit[:_SHORT_HASH] for commit in (self.base, self.head))
        return f"from {base or 'the start'} to {head or 'the work tree'}"


class HistoryFiltering(FileFiltering):
    code_only: bool = Field(default=False, description="Leave out prose, data and other files.")

    def admitted(self, context: Context, revisions: Revisions, paths: set[str]) -> set[str]:
        # The filter may name a file that is gone.
        chosen = select_paths(context.paths.including(paths), self.path)
        only = replace(self.filter_without_path(), path=chosen)
        files = [file for file in map(revisions.record, paths) if only.admits_file(file)]
        return {f.path for f in files if not self.code_only or is_code(revisions, f.path)}


def is_code(revisions: Revisions, path: str) -> bool:
    file = revisions.record(path)
    return file.language not in (PLAIN_TEXT, ENV) and not file.role & (Role.PROSE | Role.DATA)


def files_changed(
    context: Context, revisions: Revisions, text: str, only: HistoryFiltering
) -> tuple[Span, list[FileChange]]:
    span = read_span(revisions.repository, text)
    if span.is_cut:
        context.warn(SHALLOW)
    changes = revisions.changed_files(span)
    admitted = only.admitted(context, revisions, {p for c in changes for p in (c.path, c.old_path)})
    kept = [change for change in changes if {change.path, change.old_path} & admitted]
    if changes and not kept:
        context.warn(f"The filters hide {count_of(len(changes), 'changed file')}.")
    return span, kept


def line_counts(added: int | None, removed: int | None) -> str:
    return "".join(f" {sign}{count}" for sign, count in (("+", added), ("-", removed)) if count)


class ChangedFile(Model):
    path: str
    status: Status
    # Null unless it was renamed.
    old_path: str | None
    # Null for a binary file.
    lines_added: int | None
    lines_removed: int | None
    untracked: bool
    # Why its symbols were not compared, where they were asked for.
    note: str

    @classmethod
    def of(cls, change: FileChange, note: str = "") -> Self:
        return cls(
            path=change.path,
            status=change.status,
            old_path=change.old_path if change.status == "renamed" else None,
            lines_added=change.lines_added,
            lines_removed=change.lines_removed,
            untracked=change.is_untracked,
            note=note,
        )

    def text(self) -> Line:
        notes = [self.old_path and f"from {self.old_path}", "untracked" * self.untracked, self.note]
        told = "; ".join(filter(None, notes))
        counts = line_counts(self.lines_added, self.lines_removed)
        return [f"  {self.status:<8} ", place(self.path), faint(counts + f" ({told})" * bool(told))]


class ChangedSymbol(SymbolRow):
    """As it is after the change; a removed one, as it was. Top-level code has its file's id."""

    change: Verb
    # Each is null unless it changed.
    old_id: str | None
    old_signature: str | None
    # Its own lines, without blank ones and those of the symbols inside it.
    lines_added: int
    lines_removed: int

    def text(self) -> list[Line]:
        notes = line_counts(self.lines_added, self.lines_removed)
        if self.old_id and self.change != "modified":
            notes += f" (from {self.old_id.removeprefix(f'{self.path}::')})"
        # The lines of a removed symbol are no place to go to.
        span = (self.start_line, self.end_line) if self.name and self.change != "removed" else ()
        where, kind = place(self.path, *span), f" {self.kind} " if self.name else " "
        lines: list[Line] = [
            [f"  {self.change:<8} ", where, kind, strong(name_in(self.id)), faint(notes)]
        ]
        if self.old_signature and self.change == "modified":
            was, now = _differences(self.old_signature, self.signature)
            lines += [f"    was {was}", f"    now {now}"]
        return lines


def _differences(old: str, new: str) -> list[str]:
    """Both texts, without most of any long beginning or end that they share."""
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    start, end = (size - _CONTEXT if size > 2 * _CONTEXT else 0 for size in (head, tail))
    return [
        excerpt("…" * bool(start) + text[start : len(text) - end] + "…" * bool(end))
        for text in (old, new)
    ]


def symbol_row(revisions: Revisions, change: SymbolChange) -> ChangedSymbol:
    part, before = change.part, change.before or change.part
    definition, file = part.definition, revisions.record(part.path)
    signature = before.definition.signature
    return ChangedSymbol(
        id=part.id,
        name=definition.name,
        qualified_name=definition.qualified_name,
        kind=file.passage_kind if definition.kind is Kind.CODE else definition.kind,
        language=file.language,
        path=part.path,
        start_line=definition.start_line,
        end_line=definition.end_line,
        signature=definition.signature,
        exported=definition.exported,
        is_test=definition.is_test or Role.TEST in file.role,
        change=change.verb,
        old_id=before.id if before.id != part.id else None,
        old_signature=signature if signature != definition.signature else None,
        lines_added=change.lines_added,
        lines_removed=change.lines_removed,
    )


def symbols_changed(
    context: Context, revisions: Revisions, files: Sequence[FileChange]
) -> tuple[list[SymbolChange], list[ChangedFile]]:
    """The changed symbols, source first, and the files whose change no symbol shows."""
    files = sorted(files, key=lambda file: revisions.record(file.path).role)
    compared = list(zip(files, revisions.compare(files), strict=True))
    if doubtful := [f"{file.path} ({c.note})" for file, c in compared if c.is_doubtful]:
        more = f" and {len(doubtful) - 1} more" * (len(doubtful) > 1)
        context.warn(f"Symbols may be missing or misplaced in a version of {doubtful[0]}{more}.")
    others = [
        ChangedFile.of(file, comparison.note)
        for file, comparison in compared
        if not comparison.symbols or file.status == "renamed"
    ]
    return follow_moves([symbol for _, c in compared for symbol in c.symbols]), others
