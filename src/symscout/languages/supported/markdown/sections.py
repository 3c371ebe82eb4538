"""Find the headings of a Markdown file. A section runs to the next one of its level or above."""

import re
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Kind
from symscout.languages.scanner import LONGEST_NAME, Entry

_BLOCK = lazy_pattern(
    # Front matter, fenced code and comments are matched only to be passed over.
    r"\A---\r?\n(?s:.*?)^---\r?$"
    r"|^[ \t]*+(?:[-*+] ++|\d++\. ++)?(?P<fence>`{3,}+(?!.*`)|~{3,}+).*+"
    r"(?s:.*?)(?:^[ \t]*+(?P=fence)[`~]*+[ \t\r]*+$|\Z)"
    r"|^ {0,3}<!--(?s:.*?)(?:-->|\Z)"
    r"|^ {0,3}(?P<marks>#{1,6})[ \t]++(?P<title>.*)"
    r"|^ {0,3}(?P<underlined>(?![-*+] |\d+\. |[-=]{3})[^\s>|<].*+)\n"
    r" {0,3}(?P<rule>=++|-{2,}+)[ \t\r]*+$",
    re.MULTILINE,
)
_MARKUP = lazy_pattern(
    r"`+(?P<code>[^`]+)`+|\\(?P<escaped>\W)|!?\[(?=[^\]]*\][(\[])|\](?:\([^)]*\)|\[[^\]]*\])"
    r"|</?[A-Za-z][^>]*>|\{ ?#[^}]*\}|\*\*|\s#+\s*$"
)


def scan_sections(text: str) -> Iterator[Entry]:
    around: list[tuple[int, Entry]] = []
    for block in _BLOCK.finditer(text):
        if not (name := _plain(block["title"] or block["underlined"] or "")):
            continue
        level = len(block["marks"]) if block["marks"] else 1 + block["rule"].startswith("-")
        if around:
            _end_before(around[-1][1], text, block.start())
        while around and around[-1][0] >= level:
            around.pop()
        parent = around[-1][1] if around else None
        yield (entry := Entry(Kind.SECTION, name, *block.span(), parent, f"{'#' * level} {name}"))
        around.append((level, entry))
    if around:
        _end_before(around[-1][1], text, len(text))


def _end_before(section: Entry, text: str, offset: int) -> None:
    section.end = section.start + len(text[section.start : offset].rstrip())


def _plain(title: str) -> str:
    """A heading as a reader sees it."""
    words = _MARKUP.sub(lambda m: m["code"] or m["escaped"] or "", title[: 5 * LONGEST_NAME])
    return words.strip()
