"""What the formats share: line ends, paragraphs at the end of a file, and the refusal."""

import re


class FormatError(Exception):
    """The text cannot be changed safely. The message is a clause that says why."""


def newline_of(text: str) -> str:
    return "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"


def appended(text: str, paragraph: str) -> str:
    """Append after a blank line.

    A missing final line feed stays missing, so `cut` can undo this.
    """
    newline = newline_of(text)
    paragraph = paragraph.replace("\n", newline)
    if not text or text.endswith("\n"):
        return text + newline * bool(text) + paragraph + newline
    return text + newline * 2 + paragraph


def line_end(text: str, offset: int) -> int:
    found = re.compile(r"\r?\n").search(text, offset)
    return found.start() if found else len(text)


def cut(text: str, start: int, end: int, *, with_gap: bool = False) -> str:
    """The text without the lines from `start` to `end`, and optionally the blank line above."""
    above, below = text[: text.rfind("\n", 0, start) + 1], text[line_end(text, end) :]
    if with_gap and above.endswith(("\n\n", "\n\r\n")):
        # That blank line may be all that separates the lines around it.
        is_needed = re.match(r"\r?\n[^\r\n]", below)
        above = above if is_needed else _unended(above)
    elif with_gap and above in ("\n", "\r\n"):
        above = ""
    return above + below.partition("\n")[2] if below else _unended(above)


def _unended(text: str) -> str:
    return text.removesuffix("\n").removesuffix("\r") if text.endswith("\n") else text
