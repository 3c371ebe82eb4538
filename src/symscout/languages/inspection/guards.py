"""The conditions around a line of code, read from its layout.

Indentation shows nesting in formatted code of any language, and needs no parser in this process.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_HEAD = re.compile(
    r"(?:\}\s*|(?:let |var |val |const )?[\w.]+ = |return )?"
    r"(?P<head>(?P<word>else if|if|elif|elsif|elseif|else|unless|while|until|case|when|default"
    r"|except|catch|rescue|match|switch)(?=[\s(:{]|$)(?!\s+:?=\s).*)"
)
_ALTERNATIVES = frozenset({"else", "else if", "elif", "elsif", "elseif"})
_SWITCHES = frozenset({"match", "switch", "when", "case"})
_ARM = re.compile(r"(?P<head>\S.*?\s[=-]>)(?:\s|$)")
_TRAILING = re.compile(r"\s(?P<head>(?:if|unless)\s.+?)(?:\selse\b.*|$)")
_STRING = re.compile(r"\"(?:\\.|[^\"\\])*\"|'(?:\\.|[^'\\])*'")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|--)(?:\s|$)|^\s*(?:#|//|/?\*\s|/\*)")
_LONGEST_HEAD = 20
# Minified code has no layout to read.
_LONGEST_LINE = 500


class Guard(NamedTuple):
    line: int
    text: str


def guards_of(lines: Sequence[str], first: int, line: int, column: int) -> list[Guard]:
    """Outermost first, for a place in the definition whose name is on line `first`."""
    code = {n: text for n in range(first, line + 1) if (text := _code(lines[n - 1]))}
    if line not in code:
        return []
    above = list(_enclosing(code, line))[::-1]
    guards: list[Guard] = []
    in_switch = False
    for number in above:
        text, last = _statement(code, number)
        head = _HEAD.match(text)
        # A call inside a condition is not guarded by it.
        if last < line and (found := head or (_ARM.match(text) if in_switch else None)):
            guards += _with_context(code, number, found["head"])
        in_switch = bool(head and head["word"] in _SWITCHES)
    before = lines[line - 1].encode()[:column].decode(errors="ignore")
    if own := _on_line(before.strip(), code[line][len(before) :], in_switch):
        guards += _with_context(code, line, own)
    return list(dict.fromkeys(guards))


def _code(line: str) -> str:
    if len(line) > _LONGEST_LINE:
        return ""
    comment = _COMMENT.search(_masked(line))
    return line[: comment.start() if comment else None].rstrip()


def _masked(text: str) -> str:
    return _STRING.sub(lambda found: "_" * len(found[0]), text)


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _open_brackets(text: str) -> int:
    masked = _masked(text)
    return sum(map(masked.count, "([")) - sum(map(masked.count, ")]"))


def _starts(code: dict[int, str], line: int) -> Iterator[int]:
    """The lines above that may start a statement, nearest first."""
    for number in reversed(code):
        text = code[number].lstrip()
        if number < line and text[0] not in ")]" and text not in ("{", "}"):
            yield number


def _enclosing(code: dict[int, str], line: int) -> Iterator[int]:
    level = _indent(code[line])
    for number in _starts(code, line):
        if _indent(code[number]) < level:
            level = _indent(code[number])
            yield number


def _statement(code: dict[int, str], line: int) -> tuple[str, int]:
    """What starts on a line, joined with the lines that continue it, and the last of those."""
    text, last = code[line].strip(), line
    for number in range(line + 1, line + _LONGEST_HEAD):
        if _open_brackets(text) <= 0 and not text.endswith(("&&", "||", "\\", ",")):
            break
        if number in code:
            text, last = text.removesuffix("\\") + " " + code[number].strip(), number
    return text, last


def _on_line(before: str, after: str, in_switch: bool) -> str | None:
    """The condition in `if (x) call()`, `case 1: call()`, `A => call()` or `call() if x`."""
    if head := _HEAD.match(before):
        text = head["head"]
        for end, character in enumerate(masked := _masked(text), 1):
            closes = character == ")" and masked.removeprefix(head["word"]).lstrip()[0] == "("
            rest = masked[end:]
            ends = character in ":{" and not rest[:1].strip() and masked[end - 2] != ":"
            is_whole = ends or (closes and re.match(r"\s*(?!and |or )[\w{]|\s*$", rest))
            if is_whole and not _open_brackets(text[:end]):
                return text[:end]
        return "else" if head["word"] == "else" else None
    if in_switch and (arm := _ARM.match(before)):
        return arm["head"]
    found = _TRAILING.search(_masked(after))
    if not found or "{" in found.string:
        return None
    text = after[slice(*found.span("head"))]
    # Leave out the brackets that close around the whole expression.
    whole = (text[:n] for n in range(len(text)) if _open_brackets(text[: n + 1]) < 0)
    return next(whole, text).rstrip(",;")


def _with_context(code: dict[int, str], line: int, head: str) -> Iterator[Guard]:
    """`else` means little without its `if`, or `case` without its `switch`."""
    found, level = _HEAD.match(head), _indent(code[line])
    word, earlier = found["word"] if found else "", []
    for number in (
        _starts(code, line) if word in {*_ALTERNATIVES, "case", "default", "when"} else ()
    ):
        if _indent(code[number]) > level:
            continue
        other = _HEAD.match(_statement(code, number)[0])
        if not other or _indent(code[number]) < level:
            break
        if other["word"] in ("switch", "match"):
            earlier.append(Guard(number, _tidy(other["head"])))
            break
        if word in _ALTERNATIVES:
            condition = other["head"].removeprefix(other["word"])
            earlier.append(Guard(number, f"not {_bracketed(_tidy(condition))}"))
            if other["word"] not in _ALTERNATIVES:
                break
    yield from reversed(earlier)
    if word != "else" or not earlier:
        yield Guard(line, re.sub(r"^(?:else ?|els?)if\b", "if", _tidy(head)))


def _tidy(head: str) -> str:
    return head.removesuffix(" then").rstrip(" {:").strip().replace("( ", "(").replace(" )", ")")


def _bracketed(text: str) -> str:
    is_closed = text[:1] == "(" and all(_open_brackets(text[:n]) for n in range(1, len(text)))
    return text if is_closed else f"({text})"
