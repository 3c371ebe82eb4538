"""Cut code into tokens without parsing it, so that a fragment is read as a whole file is."""

import re
from functools import cache

from symscout.languages.semantics import words

LINE_END = "\n"
# Those that give code its structure, in any language. The rest can pass for names.
KEYWORDS = words(
    """
    and as assert async await break case catch class const continue def defer del delete do elif
    else elseif elsif end ensure except finally fn for foreach fun func function go goto if import
    in instanceof is lambda let loop new not or raise rescue return struct switch then throw try
    typeof unless until var when while with yield
    """
)

_DECLARING = words(
    "async case class const def enum export func function import interface let type val var"
)

# Whatever is left open runs to the end of its line or of the text, so nothing is scanned twice.
_TRIPLE_QUOTED = r'"""(?s:.*?)(?:"""|\Z)' + r"|'''(?s:.*?)(?:'''|\Z)"
_DOUBLE_QUOTED = r'"(?:[^"\\\n]+|\\(?s:.))*+"?'
_SINGLE_QUOTED = r"'(?:[^'\\\n]+|\\(?s:.))*+'?"
_CHARACTER = r"'(?:[^'\\\n]|\\.[^'\n]{0,8})'"
_BACKQUOTED = r"`[^`]*`?"
_NUMBER = r"\d\w*(?:\.\d\w*)?"
_OPERATOR = r"[=!<>]==?|[-+*/|&:]=|[-=]>|&&|\|\||::|\+\+|\*\*"

_BLOCK_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)"
_SLASHES = rf"//.*|{_BLOCK_COMMENT}"
_HASH = r"(?<![$\\{])\#.*"
_COMMENTS = {
    "python": rf"\#.*|(?<=:)\n\s*+[ru]?(?:{_TRIPLE_QUOTED})",
    "php": rf"{_SLASHES}|\#(?!\[).*",
    "css": _BLOCK_COMMENT,
    **dict.fromkeys(("html", "markdown"), r"<!--(?s:.*?)(?:-->|\Z)"),
    "lua": r"--\[\[(?s:.*?)(?:\]\]|\Z)|--.*",
    "haskell": r"\{-(?s:.*?)(?:-\}|\Z)|--.*",
    **dict.fromkeys(("bash", "elixir", "env", "perl", "ruby", "toml", "yaml"), _HASH),
    **dict.fromkeys(("dockerfile", "graphql", "make", "r"), _HASH),
    "powershell": rf"<\#(?s:.*?)(?:\#>|\Z)|{_HASH}",
    "sql": rf"--.*|{_BLOCK_COMMENT}",
    "terraform": rf"{_SLASHES}|{_HASH}",
}
# Here a lone apostrophe is a lifetime, a prime or a symbol.
_BARE_APOSTROPHES = frozenset({"haskell", "rust", "scala"})


def lex(text: str, language: str) -> list[str]:
    """Names, literals, operators and line ends. Comments and docstrings are left out."""
    return list(filter(None, _pattern(language).findall(text)))


def without_prose(text: str, language: str) -> str:
    """The text, line for line, less its comments and triple-quoted strings."""

    def kept(match: re.Match[str]) -> str:
        is_code = match[1] and not match[1].startswith(('"""', "'''"))
        return match[0] if is_code else LINE_END * match[0].count(LINE_END)

    return _pattern(language).sub(kept, text)


def split_comment(text: str, language: str) -> tuple[str, str]:
    """The text up to a comment that ends its last line, and that with the space before it."""
    last = next(
        (m for m in reversed(list(_pattern(language).finditer(text))) if m[0].strip()), None
    )
    if last is None or last[1] or LINE_END in last[0]:
        return text, ""
    return text[: last.start()], text[last.start() :]


def starts_with_comment(text: str, language: str) -> bool:
    first = _pattern(language).match(text.lstrip())
    return bool(first and first[0] and not first[1])


def declaring_word(text: str, language: str) -> str:
    """The keyword that it starts with, such as `const`, if it starts with one."""
    first = next((token for token in lex(text, language) if token != LINE_END), "")
    return first if first in _DECLARING else ""


def is_literal(token: str) -> bool:
    return token[0].isdigit() or (token[0] in "\"'`" and len(token) > 1)


def is_name(token: str) -> bool:
    return token.isidentifier() and token not in KEYWORDS


@cache
def _pattern(language: str) -> re.Pattern[str]:
    single_quoted = _CHARACTER if language in _BARE_APOSTROPHES else _SINGLE_QUOTED
    strings = f"{_TRIPLE_QUOTED}|{_DOUBLE_QUOTED}|{single_quoted}|{_BACKQUOTED}"
    token = rf"[^\W\d]\w*|[(),.\n]|{_NUMBER}|{strings}|{_OPERATOR}|\S"
    return re.compile(rf"[^\S\n]*+(?:{_COMMENTS.get(language, _SLASHES)}|({token})|\Z)")
