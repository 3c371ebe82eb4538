"""Find lines by literal or regular expression, in linear time whatever the pattern."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import re2

from symscout.core.errors import SymscoutError, invalid_argument

# What is common in a regular expression, and rare in code: `a.b`, `f(x)` and `a || b` are not.
_REGEX_MARKS = re.compile(
    r"""\.[*+?] | \\[bBdDsSwW.(|)\[${] | [^\s|]\|[^\s|=] | ^\^ | \$$ | [\])][*+?] | \w\?\w
      | \[(?:\^|\w-\w|\[:|[A-Za-z]{2}\]\w) | \{\d+,?\d*\} | \(\?""",
    re.VERBOSE,
)
_SPECIAL = re.compile(r"[\\.+*?()|\[\]{}^$]")
_ESCAPED_OR_OPERATOR = re.compile(r"\\.|[|(){}+?]")


class Reading(NamedTuple):
    """Another way to take what was typed."""

    pattern: str
    # It completes "Read as".
    name: str
    # Whether this is what was meant, if the text as given matches nothing.
    is_likely: bool


class LineMatcher:
    def __init__(self, pattern: str, *, ignore_case: bool, whole_words: bool) -> None:
        options = re2.Options()
        options.case_sensitive = not ignore_case
        options.never_nl = options.never_capture = True
        options.log_errors = False
        try:
            # Alone first, so that an error speaks of what the user wrote.
            re2.compile(pattern.encode(), options)
            if whole_words:
                pattern = rf"(?:^|[^\pL\pM\pN_])(?:{pattern})(?:[^\pL\pM\pN_]|$)"
            self._regex = re2.compile(f"(?m){pattern}".encode(), options)
        except re2.error as error:
            reason = error.args[0]
            reason = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
            raise invalid_argument(
                f"Bad regular expression: {reason:.200}.",
                "The syntax is RE2's, which has no look-around or backreferences.",
            ) from None

    def lines(self, text: str) -> Iterator[tuple[int, str, int]]:
        """Each matching line's number and text, and the column where its first match starts."""
        data = text.encode()
        number, position = 1, 0
        while position < len(data) and (match := self._regex.search(data, position)):
            start = data.rfind(b"\n", 0, match.start()) + 1
            if start == len(data):
                return
            end = data.find(b"\n", match.start()) % (len(data) + 1)
            number += data.count(b"\n", position, start)
            column = len(data[start : match.start()].decode(errors="ignore"))
            yield number, data[start:end].decode(), column
            number, position = number + 1, end + 1


def is_valid(pattern: str) -> bool:
    try:
        LineMatcher(pattern, ignore_case=False, whole_words=False)
    except SymscoutError:
        return False
    return True


def any_of(literals: Sequence[str]) -> str:
    return "|".join(map(re2.escape, literals))


def either_of(patterns: Sequence[str]) -> str:
    return patterns[0] if len(patterns) == 1 else "|".join(f"(?:{each})" for each in patterns)


def without_doubled_backslashes(pattern: str) -> str:
    """JSON or a shell can leave them in a pattern."""
    return pattern.replace("\\\\", "\\")


def other_readings(texts: Sequence[str], *, are_patterns: bool) -> list[Reading]:
    """The other searches that these texts may ask for, likeliest first."""
    if not any(map(_SPECIAL.search, texts)):
        return []
    is_likely = are_patterns or any(map(_REGEX_MARKS.search, texts))
    readings = [] if are_patterns else [Reading(either_of(texts), "a regex", is_likely)]
    if any(r"\|" in text for text in texts):
        basic = either_of([_from_basic_syntax(text) for text in texts])
        readings.append(Reading(basic, r"a regex in which \| means or", True))
    if are_patterns:
        readings.append(Reading(any_of(texts), "literal text", True))
    return [each for each in readings if is_valid(each.pattern) and not _matches_all(each.pattern)]


def _from_basic_syntax(pattern: str) -> str:
    """In the syntax of plain `grep`, an operator is the escaped form of its character."""

    def swapped(match: re.Match[str]) -> str:
        if len(text := match[0]) == 1:
            return f"\\{text}"
        return text[1] if text[1] in "|(){}+?" else text

    return _ESCAPED_OR_OPERATOR.sub(swapped, pattern)


def _matches_all(pattern: str) -> bool:
    """As `a || b` does, by its empty alternative."""
    matcher = LineMatcher(pattern, ignore_case=False, whole_words=False)
    return len(list(matcher.lines("\n\0\n"))) == 2
