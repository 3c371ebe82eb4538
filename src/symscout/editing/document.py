"""A file as text to edit, and the way back to bytes that leaves every other line as it was."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from symscout.core.errors import unsafe_edit
from symscout.core.long_lines import is_shortened
from symscout.editing.line_matching import match_lines
from symscout.indexer.decoding import decode, encoding_of, line_feed_of
from symscout.indexer.secrets import STRUCK, without_keys
from symscout.languages.env import names_only
from symscout.languages.registry import is_env_file

_CONTEXT_LINES = 2
# What `text` has in place of something that it cannot show.
_STAND_INS = (STRUCK, "\ufffd")


class Document:
    def __init__(self, path: str, language: str, data: bytes) -> None:
        self.path, self.language, self.data = path, language, data
        # With LF line ends. An env file's values are in it, but never a private key.
        self.text = without_keys(decode(data) or "")

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        end = self.text.find("\n", offset)
        return len(self.text) if end < 0 else end

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


class Revision:
    """A document with a new text."""

    def __init__(self, document: Document, text: str) -> None:
        self.document, self.text = document, text
        self._old, self._new = _lines(document.text), _lines(text)
        self._matcher = match_lines(self._old, self._new)
        self._runs = self._matcher.get_opcodes().copy()

    @property
    def counts(self) -> tuple[int, int]:
        """Of the lines added, and of those removed."""
        same = sum(block.size for block in self._matcher.get_matching_blocks())
        return len(self._new) - same, len(self._old) - same

    def moved(self, line: int) -> int | None:
        """The new number of an old line; None if it was changed."""
        for tag, start, end, new_start, _ in self._runs:
            if tag == "equal" and start < line <= end:
                return line - start + new_start
        return None

    @cached_property
    def data(self) -> bytes:
        path, old = self.document.path, self.document.data
        mark, encoding = encoding_of(old) or (b"", "utf-8")
        errors = "surrogatepass" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
        try:
            written = old.removeprefix(mark).decode(encoding, errors)
            if mark + written.encode(encoding, errors) == old:
                return mark + "".join(self._written_lines(written)).encode(encoding, errors)
        except UnicodeEncodeError as error:
            message = f"{path} is in {encoding}, which lacks {error.object[error.start]!r}."
            raise unsafe_edit(message, "Escape it, or convert the file to UTF-8.") from None
        except UnicodeDecodeError:
            pass
        message = f"{path} cannot be written again in {encoding} without changing other bytes."
        raise unsafe_edit(message, "Convert it to UTF-8.")

    def _written_lines(self, written: str) -> Iterator[str]:
        lines = _lines(written, line_feed_of(written))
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
        self, written: str, start: int, end: int, new_start: int, new_end: int
    ) -> None:
        shown, new = "".join(self._old[start:end]), "".join(self._new[new_start:new_end])
        if is_shortened(new) and not is_shortened(shown):
            message = f"The new text for {self.document.path} has a line that a reply cut short."
            raise unsafe_edit(message, "`read PATH:N-N` gives line N whole; `edit` leaves it be.")
        if any(mark in new and shown.count(mark) > written.count(mark) for mark in _STAND_INS):
            where = f"{self.document.path}:{start + 1}"
            message = f"{where} holds a private key or invalid bytes, which this would overwrite."
            raise unsafe_edit(message, "Leave that line as it is, or write all of it anew.")

    def diff(self) -> str:
        """In the unified format, without secrets."""
        path = self.document.path
        old, new = (_lines(_shown(path, text)) for text in (self.document.text, self.text))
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
    """With their endings. `splitlines` would also split at form feeds."""
    *ended, last = text.split(feed)
    return [line + feed for line in ended] + [last] * bool(last)


def _ending(line: str) -> str:
    return next(ending for ending in ("\r\n", "\n", "\r", "") if line.endswith(ending))


def _shown(path: str, text: str) -> str:
    return names_only(text).replace("=", "=<hidden>") if is_env_file(path) else without_keys(text)


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
