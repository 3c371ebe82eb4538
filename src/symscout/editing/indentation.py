"""Fit new text to the indentation of the place where it goes."""

import re
from collections.abc import Container

_MARGIN = re.compile(r"[ \t]*")
_CLOSER = re.compile(r"[\])}]|end\b|</")
_OUTER_BLANK_LINES = re.compile(r"\A(?:[ \t]*\n)+|\s+\Z")


def margin_of(line: str) -> str:
    found = _MARGIN.match(line)
    return found[0] if found else ""


def is_closer(line: str) -> bool:
    return _CLOSER.match(line.lstrip()) is not None


def tidied(source: str) -> str:
    """The text with LF line ends, and without blank lines around it."""
    return _OUTER_BLANK_LINES.sub("", source.replace("\r\n", "\n"))


def needs_moving(source: str, model: str) -> bool:
    return "\n" in source and (margin_of(source) != margin_of(model) or _clash(source, model))


def reindented(source: str, model: str, string_rows: Container[int]) -> str:
    """Indent the source like `model`, but with no margin on its first line.

    The `string_rows`, counted from 0, start inside a string, and stay as they are.
    """
    first, *rest = lines = source.split("\n")
    code = "\n".join(line for row, line in enumerate(lines) if row not in string_rows)
    margin, own, has_other_style = margin_of(model), margin_of(first), _clash(code, model)
    if not has_other_style and (own == margin or _lost_margin(code, model)):
        return source.lstrip(" \t")
    step, own_step = _step(model), _step(code)

    def moved(line: str) -> str:
        if not line.strip():
            return ""
        if not line.startswith(own):
            # A directive or a label may stand further out than the first line.
            return line.removeprefix(own.removeprefix(margin))
        line = line.removeprefix(own)
        if has_other_style and step and own_step:
            levels = (len(line) - len(line.lstrip(own_step[0]))) // len(own_step)
            line = step * levels + line[levels * len(own_step) :]
        return margin + line

    rest = [line if row in string_rows else moved(line) for row, line in enumerate(rest, 1)]
    return "\n".join([first.lstrip(" \t"), *rest])


def _lost_margin(source: str, model: str) -> bool:
    """Whether only the first line lacks its indentation, as when text is stripped."""
    margin, (first, *rest) = margin_of(model), [line for line in source.split("\n") if line.strip()]
    if margin_of(first) or not rest or not all(line.startswith(margin) for line in rest):
        return False
    if is_closer(rest[-1]) or first.startswith(("@", "#", "//")):
        return min(map(margin_of, rest), key=len) == margin
    return bool(_step(model)) and margin_of(rest[0]) == margin + _step(model)


def _clash(source: str, model: str) -> bool:
    return {_style(source), _style(model)} == {"\t", " "}


def _style(text: str) -> str:
    """The character that most of its lines are indented with."""
    starts = [line[0] for line in text.split("\n") if line.strip() and line[0] in " \t"]
    return max(starts, key=starts.count, default="")


def _step(text: str) -> str:
    """One level of its indentation. A single space only aligns a block comment."""
    own, *margins = [margin_of(line) for line in text.split("\n") if line.strip()] or [""]
    deeper = {margin.removeprefix(own) for margin in margins if margin.startswith(own)}
    return min(deeper - {"", " "}, key=len, default="")
