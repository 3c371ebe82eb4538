"""Whether a version meets a requirement, in the notations that the ecosystems share."""

import operator
import re
from collections.abc import Callable

Numbers = tuple[int, ...]

_VERSION = r"v?(\d{1,9}(?:\.\d{1,9}){0,5})"
_CLAUSE = re.compile(rf"(\^|~[>=]?|[<>!]=?|={{1,3}})?\s*{_VERSION}(\.[*x+])?[\w.+-]*")
_INTERVAL = re.compile(r"([\[(])\s*([\w.-]*)\s*,\s*([\w.-]*)\s*([\])])")
_COMPARISONS: dict[str, Callable[[Numbers, Numbers], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
# What a version without an operator asks for, where that is not just itself.
_BARE = {"cargo": "^", "nuget": ">="}
_MOST_CHARS, _PLACES = 200, 6


def is_specific(requirement: str) -> bool:
    """Whether it asks for some versions, and not for any, or for a folder or a branch."""
    alternatives = _alternatives(requirement)
    return bool(alternatives) and all(alternatives) and not requirement.startswith("v0.0.0-0001")


def satisfies(version: str, requirement: str, ecosystem: str) -> bool | None:
    """None if either cannot be read. A pre-release counts as its release."""
    found = re.match(_VERSION, version)
    if not (found and is_specific(requirement)):
        return None
    bare, have = _BARE.get(ecosystem.lower(), "="), _numbers(found[1])
    return any(
        all(_holds(have, sign or ("=" if star else bare), _numbers(n)) for sign, n, star in clauses)
        for clauses in _alternatives(requirement)
    )


def _alternatives(requirement: str) -> list[list[tuple[str, str, str]]]:
    if len(requirement) > _MOST_CHARS or re.search(r"[/:${]", requirement):
        return []
    # After a semicolon, Python says where a requirement applies.
    text = _INTERVAL.sub(_as_comparisons, requirement.partition(";")[0])
    text = re.sub(r"(\S+) - (\S+)", r">=\1 <=\2", text)
    return [_CLAUSE.findall(part) for part in re.split(r"\|\|?|\bor\b", text)]


def _as_comparisons(interval: re.Match[str]) -> str:
    opening, low, high, closing = interval.groups()
    lower = f"{'>=' if opening == '[' else '>'}{low}" if low else ""
    return f"{lower} {'<=' if closing == ']' else '<'}{high}" if high else lower


def _holds(have: Numbers, sign: str, wanted: Numbers) -> bool:
    have, least = _padded(have), _padded(wanted)
    if sign in _COMPARISONS:
        return _COMPARISONS[sign](have, least)
    if sign == "^":
        fixed = next((n + 1 for n, number in enumerate(wanted) if number), len(wanted))
    elif sign == "~":
        fixed = min(len(wanted), 2)
    elif sign in ("~=", "~>"):
        fixed = max(len(wanted) - 1, 1)
    else:
        return (have[: len(wanted)] == wanted) != sign.startswith("!")
    return have >= least and have[:fixed] == wanted[:fixed]


def _numbers(text: str) -> Numbers:
    return tuple(map(int, text.split(".")))


def _padded(numbers: Numbers) -> Numbers:
    return numbers + (0,) * (_PLACES - len(numbers))
