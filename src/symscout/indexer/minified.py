"""Tell what a tool has packed onto a few lines from a file that merely has a long line."""

import re

from symscout.core.files import Role
from symscout.languages.roles import role_of

_MINIFIED_NAME = re.compile(r"(?i)[.-]min\.(?:[cm]?js|css)$")
# Nobody minifies the other languages, so their long lines are tables, strings or paragraphs.
_CODE = re.compile(r"(?i)\.(?:[cm]?js|css)$")
_DATA = re.compile(r"(?i)\.(?:\w*json|jsonl|map|har|svg|xml|html?)$")
_LONG_LINE = 2000
_SHARE_IN_LONG_LINES = 0.8

_STRING = re.compile(r"""\\.|"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*`""")
# One statement, block or rule runs into the next without a space. A table has none of these.
_PACKED_STATEMENT = re.compile(r"[;}][\w$.#@(]|\)\{|=>\S")
_PACKED_ITEM = re.compile(r"><|,(?! [A-Za-z])")
_FEWEST_PARTS = 10
_LONGEST_MEAN_PART = 500
_INDENTED_LINE = re.compile(r"\n[ \t]")


def is_minified(path: str, text: str) -> bool:
    if _MINIFIED_NAME.search(path):
        return True
    is_code = _CODE.search(path)
    if not (is_code or _DATA.search(path)):
        return False
    long_lines = [line for line in text.split("\n") if len(line) > _LONG_LINE]
    if sum(map(len, long_lines)) <= _SHARE_IN_LONG_LINES * len(text):
        return False
    if Role.GENERATED in role_of(path, text, None):
        return True
    if not is_code and _INDENTED_LINE.search(text):
        return False
    bare = "\n".join(_STRING.sub('""', line) for line in long_lines)
    parts = len((_PACKED_STATEMENT if is_code else _PACKED_ITEM).findall(bare))
    return parts >= max(_FEWEST_PARTS, len(bare) / _LONGEST_MEAN_PART)
