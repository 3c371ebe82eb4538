"""Where the values stand in each format of credential file, so that only its names are shown.

Whatever is not recognised as a name or as punctuation counts as a value, comments included.
"""

import re
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.redaction import QUOTED_MARK, Redaction

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_NONBLANK = lazy_pattern(r"\S(?:.*\S)?")


def _each_line(text: str, start: int, end: int) -> Iterator[Redaction]:
    return (Redaction(*line.span()) for line in _NONBLANK.finditer(text, start, end))


def _groups(pattern: re.Pattern[str], text: str) -> Iterator[Redaction]:
    """Of a pattern in which the last group to match is a value."""
    for found in pattern.finditer(text):
        if found.lastindex:
            start, end = found.span(found.lastindex)
            if found.lastgroup == "scalar":
                yield Redaction(start, end, QUOTED_MARK)
            else:
                yield from _each_line(text, start, end)


_BRACED = lazy_pattern(
    r"(?:#|//)(.*)|/\*((?s:.*?))(?:\*/|\Z)"
    r'|"""((?s:\\.|.)*?)(?:"""|\Z)'
    r"|'''((?s:.*?))(?:'''|\Z)"
    r"|<<-?(?P<tag>\w+)\n((?s:.*?))(?:^[ \t]*(?P=tag)$|\Z)"
    # A table's heading, a block's heading, a key, and a value that says nothing.
    r'|^\[\[?(?:[\w-]+|(?=".*"\.)"[^"\n]*")(?:\.(?:[\w-]+|"[^"\n]*"))*\]\]?(?=[ \t]*(?:#|$))'
    r'|^[ \t]*\w+(?: "[^"\n]*")* \{'
    rf"|(?:{_STRING}|[\w.-]++)(?=[ \t]*[:=])|(?:true|false|null)\b|\"\"|''"
    rf"|(?P<scalar>{_STRING}|[\"'].*|[^\s,\[\]{{}}:=]+)",
    re.MULTILINE,
)


def braced_values(text: str) -> Iterator[Redaction]:
    """In JSON, TOML and Terraform's variable files."""
    return _groups(_BRACED, text)


_CODE = lazy_pattern(
    rf"(?:\bfrom |\bimport |\brequire\(|\[)(?:{_STRING})|(?:{_STRING})(?=\s*(?::|=>))|\"\"|''"
    rf"|\\.|(?P<scalar>{_STRING})"
)


def string_values(text: str) -> Iterator[Redaction]:
    """In source code: the strings that are neither keys nor imports."""
    return _groups(_CODE, text)


_INI = lazy_pattern(
    r"(?m)^(?:[ \t]*\[[^\]\n]*\][ \t]*$|[ \t]*[#;!](.*)"
    # A line of base64 with its padding looks like a name without a value.
    r"|[ \t]*(?![A-Za-z0-9+/]{12,}=+$)(?:(?://|@)[^\s=]++|[\w.$-]++)[ \t]*[=:]((?:\\\n|.)*)|(.+))"
)


def ini_values(text: str) -> Iterator[Redaction]:
    """In INI and properties files, and in others with a `name: value` on each line."""
    return _groups(_INI, text)


_SECRET_SETTING = lazy_pattern(
    r"(?im)^[ \t#\"]*[\w./:@-]*(?:password|passphrase|secret|token|key|auth|authident|\.login)"
    r"[\"']?[ \t]*[=: ][ \t]*+(?![$=])((?:\\\n|.)+)"
)


def secret_settings(text: str) -> Iterator[Redaction]:
    """In a file of ordinary settings, the values whose names say that they are secret."""
    return _groups(_SECRET_SETTING, text)


_NAMED_SECRET = lazy_pattern(
    r"(?i)(?:passw(?:or)?d|passphrase|secret|token|(?:access|api|private|secret)[_-]?key)"
    r"""["']?[ \t]*[=:][ \t]*+(?!["']?[$%{<\[`=*&!|>#])"""
    r"""(?:"((?:[^"\\\n]|\\.){6,}+)|'([^'\n]{6,})|([^\s"',\]}]{6}(?:.*[^\s,\]}])?))"""
)


def named_secrets(text: str) -> Iterator[Redaction]:
    """In settings of any format, the literal values of passwords, tokens and secret keys."""
    return _groups(_NAMED_SECRET, text)


_NETRC = lazy_pattern(
    rf"\bmachine\s+\S+|\bdefault\b|(?:login|password|account)\s+({_STRING}|\S+)|(\S+)"
)


def netrc_values(text: str) -> Iterator[Redaction]:
    return _groups(_NETRC, text)


_XML = lazy_pattern(
    r"(?s)<!--(.*?)(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<id>[^<]*|<\?[^>]*"
    r"""|\b(?:key|name|id|xmlns[:\w]*)=(?:"[^"]*"|'[^']*')|="([^"]*)"|='([^']*)'|>([^<]+)"""
)


def xml_values(text: str) -> Iterator[Redaction]:
    return _groups(_XML, text)


_YAML_LINE = lazy_pattern(
    r"(?m)^(?P<margin> *(?:- +)*)"
    rf"(?:(?P<key>{_STRING}|:?[\w./<@-][^\s#]*?(?: [\w-]+)*) *:(?:[ \t]+|$))?"
    r"(?:[&!]\S*(?: +|$))*(?P<value>.*)"
)
_YAML_PUNCTUATION = lazy_pattern(r"""(?:[|>][-+\d]*|---|-|\.\.\.|\{\}|\[\]|""|''|null)\s*$""")
# A Helm template, unless a string in it may be the secret.
_TEMPLATE = lazy_pattern(r"""["']?\{\{[^"']*\}\}["']?\s*$""")


def yaml_values(text: str, start: int = 0, end: int | None = None) -> Iterator[Redaction]:
    # While a value goes on: the column of its key, beyond which every line belongs to it.
    within: int | None = None
    for line in _YAML_LINE.finditer(text, start, len(text) if end is None else end):
        value, indent = line["value"], len(line[0]) - len(line[0].lstrip())
        if not line[0].strip():
            continue
        if within is not None and indent > within:
            yield from _each_line(text, *line.span())
        elif value.startswith("#"):
            yield from _each_line(text, line.start("value") + 1, line.end())
        elif _TEMPLATE.match(value):
            within = None
        else:
            column = len(line["margin"]) if line["key"] else indent
            within = column if value and value.strip() != "---" else None
            if not _YAML_PUNCTUATION.match(value):
                yield from _each_line(text, *line.span("value"))
