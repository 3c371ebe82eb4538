"""Cut SQL into statements. No grammar reads the routines and scripts of every dialect."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import words

_PLAIN_STRING = r"'[^']*+'?"
_ESCAPED_STRING = r"'(?:[^'\\]++|\\(?s:.))*+'?"
_MYSQL = lazy_pattern(r"(?i)\b(?:table|into|exists)\s+`|\bengine\s*=")
_BATCH_END = r"^[ \t]*+(?:GO(?:[ \t]+\d+)?;?|/)[ \t\r]*+(?:--.*)?$"
_HAS_BATCHES = lazy_pattern(_BATCH_END, re.IGNORECASE | re.MULTILINE)
_ROUTINES = words("EVENT FUNCTION PACKAGE PROC PROCEDURE TRIGGER")
_MODIFIERS = words(
    """ALTER BITMAP CLUSTERED COLUMNSTORE CONSTRAINT EDITIONABLE EXTERNAL FORCE FOREIGN FULLTEXT
    GLOBAL LOCAL MATERIALIZED NONCLUSTERED NONEDITIONABLE OR RECURSIVE REPLACE SECURE SPATIAL TEMP
    TEMPORARY TRANSIENT UNIQUE UNLOGGED VIRTUAL"""
)
# MySQL's, which have values.
_OPTIONS = words("ALGORITHM DEFINER SQL")
_LONGEST_HEAD = 24
# T-SQL needs no semicolon after a definition.
_AFTER_DEFINITION = words("DECLARE DROP EXEC EXECUTE GRANT IF INSERT PRINT")


class Token(NamedTuple):
    # One of word, name (which is quoted), string, body (between dollar quotes), sign and stop.
    kind: str
    text: str
    # A word in capitals, or a sign. A quoted name has none, so it is never taken for a keyword.
    key: str
    start: int
    end: int


@cache
def _pattern(is_mysql: bool, delimiter: str) -> re.Pattern[str]:
    string = _ESCAPED_STRING if is_mysql else _PLAIN_STRING
    stop = f"{_BATCH_END}|{re.escape(delimiter)}" if delimiter != ";" else _BATCH_END
    # MySQL runs what is in a `/*!` comment.
    comment = r"--.*|/\*!\d*|\*/|/\*(?s:.*?)(?:\*/|\Z)|\#(?![\w#>]).*|\{\#(?s:.*?)(?:\#\}|\Z)"
    rows = rf"\bVALUES(?:\s*+,?\s*+\((?:{string}|[-\d\s.,]++|NULL)*+\))++"
    data = r"\bFROM stdin;(?s:.*?)(?:^\\\.|\Z)"
    # A delimiter such as `$$` may follow a word without a space.
    letter = r"[\w#]" if "$" in delimiter else r"[\w$#]"
    return re.compile(
        rf"^[ \t]*+DELIMITER[ \t]+(?P<delimiter>\S{{1,9}})|(?P<stop>{stop}|{data})"
        rf"|{comment}|^\\.*|{rows}"
        r"|(?P<body>(?P<tag>\$(?:[^\W\d]\w*+)?\$)(?s:.*?)(?:(?P=tag)|\Z))"
        rf"|(?P<string>E{_ESCAPED_STRING}|N?{string})"
        r'|(?P<name>"[^"\n]*+"|`[^`\n]*+`|(?<![\w\])])\[[^][\n]++\])'
        rf"|(?P<word>[^\W\d]{letter}*+)|(?P<sign>[\d@#]{letter}*+|\S)",
        re.IGNORECASE | re.MULTILINE,
    )


class Script:
    def __init__(self, text: str) -> None:
        self.text = text
        self._is_mysql = _MYSQL.search(text) is not None
        self._has_batches = _HAS_BATCHES.search(text) is not None
        self._delimiter = ";"

    def tokens(self, start: int, end: int) -> Iterator[Token]:
        while found := _pattern(self._is_mysql, self._delimiter).search(self.text, start, end):
            start, kind, text = found.end(), found.lastgroup, found[0]
            if kind == "delimiter":
                self._delimiter, kind = found[kind], "stop"
            if kind:
                key = text.upper() if kind in ("word", "sign") else ""
                yield Token(kind, text[1:-1] if kind == "name" else text, key, *found.span())

    def inside(self, body: Token) -> tuple[int, int]:
        """The span between a body's dollar quotes."""
        quote = body.text.index("$", 1) + 1
        return body.start + quote, body.end - quote

    def statements(self, start: int, end: int) -> Iterator[list[Token]]:
        current = _Statement()
        for token in self.tokens(start, end):
            if token.kind == "stop" and token.text == self._delimiter and current.tokens:
                # Like a semicolon, it is a part of what it ends.
                current.tokens.append(token._replace(key=";"))
            if token.kind == "stop" or current.ends_before(token):
                yield current.tokens
                current = _Statement()
            if token.kind != "stop":
                current.add(token)
                is_batch = self._has_batches or self._delimiter != ";"
                if token.key == ";" and not (current.is_routine and (is_batch or current.blocks)):
                    yield current.tokens
                    current = _Statement()
        yield current.tokens


class _Statement:
    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.is_routine = False
        # How many of `BEGIN` and `CASE` are open.
        self.blocks = 0

    def ends_before(self, token: Token) -> bool:
        if not self.tokens or self.is_routine:
            return False
        first, last = self.tokens[0].key, self.tokens[-1].key
        if token.key in ("CREATE", "ALTER"):
            is_clause = token.key == "ALTER" and (
                (first == "ALTER" and last != ")") or last == "OR"
            )
            return not is_clause and first not in ("DENY", "GRANT", "REVOKE", "SHOW")
        return first == "CREATE" and last == ")" and token.key in _AFTER_DEFINITION

    def add(self, token: Token) -> None:
        last = self.tokens[-1].key if self.tokens else ""
        self.tokens.append(token)
        if not self.is_routine:
            is_head = token.key in _ROUTINES and len(self.tokens) < _LONGEST_HEAD
            self.is_routine = is_head and object_position(self.tokens) == len(self.tokens) - 1
        elif last == "END" and token.key in ("IF", "LOOP", "WHILE", "REPEAT", "FOR"):
            self.blocks += 1
        elif last == "BEGIN" and token.key in ("TRAN", "TRANSACTION", "DISTRIBUTED"):
            self.blocks -= 1
        elif token.key in ("BEGIN", "CASE") and (last, token.key) != ("END", "CASE"):
            self.blocks += 1
        elif token.key == "END" and self.blocks:
            self.blocks -= 1


def object_position(tokens: list[Token]) -> int:
    """Where a `CREATE` or an `ALTER` says what sort of object it is about; else 0."""
    if not tokens or tokens[0].key not in ("CREATE", "ALTER"):
        return 0
    has_options = False
    for position, token in enumerate(tokens[1:_LONGEST_HEAD], 1):
        has_options = has_options or token.key in _OPTIONS
        if token.key in _ROUTINES or token.key == "VIEW":
            return position
        if not has_options and token.key not in _MODIFIERS:
            return position
    return 0
