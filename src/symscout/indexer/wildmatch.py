"""Git's globs as regular expressions.

Pathspec differs from git on brackets, runs of stars and malformed patterns, and its patterns
also match everything below a path, which breaks negation.
"""

import re

_TOKEN = re.compile(
    rb"(?P<folders>(?<![^/])\*{2,}/)|(?P<rest>(?<![^/])\*{2,}\Z)|(?P<star>\*+)|(?P<one>\?)"
    rb"|\[(?P<negated>[!^]?+)(?P<members>(?>\]?(?:\[:[a-z]+:\]|\\.|[^\]])*))\]"
    rb"|\\(?P<escaped>.)|(?P<malformed>[\[\\])|.",
    re.DOTALL,
)
_WILDCARDS = {
    "folders": rb"(?:.*/)?",
    "rest": rb".*",
    "star": rb"[^/]*",
    "one": rb"[^/]",
    "malformed": rb"(?!)",
}
_MEMBER = re.compile(rb"\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_CLASSES = {
    b"alnum": rb"0-9A-Za-z",
    b"alpha": rb"A-Za-z",
    b"blank": rb" \t",
    b"cntrl": rb"\x00-\x1f\x7f",
    b"digit": rb"0-9",
    b"graph": rb"!-~",
    b"lower": rb"a-z",
    b"print": rb" -~",
    b"punct": rb"!-/:-@\[-`{-~",
    b"space": rb" \t\n\r",
    b"upper": rb"A-Z",
    b"xdigit": rb"0-9A-Fa-f",
}


def compile_glob(glob: bytes) -> re.Pattern[bytes]:
    """To be matched in full against a path's bytes. A malformed glob matches nothing."""
    return re.compile(b"".join(map(_translate, _TOKEN.finditer(glob))), re.DOTALL)


def _translate(token: re.Match[bytes]) -> bytes:
    if token.lastgroup == "members":
        return _bracket(token["members"], negated=bool(token["negated"]))
    return _WILDCARDS.get(token.lastgroup or "") or re.escape(token["escaped"] or token[0])


def _bracket(members: bytes, *, negated: bool) -> bytes:
    parts = []
    for name, low, high in _MEMBER.findall(members):
        if name and name not in _CLASSES:
            return _WILDCARDS["malformed"]
        # A reversed range still matches its first character.
        parts.append(_CLASSES[name] if name else rb"\x%02x-\x%02x" % (low[0], max(low, high)[0]))
    return rb"(?!/)[%s%s]" % (b"^" * negated, b"".join(parts))
