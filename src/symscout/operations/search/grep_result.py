"""The matches of a text search, and their text form."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from pydantic import Field

from symscout.core.relations import consecutive_runs
from symscout.operations.framework.base import Model, SearchPage
from symscout.operations.framework.text import Line, faint, numbered, place, strong
from symscout.operations.rows.callers import Callers

Output = Literal["content", "files", "count"]


class TextMatch(Model):
    path: str
    line: int
    text: str
    # The id of the innermost symbol around it.
    enclosing: str | None
    # Whether this line declares that symbol.
    declares: bool = Field(default=False)
    before: list[str] = Field(default=[])
    after: list[str] = Field(default=[])
    # Where it is, for the text form. A file without symbols has no labels.
    label: str = Field(default="", exclude=True)


class MatchGroup(Model):
    # A path or a symbol's id.
    key: str
    # Its matches in all, on this page or not.
    count: int


class SearchTextResult(SearchPage):
    """Unless `output` is `content`, there are no matches, and the page is one of files."""

    output: Output = Field(default="content")
    matches: list[TextMatch]
    groups: list[MatchGroup]
    # If asked for: by id, the callers of each symbol that holds a match on this page.
    callers: dict[str, Callers] = Field(default={})

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((m.path, "\n".join([*m.before, m.text, *m.after])) for m in self.matches)

    def lines(self) -> Iterator[Line]:
        if self.output == "content":
            yield from self._grouped() if self.groups else self._by_file()
            yield from self.footer(len(self.matches), "matches")
            return
        for group in self.groups:
            yield [place(group.key), f":{group.count}" * (self.output == "count")]
        yield from self.footer(len(self.groups), "files")

    def _by_file(self) -> Iterator[Line]:
        """As ripgrep's headings, less indentation."""
        for path, matches in groupby(self.matches, lambda match: match.path):
            yield [place(path)]
            yield from self._in_file(list(matches))

    def _in_file(self, matches: list[TextMatch]) -> Iterator[Line]:
        texts, matched = dict(_with_context(matches)), {match.line: match for match in matches}
        # Matches that stand alone keep the order that they were ranked in.
        runs = (
            consecutive_runs(sorted(texts)) if len(texts) > len(matched) else [[n] for n in matched]
        )
        last, inside = {match.enclosing: match for match in matches}, ""
        for run in runs:
            rows = [matched[number] for number in run if number in matched]
            # A block always says where it is, and a single line only where that changes.
            label = _label(rows, inside if len(run) == 1 else "")
            inside = rows[-1].label
            if label and len(run) > 1:
                yield [faint(label)]
            dedented = textwrap.dedent("\n".join(texts[number] for number in run)).split("\n")
            for number, text in zip(run, dedented, strict=True):
                if match := matched.get(number):
                    inline = f"{label} " * bool(label and len(run) == 1)
                    yield [faint(f"{number}:{inline}"), text]
                else:
                    yield [faint(f"{number}-"), text]
                if match and match.enclosing in self.callers and last[match.enclosing] is match:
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


def _label(matches: list[TextMatch], inside: str) -> str:
    """The symbols that a block's matches are in, but for those that a matching line declares.

    One that starts after the first match has the number of its own first match.
    """
    names = []
    for match in matches:
        if match.label and match.label != inside and not match.declares:
            names.append(f"{match.line}: " * (match is not matches[0]) + match.label)
        inside = match.label
    return f"[{'; '.join(names)}]" if names else ""


def _with_context(matches: list[TextMatch]) -> list[tuple[int, str]]:
    shown: dict[int, str] = {}
    for match in matches:
        texts = [*match.before, match.text, *match.after]
        shown.update(enumerate(texts, match.line - len(match.before)))
    # A long line is cut around its match, and not at its start as it is in another's context.
    shown.update((match.line, match.text) for match in matches)
    return sorted(shown.items())
