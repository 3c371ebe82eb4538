"""Find lines by literal or regular expression, in linear time whatever the pattern."""

import re
from collections.abc import Iterator, Sequence

import re2

from symscout.core.errors import SymscoutError, invalid_argument

_REGEX_MARKS = re.compile(r"\.[*+]|\\[bdsw.(|]|\w\|\w|^\^|\$$|\][*+]")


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
                pattern = rf"(?:^|[^\pL\pN_])(?:{pattern})(?:[^\pL\pN_]|$)"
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


def looks_like_regex(term: str) -> bool:
    return _REGEX_MARKS.search(term) is not None


def any_of(literals: Sequence[str]) -> str:
    return "|".join(map(re2.escape, literals))
