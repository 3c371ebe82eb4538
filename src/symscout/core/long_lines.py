"""How a reply shortens a line that is too long for anyone to read."""

import re

LONGEST_LINE = 10_000
_KEPT = 1000
_CUT = re.compile(r"… \[[\d,]+ more characters\]")


def shortened(text: str) -> str:
    return "\n".join(
        f"{line[:_KEPT]}… [{len(line) - _KEPT:,} more characters]"
        if len(line) > LONGEST_LINE
        else line
        for line in text.split("\n")
    )


def is_shortened(text: str) -> bool:
    return any(len(line) > _KEPT // 2 and _CUT.search(line) for line in text.split("\n"))
