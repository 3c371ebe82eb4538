"""Find the tables, columns and routines that one statement names."""

from collections.abc import Iterator
from typing import NamedTuple

from symscout.core import expressions as x
from symscout.core.edges import EdgeKind
from symscout.languages.scanner import Reference, named
from symscout.languages.semantics import words
from symscout.languages.supported.sql.statements import Token

# A name means the same with one of these schemas as without.
_DEFAULT_SCHEMAS = words("dbo main public")
_BEFORE_TABLE = {
    **dict.fromkeys(("FROM", "JOIN", "USING"), EdgeKind.READ),
    **dict.fromkeys(("DELETE", "INSERT", "INTO", "MERGE", "TRUNCATE", "UPDATE"), EdgeKind.WRITE),
    **dict.fromkeys(("COPY", "REFERENCES", "SETOF", "TABLE", "VIEW"), EdgeKind.TYPE),
}
_BEFORE_ROUTINE = words("CALL EXEC EXECUTE FUNCTION PROCEDURE")
_NOISE = words("CONCURRENTLY EXISTS IF LATERAL NOT ONLY")
_KEYWORDS = words(
    """ALL AND ANY APPLY ARRAY AS BEGIN BETWEEN BY CASCADE CASE CHECK CONFLICT CONSTRAINT CROSS
    DEFAULT DELETE DISTINCT DO ELSE ELSIF END EXCEPT EXISTS FILTER FOR FROM FULL FUNCTION GROUP
    HAVING IDENTITY IF IN INDEX INNER INSERT INTERSECT INTO IS JOIN KEY LEFT LIKE LIMIT LOOP NATURAL
    NO NOT NULL OF OFFSET ON OR ORDER OUTER OVER PROCEDURE RESTRICT RETURN RETURNING RETURNS RIGHT
    SELECT SET STRICT TABLE THEN TO TOP UNION UNIQUE UPDATE USING VALUES WHEN WHERE WHILE WITH"""
)
_STANDARD = words(
    """AVG BIGINT BINARY CAST CHAR CHARACTER COALESCE CONCAT CONVERT COUNT DATETIME DECIMAL ENUM
    EXTRACT FLOAT INT INTEGER LOWER MAX MIN NCHAR NOW NULLIF NUMBER NUMERIC NVARCHAR SMALLINT
    SUBSTRING SUM TIMESTAMP TINYINT TRIM UPPER VARBINARY VARCHAR VARCHAR2 VARYING"""
)
# `FROM` is a part of their arguments.
_WITH_FROM = words("EXTRACT OVERLAY POSITION SUBSTRING TRIM")


class Path(NamedTuple):
    """A name with those before it, as in `shop.orders`."""

    steps: list[Token]
    # The position of the token after it.
    after: int

    @property
    def schema(self) -> str:
        return self.steps[-2].text if len(self.steps) > 1 else ""


def key_at(tokens: list[Token], position: int) -> str:
    return tokens[position].key if 0 <= position < len(tokens) else ""


def is_name(token: Token) -> bool:
    return token.kind == "name" or (token.kind == "word" and token.key not in _KEYWORDS)


def path_at(tokens: list[Token], position: int) -> Path | None:
    while key_at(tokens, position) in _NOISE:
        position += 1
    if position >= len(tokens) or not is_name(tokens[position]):
        return None
    steps = [tokens[position]]
    while key_at(tokens, position + 1) == "." and position + 2 < len(tokens):
        if tokens[position + 2].kind not in ("word", "name"):
            break
        steps.append(tokens[position := position + 2])
    return Path(steps, position + 1)


def full_name(schema: str, name: str) -> str:
    """As the resolver knows it. Case does not count."""
    is_default = not schema or schema.lower() in _DEFAULT_SCHEMAS
    return (name if is_default else f"{schema}.{name}").lower()


def reference(kind: EdgeKind, path: Path) -> Reference:
    last = path.steps[-1]
    want = x.WANT_CALLABLE if kind is EdgeKind.CALL else x.WANT_TYPE
    target = named(full_name(path.schema, last.text), want)
    return Reference(kind, last.text, last.start + (last.kind == "name"), target)


class Mentions:
    """`table_after_on` is for an index or a trigger, whose first `ON` names its table."""

    def __init__(self, tokens: list[Token], *, table_after_on: bool = False) -> None:
        self._tokens = tokens
        self._table_after_on = table_after_on
        # What `WITH` defines hides a table of its name.
        self._local = {
            token.text.lower()
            for position, token in enumerate(tokens)
            if (key_at(tokens, position + 1), key_at(tokens, position + 2)) == ("AS", "(")
        }
        # The tables that each alias stands for, and the columns that are written after an alias.
        self._aliases: dict[str, set[x.Expr]] = {}
        self._columns: list[Path] = []
        # What stands before each open parenthesis, and whether it is in a list of tables.
        self._open = [("", False)]

    def references(self) -> Iterator[Reference]:
        position = 0
        while position < len(self._tokens):
            key = self._tokens[position].key
            kind = self._kind_after(position)
            if kind and (path := path_at(self._tokens, position + 1)):
                yield from self._table(kind, path, key)
                position = path.after
            elif key not in _NOISE and (path := path_at(self._tokens, position)):
                yield from self._other(path, key_at(self._tokens, position - 1))
                position = path.after
            else:
                position += 1
        for path in self._columns:
            if len(tables := self._aliases.get(path.schema.lower(), set())) == 1:
                yield _column(EdgeKind.READ, next(iter(tables)), path.steps[-1])

    def _kind_after(self, position: int) -> EdgeKind | None:
        """How a table is used, if this token comes before one."""
        key, before = self._tokens[position].key, key_at(self._tokens, position - 1)
        opener, is_listing = self._open[-1]
        if key == "(":
            self._open.append((before, False))
        elif key == ")" and len(self._open) > 1:
            self._open.pop()
        elif key in ("FROM", "GROUP", "INTO", "LIMIT", "ORDER", "RETURNING", "SELECT", "SET", ";"):
            self._open[-1] = opener, key == "FROM" and opener not in _WITH_FROM
        if key == "ON" and self._table_after_on:
            self._table_after_on = False
            return EdgeKind.TYPE
        if key == "," and is_listing:
            return EdgeKind.READ
        if opener in _WITH_FROM or before in ("DISTINCT", "FOR", "KEY", "ON"):
            return EdgeKind.TYPE if key == "TABLE" else None
        return EdgeKind.WRITE if (before, key) == ("DELETE", "FROM") else _BEFORE_TABLE.get(key)

    def _table(self, kind: EdgeKind, path: Path, keyword: str) -> Iterator[Reference]:
        tokens, name = self._tokens, path.steps[-1].text.lower()
        has_list = key_at(tokens, path.after) == "("
        if (name in self._local and not path.schema) or (keyword == "USING" and has_list):
            return
        if has_list and kind is EdgeKind.READ:
            yield reference(EdgeKind.CALL, path)
            return
        yield (table := reference(kind, path))
        alias = path.after + (key_at(tokens, path.after) == "AS")
        own = [tokens[alias].text.lower()] if alias < len(tokens) and is_name(tokens[alias]) else []
        for each in (name, *own, *("new", "old") * (keyword == "ON")):
            self._aliases.setdefault(each, set()).add(table.target)
        position = path.after + 2 * (keyword == "ON" and key_at(tokens, path.after) == "USING")
        has_list = key_at(tokens, position) == "("
        while has_list and key_at(tokens, position) in ("(", ",") and position + 1 < len(tokens):
            if is_name(tokens[position + 1]) and key_at(tokens, position + 2) != "(":
                use = kind if kind is EdgeKind.WRITE else EdgeKind.READ
                yield _column(use, table.target, tokens[position + 1])
            position += 2

    def _other(self, path: Path, before: str) -> Iterator[Reference]:
        is_call = key_at(self._tokens, path.after) == "(" and before not in ("INDEX", "KEY")
        if is_call or before in _BEFORE_ROUTINE:
            if path.steps[-1].key not in _STANDARD:
                yield reference(EdgeKind.CALL, path)
        elif path.schema:
            self._columns.append(path)


def _column(kind: EdgeKind, table: x.Expr, name: Token) -> Reference:
    target = (x.MEMBER, table, name.text.lower(), x.WANT_ANY)
    return Reference(kind, name.text, name.start + (name.kind == "name"), target)
