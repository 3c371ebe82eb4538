"""Find the lines that every file has and that decide nothing: imports and licence notices."""

import re
from collections.abc import Iterable, Sequence

from symscout.core.words import stem
from symscout.search.query import Query

_IMPORT = re.compile(
    r"""\s*(?:
        (?:@testable\s+)?import(?:\s+[\w.]|\s*[({"'*])
      | from\s+\S+\s+import\b
      | export\s+(?:\*|(?:type\s+)?\{[^}]*\}\s*from\b)
      | (?:pub(?:\(\w+\))?\s+)?use\s+(?:function\s+|const\s+)?\\?[\w:\\]+(?:.*;|.*\{)\s*$
      | (?:global\s+)?using\s+(?:static\s+|namespace\s+)?[\w.:]+\s*;
      | (?:(?:const|let|var|local)\s+[\w{},:\s]+=\s*)?require(?:_relative|_once)?[\s(]+["']
      | \#\s*(?:include|import|pragma\s+once)\b
      | (?:package|namespace)\s+[\w.\\]+\s*;?\s*$
      | alias\s+[A-Z] | extern\s+crate\b | ["']use\ strict | <\?php\s*$ | \#!/
    )""",
    re.VERBOSE,
)
_NOTICE = re.compile(r"(?i)copyright\b.*(?:\d{4}|\(c\)|©)|SPDX-License|licen[sc]ed? (?:under|to)")
_COMMENT = re.compile(r"\s*(?:#|//|/?\*|--|;|<!--)")
_LICENCE_FILE = re.compile(
    r"(?i)(?:^|/)(?:licen[sc]es?|copying|notice)(?:[-.]\w+)?(?:\.md|\.txt)?$"
)
_SOURCE_FILE = re.compile(r"\.(?!md$|txt$|rst$)[a-z]{1,5}$")
_SUBJECTS = frozenset(map(stem, ("import", "licence", "license", "copyright")))
_LONGEST_NOTICE, _LONGEST_IMPORT = 60, 200


def asks_for_boilerplate(query: Query) -> bool:
    return not _SUBJECTS.isdisjoint(query.words)


def is_licence_file(path: str) -> bool:
    return bool(_LICENCE_FILE.search(path)) and not _SOURCE_FILE.search(path)


def boilerplate_lines(texts: Sequence[str], numbers: Iterable[int]) -> set[int]:
    """Those of the numbered lines that belong to an import or to the notice that heads the file."""
    wanted = set(numbers)
    found, depth, start = set(_notice(texts)), 0, 0
    # An import of many lines may have started above the first of them.
    for number in range(
        max(min(wanted, default=1) - _LONGEST_IMPORT, 1), max(wanted, default=0) + 1
    ):
        text = texts[number - 1]
        if depth <= 0 or number > start + _LONGEST_IMPORT:
            if not _IMPORT.match(text):
                continue
            depth, start = 0, number
        found.add(number)
        depth += sum(map(text.count, "({")) - sum(map(text.count, ")}"))
    return found & wanted


def _notice(texts: Sequence[str]) -> range:
    """The file's first comment, if it speaks of copyright."""
    head = texts[:_LONGEST_NOTICE]
    first = next((place for place, text in enumerate(head) if _NOTICE.search(text)), None)
    if first is None:
        return range(0)
    opening = next((p for p in range(first, -1, -1) if "/*" in head[p] or "*/" in head[p]), None)
    if opening is not None and "*/" not in head[opening]:
        closing = next((p for p in range(first, len(head)) if "*/" in head[p]), first)
        return range(opening + 1, closing + 2)
    start = end = first
    while start and _COMMENT.match(head[start - 1]):
        start -= 1
    while end < len(head) and _COMMENT.match(head[end]):
        end += 1
    return range(start + 1, end + 1)
