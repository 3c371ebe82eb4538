"""Turn a scanner's entries into definitions, within its bounds."""

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from typing import Final

from symscout.core.extents import Extent, Layout, Span
from symscout.core.facts import Facts
from symscout.core.symbols import Definition, Kind, Slots
from symscout.languages.extraction.scanned_links import read_scanned_links
from symscout.languages.parsing.headers import header_length
from symscout.languages.parsing.source import truncated
from symscout.languages.parsing.trivia import doc_text
from symscout.languages.scanner import LONGEST_NAME, Entry, Scanner

_LONGEST_SIGNATURE: Final = 120
_LONGEST_COMMENT_LINES: Final = 100


def scan(text: str, scanner: Scanner, *, has_links: bool = False) -> Facts:
    if len(text) > scanner.most_characters:
        return Facts(omission=f"no outline is made past {scanner.most_characters:,} characters")
    found = list(scanner.scan(text))
    entries = [each for each in found if isinstance(each, Entry)]
    for entry in entries[::-1]:
        if entry.parent:
            entry.parent.end = max(entry.parent.end, entry.end)
    kept = _outermost(entries, scanner)
    facts = _Reader(text, scanner).facts(kept)
    if has_links:
        for entry, definition in zip(kept, facts.definitions, strict=True):
            definition.exported = not entry.is_local and entry.kind is not Kind.TEST
        uses = [each for each in found if not isinstance(each, Entry)]
        facts.links = read_scanned_links(
            text, dict(zip(kept, facts.definitions, strict=True)), uses
        )
    if len(kept) < len(entries):
        facts.omission = f"only the outermost {len(kept)} of {len(entries)} symbols are outlined"
    return facts


def _outermost(entries: list[Entry], scanner: Scanner) -> list[Entry]:
    """Those that fit, level by level, in their original order."""
    levels: dict[Entry, int] = {}
    for entry in entries:
        levels[entry] = levels[entry.parent] + 1 if entry.parent else 1
    shallow = [entry for entry in entries if levels[entry] <= scanner.most_levels]
    kept = set(sorted(shallow, key=levels.__getitem__)[: scanner.most_symbols])
    return [entry for entry in entries if entry in kept]


class _Reader:
    def __init__(self, text: str, scanner: Scanner) -> None:
        self._text = text
        self._scanner = scanner
        self._lines = text.split("\n")
        self._starts = [0, *accumulate([len(line) + 1 for line in self._lines])]

    def facts(self, entries: list[Entry]) -> Facts:
        positions: dict[Entry | None, int] = {entry: i for i, entry in enumerate(entries)}
        found: list[Definition] = []
        extents = []
        seen: Counter[str] = Counter()
        slots = Slots()
        for entry in entries:
            parent = positions.get(entry.parent)
            prefix = "" if parent is None else found[parent].qualified_name
            definition = self._define(entry, prefix if self._scanner.has_paths else "")
            definition.parent = parent
            definition.is_test = entry.kind is Kind.TEST
            seen[definition.qualified_name] += 1
            if (count := seen[definition.qualified_name]) > 1:
                definition.suffix = f"#{count}"
            slots.assign(definition)
            found.append(definition)
            # A comment stands at the margin of what it documents.
            above = (
                self._starts[definition.start_line - 1] - self._starts[definition.comment_line - 1]
            )
            layout = Layout(comma_before=entry.commas[0], comma_after=entry.commas[1])
            extents.append(Extent(Span(entry.start - above, entry.start, entry.end), layout))
        return Facts(found, extents=extents)

    def _define(self, entry: Entry, prefix: str) -> Definition:
        name = " ".join(entry.name.split())[:LONGEST_NAME]
        qualified = ".".join(filter(None, (prefix, entry.container[:LONGEST_NAME], name)))
        first = bisect_right(self._starts, entry.start)
        last = bisect_right(self._starts, entry.end - 1)
        written = entry.signature or self._text[entry.start : min(entry.end, self._starts[first])]
        signature = " ".join(written[: 20 * _LONGEST_SIGNATURE].split()).rstrip(" {[:;,")
        signature = truncated(signature, _LONGEST_SIGNATURE)
        comment = self._comment_above(first, self._text[self._starts[first - 1] : entry.start])
        doc = doc_text(["\n".join(comment).strip()]) if comment else ""
        top = first - len(comment)
        return Definition(name, qualified, entry.kind, first, last, first, top, signature, doc)

    def _comment_above(self, line: int, margin: str) -> list[str]:
        """The lines of the comment that touches `line` and starts at the same margin."""
        marker = self._scanner.comment
        if not marker or margin.strip():
            return []
        above = self._lines[max(line - 1 - _LONGEST_COMMENT_LINES, 0) : line - 1]
        top = len(above)
        block = ("/*", "*/") if marker == "//" else self._scanner.block_comment
        if block and above and above[-1].rstrip().endswith(block[1]):
            top = next((row for row in reversed(range(top)) if block[0] in above[row]), 0)
            is_own = above[top].startswith(margin + block[0]) and not self._header_length(
                ["\n".join(above[top:])], line - len(above[top:])
            )
            return above[top:] if is_own else []
        while top and above[top - 1].startswith(margin + marker):
            top -= 1
        return above[top + self._header_length(above[top:], line - len(above[top:])) :]

    def _header_length(self, comments: list[str], first_line: int) -> int:
        opening = ("", "---", self._scanner.comment[:1], "*")
        for row in range(first_line - 2, -1, -1):
            line = self._lines[row].lstrip()
            if line[:1] not in opening and line not in opening:
                return header_length(comments, opens_file=False)
        return header_length(comments, opens_file=True)
