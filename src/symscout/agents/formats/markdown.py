"""A marked block in Markdown. Its first marker names the clients that it is there for."""

import re
from typing import NamedTuple

from symscout.agents.formats.text import FormatError, appended, cut, newline_of
from symscout.core.units import line_at

_MARKER = re.compile(
    r"^<!-- symscout:(?:(?P<start>start)(?: for (?P<owners>[a-z, ]+))?|end) -->(?=[ \t\r]*$)",
    re.MULTILINE,
)
_FRONT_MATTER = re.compile(r"---\r?\n(?:(?!---).*\n)*---\s*")


class _Block(NamedTuple):
    start: int
    # Where its first marker ends.
    body: int
    end: int
    owners: frozenset[str]


def owners_of(text: str) -> frozenset[str]:
    return block.owners if (block := _find(text)) else frozenset()


def around_block(text: str) -> str:
    """The text without the block, whoever owns it."""
    return cut(text, block.start, block.end, with_gap=True) if (block := _find(text)) else text


def with_block(text: str, owner: str, body: str, front_matter: str = "") -> str:
    block = _find(text)
    new = f"{_opening(owners_of(text) | {owner})}\n{body}\n<!-- symscout:end -->"
    if block is None:
        return appended(text or front_matter, new)
    return text[: block.start] + new.replace("\n", newline_of(text)) + text[block.end :]


def without_block(text: str, owner: str, *, has_front_matter: bool = False) -> str:
    """Take an owner off the block. The block stays as long as it has other owners."""
    if (block := _find(text)) is None or (block.owners and owner not in block.owners):
        return text
    if others := block.owners - {owner}:
        return text[: block.start] + _opening(others) + text[block.body :]
    rest = cut(text, block.start, block.end, with_gap=True)
    return "" if has_front_matter and _FRONT_MATTER.fullmatch(rest) else rest


def _opening(owners: frozenset[str]) -> str:
    return f"<!-- symscout:start for {', '.join(sorted(owners))} -->"


def _find(text: str) -> _Block | None:
    if not (markers := list(_MARKER.finditer(text))):
        return None
    if [marker["start"] for marker in markers] != ["start", None]:
        lines = ", ".join(str(line_at(text, each.start())) for each in markers[:6])
        raise FormatError(f"its symscout markers are not one start and one end (line {lines})")
    first, last = markers
    owners = frozenset(re.findall("[a-z]+", first["owners"] or ""))
    return _Block(*first.span(), last.end(), owners)
