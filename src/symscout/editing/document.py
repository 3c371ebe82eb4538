"""A file as text to edit, and the way back to bytes that leaves every other line as it was."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import accumulate

from symscout.core.errors import unsafe_edit
from symscout.core.redaction import Redaction, redacted
from symscout.core.secret_shapes import without_secrets
from symscout.core.units import line_at
from symscout.editing.line_matching import match_lines
from symscout.indexer.decoding import (
    BYTE_ORDER_MARK,
    Encoding,
    decode,
    encoding_to_write,
    line_feed_of,
)
from symscout.indexer.secrets import redactions_in
from symscout.languages.env import names_only
from symscout.languages.notebooks.script import Script, is_notebook, readable_text
from symscout.languages.registry import ENV

_CONTEXT_LINES = 2
_INVALID_BYTE = "\ufffd"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


class Document:
    def __init__(self, path: str, language: str, data: bytes) -> None:
        self.path, self.language, self.data = path, language, data
        # With LF line ends, and with its secrets.
        self.written = readable_text(path, decode(data) or "")
        self.is_script_of_notebook = is_notebook(path)
        self.redactions = self.redactions_in(self.written)
        # What edits are given in. An env file's values are in it, but no other secret.
        self.text = redacted(self.written, self.redactions)

    def redactions_in(self, written: str) -> list[Redaction]:
        return [] if self.language == ENV else redactions_in(self.path, written)

    @property
    def unredacted(self) -> "Document":
        whole = copy(self)
        whole.text, whole.redactions = self.written, []
        return whole

    @property
    def as_json(self) -> "Document":
        """A notebook as it is saved."""
        saved = self.unredacted
        saved.text = saved.written = decode(self.data) or ""
        saved.is_script_of_notebook = False
        return saved

    @cached_property
    def _marks(self) -> list[tuple[int, int]]:
        """For each redaction: where its mark ends in `text`, and what is left out up to there."""
        shifts = accumulate(end - start - len(mark) for start, end, mark in self.redactions)
        return [(r.end - shift, shift) for r, shift in zip(self.redactions, shifts, strict=True)]

    def written_offset(self, offset: int) -> int:
        """Convert an offset in `text` to one in `written`."""
        passed = bisect_right(self._marks, offset, key=lambda mark: mark[0])
        written = offset + (self._marks[passed - 1][1] if passed else 0)
        if passed < len(self.redactions) and written > self.redactions[passed].start:
            message = f"The edit would cut into a secret at {self.path}:{self.line_at(offset)}."
            raise unsafe_edit(message, "Leave its mark as it is, or replace all of it.")
        return written

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def offset_of(self, line: int, column: int) -> int:
        """The offset of a line and column. The column counts UTF-8 bytes, as the graph does."""
        start = self._line_starts[line - 1]
        before = self.text[start : start + column].encode(errors="replace")[:column]
        return start + len(before.decode(errors="ignore"))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def line_at(self, offset: int) -> int:
        return line_at(self.text, offset)


class Revision:
    """A document with a new text."""

    def __init__(self, document: Document, written: str) -> None:
        self.document, self.written = document, written
        self.text = redacted(written, document.redactions_in(written))
        # Lines that look alike may hold different secrets, so the written ones are compared.
        self._old, self._new = _lines(document.written), _lines(written)
        self._matcher = match_lines(self._old, self._new)
        self._runs = self._matcher.get_opcodes().copy()

    @property
    def counts(self) -> tuple[int, int]:
        """The numbers of lines added and removed."""
        same = sum(block.size for block in self._matcher.get_matching_blocks())
        return len(self._new) - same, len(self._old) - same

    def moved(self, line: int) -> int | None:
        """The new number of an old line; None if it was changed."""
        for tag, start, end, new_start, _ in self._runs:
            if tag == "equal" and start < line <= end:
                return line - start + new_start
        return None

    def touches(self, line: int) -> bool:
        """Whether a line of the new text is changed, or is next to a change."""
        return any(
            tag != "equal" and start <= line <= end + 1 for tag, _, _, start, end in self._runs
        )

    @cached_property
    def data(self) -> bytes:
        path, old = self.document.path, self.document.data
        if self.document.is_script_of_notebook:
            saved_as = self.document.as_json
            return Revision(
                saved_as, Script(saved_as.written).written_with(path, self.written)
            ).data
        found = encoding_to_write(path, old)
        if found.is_guessed:
            self._check_adds_only_ascii(found)
        encoding = found.name
        errors = "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
        try:
            saved = old.decode(encoding, errors)
            mark = BYTE_ORDER_MARK * saved.startswith(BYTE_ORDER_MARK)
            if saved.encode(encoding, errors) == old:
                lines = self._saved_lines(saved.removeprefix(mark))
                return "".join([mark, *lines]).encode(encoding, errors)
        except UnicodeEncodeError as error:
            message = f"{path} is in {encoding}, which lacks {error.object[error.start]!r}."
            raise unsafe_edit(message, "Escape it, or convert the file to UTF-8.") from None
        except UnicodeDecodeError:
            pass
        message = f"{path} cannot be written again in {encoding} without changing other bytes."
        raise unsafe_edit(message, "Convert it to UTF-8.")

    def _check_adds_only_ascii(self, encoding: Encoding) -> None:
        """Text that the file has already goes back as the same bytes, even if it is misread."""
        old, new = (Counter(_NOT_ASCII.findall(each.written)) for each in (self.document, self))
        if new - old:
            raise unsafe_edit(
                f"{self.document.path} is not UTF-8, and {encoding.name} is only a guess, "
                "so only ASCII text can be added to it.",
                "Escape the other characters, declare the encoding, or convert the file to UTF-8.",
            )

    def _saved_lines(self, saved: str) -> Iterator[str]:
        lines = _lines(saved, line_feed_of(saved))
        endings = Counter(filter(None, map(_ending, lines)))
        usual = max(endings, key=endings.__getitem__, default="\n")
        for tag, start, end, new_start, new_end in self._runs:
            if tag == "equal":
                yield from lines[start:end]
                continue
            self._check_nothing_is_lost("".join(lines[start:end]), start, end, new_start, new_end)
            ending = (tag == "replace" and _ending(lines[start])) or usual
            yield from (line.replace("\n", ending) for line in self._new[new_start:new_end])

    def _check_nothing_is_lost(
        self, saved: str, start: int, end: int, new_start: int, new_end: int
    ) -> None:
        old, new = "".join(self._old[start:end]), "".join(self._new[new_start:new_end])
        if _INVALID_BYTE in new and old.count(_INVALID_BYTE) > saved.count(_INVALID_BYTE):
            where = f"{self.document.path}:{start + 1}"
            message = f"{where} holds invalid bytes, which this would overwrite."
            raise unsafe_edit(message, "Leave that line as it is, or write all of it anew.")

    def _shown(self, version: "Document | Revision") -> str:
        if self.document.language != ENV:
            return version.text
        return names_only(without_secrets(version.written)).replace("=", "=<hidden>")

    def diff(self) -> str:
        """The unified diff, without secrets."""
        path = self.document.path
        old, new = (_lines(self._shown(each)) for each in (self.document, self))
        rows = [f"--- a/{path}\n", f"+++ b/{path}\n"]
        for group in self._matcher.get_grouped_opcodes(_CONTEXT_LINES):
            (_, start, _, new_start, _), (_, _, end, _, new_end) = group[0], group[-1]
            rows.append(f"@@ -{_range(start, end)} +{_range(new_start, new_end)} @@\n")
            for tag, start, end, new_start, new_end in group:
                rows += [("-", " ")[tag == "equal"] + line for line in old[start:end]]
                rows += [f"+{line}" for line in new[new_start:new_end] if tag != "equal"]
        unended = "\n\\ No newline at end of file\n"
        return "".join(row if row.endswith("\n") else row + unended for row in rows)


def _lines(text: str, feed: str = "\n") -> list[str]:
    """The lines with their endings. `splitlines` would also split at form feeds."""
    *ended, last = text.split(feed)
    return [line + feed for line in ended] + [last] * bool(last)


def _ending(line: str) -> str:
    return next(ending for ending in ("\r\n", "\n", "\r", "") if line.endswith(ending))


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
