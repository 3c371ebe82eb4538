"""The changed lines of the symbols and files on one page of a diff."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Literal

from symscout.core import hints
from symscout.history.hunks import Numbered, hunks
from symscout.history.records import FileChange
from symscout.history.symbol_changes import Part, SymbolChange, Version, own_lines
from symscout.operations.framework.base import Model
from symscout.operations.framework.text import Line, Span, Style, count_of, excerpt, faint
from symscout.view.revisions import Revisions

_STYLES = {"+": Style.ADDED, "-": Style.ERROR}


class HunkLine(Model):
    sign: Literal[" ", "-", "+"]
    # In the old version for a removed line, and otherwise in the new one.
    line: int
    text: str


class Patch(Model):
    path: str
    # The id of the changed symbol; null for a file that has no symbols.
    symbol: str | None
    hunks: list[list[HunkLine]]
    omitted_lines: int

    def text(self) -> Iterator[Line]:
        for hunk in self.hunks:
            yield [faint(f"    @{hunk[0].line}")]
            texts = textwrap.dedent("\n".join(each.text for each in hunk)).split("\n")
            for each, text in zip(hunk, texts, strict=True):
                line = f"    {each.sign}{text}"
                yield [Span(_STYLES[each.sign], line)] if each.sign in _STYLES else line
        if self.omitted_lines:
            more = count_of(self.omitted_lines, "more line")
            yield [faint(f"    … {more}; raise {hints.argument('hunk_lines')}")]


class Patches:
    """Reads each version of the files once. A file that may not be read has no lines."""

    def __init__(self, revisions: Revisions, files: Sequence[FileChange], most_lines: int) -> None:
        pairs = revisions.versions(files)
        self._old = {old.path: own_lines(old) for old, _ in pairs}
        self._new = {new.path: own_lines(new) for _, new in pairs}
        self._pairs = {new.path: (old, new) for old, new in pairs}
        self._most_lines = most_lines

    def of_symbol(self, change: SymbolChange) -> Patch:
        def lines(versions: dict[str, dict[str, Numbered]], part: Part | None) -> Numbered:
            return versions.get(part.path, {}).get(part.id, ()) if part else ()

        is_removed = change.verb == "removed"
        old = lines(self._old, change.part if is_removed else change.before)
        new = lines(self._new, None if is_removed else change.part)
        if change.verb in ("moved", "renamed"):
            old, new = _dedented(old), _dedented(new)
        return self._patch(change.part.path, change.part.id, old, new)

    def of_file(self, path: str) -> Patch:
        """The changes of a file that has symbols are shown under those."""
        pair = self._pairs.get(path, (Version(path), Version(path)))
        has_symbols = any(version.definitions for version in pair)
        old, new = ([] if has_symbols else list(enumerate(each.lines, 1)) for each in pair)
        return self._patch(path, None, old, new)

    def _patch(self, path: str, symbol: str | None, old: Numbered, new: Numbered) -> Patch:
        shown, room = [], self._most_lines
        for hunk in hunks(old, new):
            if kept := hunk[: max(room, 0)]:
                shown.append([HunkLine(sign=s, line=n, text=excerpt(text)) for s, n, text in kept])
            room -= len(hunk)
        return Patch(path=path, symbol=symbol, hunks=shown, omitted_lines=max(-room, 0))


def _dedented(lines: Numbered) -> Numbered:
    texts = textwrap.dedent("\n".join(text for _, text in lines)).split("\n")
    return [(number, text) for (number, _), text in zip(lines, texts, strict=False)]
