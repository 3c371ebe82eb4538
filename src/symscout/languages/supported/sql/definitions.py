"""Find what a script creates, statement by statement."""

from collections.abc import Iterator
from itertools import pairwise

from symscout.core.edges import EdgeKind
from symscout.core.symbols import Kind
from symscout.languages.scanner import Entry, Scanned, Wildcard
from symscout.languages.semantics import words
from symscout.languages.supported.sql.references import (
    Mentions,
    Path,
    full_name,
    key_at,
    path_at,
    reference,
)
from symscout.languages.supported.sql.statements import Script, Token, object_position

KINDS = {
    **dict.fromkeys(("TABLE", "VIEW"), Kind.STRUCT),
    **dict.fromkeys(("EVENT", "FUNCTION", "PROC", "PROCEDURE", "TRIGGER"), Kind.FUNCTION),
    **dict.fromkeys(("DOMAIN", "TYPE"), Kind.TYPE),
    "AGGREGATE": Kind.FUNCTION,
    "INDEX": Kind.KEY,
    "PACKAGE": Kind.MODULE,
    "SEQUENCE": Kind.VARIABLE,
}
_CONSTRAINTS = words(
    "CHECK CONSTRAINT DEFAULT EXCLUDE FOREIGN FULLTEXT LIKE PRIMARY SPATIAL UNIQUE"
)
# These are names of columns too, so what follows them decides.
_INDEXES = words("INDEX KEY")
_SIZED_TYPES = words("BINARY CHAR DECIMAL INT NUMERIC NVARCHAR VARBINARY VARCHAR VARCHAR2")
_BEFORE_COLUMN = words("ADD COLUMN EXISTS IF NOT")
_OTHER_CHANGES = words("ALGORITHM ALTER CHANGE DROP LOCK MODIFY RENAME")
_DEEPEST_BLOCK = 3


def scan_sql(text: str) -> Iterator[Scanned]:
    return _Reader(text).read(0, len(text), 0)


class _Reader:
    def __init__(self, text: str) -> None:
        self._script = Script(text)
        # Where a name without a schema is created.
        self._schema = ""

    def read(self, start: int, end: int, depth: int) -> Iterator[Scanned]:
        for tokens in filter(None, self._script.statements(start, end)):
            if tokens[0].key == "DO" and depth < _DEEPEST_BLOCK:
                for body in (token for token in tokens if token.kind == "body"):
                    yield from self.read(*self._script.inside(body), depth + 1)
            elif tokens[0].key == "USE" or key_at(tokens, 1) == "SEARCH_PATH":
                yield from self._enter_schema(tokens)
            else:
                yield from self._statement(tokens)

    def _enter_schema(self, tokens: list[Token]) -> Iterator[Wildcard]:
        names = [t.text.strip("'") for t in tokens[1:] if t.kind != "sign" and t.key != "TO"]
        # `USE` may choose a database that has schemas of its own, so it moves no definition.
        if tokens[0].key != "USE":
            names = names[1:]
            self._schema = names[0] if names else ""
        return (Wildcard(name.lower()) for name in names if name)

    def _statement(self, tokens: list[Token]) -> Iterator[Scanned]:
        position = object_position(tokens)
        sort = tokens[position].key if position else ""
        position += key_at(tokens, position + 1) == "BODY"
        path = path_at(tokens, position + 1) if sort in KINDS else None
        rest = tokens[path.after :] if path else tokens
        if path and path.schema:
            yield Wildcard(path.schema.lower())
        if path and (tokens[0].key == "CREATE" or _redefines(sort, rest)):
            yield (entry := self._entry(tokens, sort, path))
            if sort in ("TABLE", "TYPE") and entry.kind is not Kind.ENUM:
                columns = (
                    c for item in _listed(rest) for c in _column(item, entry, entry.full_name)
                )
                yield from _with_commas(columns, rest)
        elif path and sort in ("TABLE", "VIEW", "TYPE"):
            yield reference(EdgeKind.WRITE, path)
            yield from _with_commas(self._added_columns(path, rest), rest)
        yield from Mentions(rest, table_after_on=sort in ("INDEX", "TRIGGER")).references()
        for body in (token for token in rest if token.kind == "body" and sort in KINDS):
            yield from self._in_body(body)

    def _in_body(self, body: Token) -> Iterator[Scanned]:
        statement: list[Token] = []
        for token in self._script.tokens(*self._script.inside(body)):
            statement.append(token)
            if token.key == ";":
                yield from Mentions(statement).references()
                statement = []
        yield from Mentions(statement).references()

    def _entry(self, tokens: list[Token], sort: str, path: Path) -> Entry:
        name, is_enum = path.steps[-1].text, key_at(tokens, path.after + 1) == "ENUM"
        entry = Entry(
            Kind.ENUM if is_enum else KINDS[sort], name, tokens[0].start, tokens[-1].end, None
        )
        entry.container = path.schema
        entry.full_name = full_name(path.schema or self._schema, name)
        head = next(
            (t for t in tokens[path.after :] if t.key in ("AS", "BEGIN") or t.kind == "body"), None
        )
        if entry.kind is Kind.STRUCT:
            entry.signature = self._script.text[entry.start : path.steps[-1].end]
        elif entry.kind is Kind.FUNCTION:
            entry.signature = self._script.text[entry.start : head.start if head else entry.end]
        return entry

    def _added_columns(self, table: Path, tokens: list[Token]) -> Iterator[Entry]:
        name, is_adding = table.steps[-1].text, False
        for item in _items(tokens):
            # T-SQL says `ADD` once, before a list of columns.
            is_further = is_adding and item[0].key not in _OTHER_CHANGES
            is_adding = item[0].key == "ADD" or is_further
            keys = (token.key for token in item)
            skipped = next((i for i, key in enumerate(keys) if key not in _BEFORE_COLUMN), 0)
            owner = full_name(table.schema or self._schema, name)
            for entry in _column(item[skipped:], None, owner) if is_adding else ():
                entry.container = ".".join(filter(None, (table.schema, name)))
                yield entry


def _redefines(sort: str, rest: list[Token]) -> bool:
    """T-SQL's `ALTER` gives the whole of a routine or a view again."""
    return sort in ("FUNCTION", "PROC", "PROCEDURE", "TRIGGER", "VIEW") and any(
        token.key == "AS" for token in rest
    )


def _listed(tokens: list[Token]) -> Iterator[list[Token]]:
    """The items in the parentheses after the name of a table or a type."""
    start = 0
    while key_at(tokens, start) in ("AS", "OBJECT", "TABLE"):
        start += 1
    if key_at(tokens, start) == "USING":
        start += 2
    is_query = key_at(tokens, start + 1) in ("SELECT", "WITH")
    return _items(tokens[start + 1 :] if key_at(tokens, start) == "(" and not is_query else [])


def _items(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split at commas, as far as a semicolon or a parenthesis that was opened before."""
    depth = start = 0
    for position, token in enumerate(tokens):
        depth += (token.key == "(") - (token.key == ")")
        if depth < 0 or (not depth and token.key in (",", ";")):
            if start < position:
                yield tokens[start:position]
            start = position + 1
            if token.key != ",":
                return
    if start < len(tokens):
        yield tokens[start:]


def _with_commas(columns: Iterator[Entry], tokens: list[Token]) -> Iterator[Entry]:
    before = {token.start: comma.start for comma, token in pairwise(tokens) if comma.key == ","}
    after = {token.end: comma.start for token, comma in pairwise(tokens) if comma.key == ","}
    for column in columns:
        column.commas = before.get(column.start), after.get(column.end)
        yield column


def _column(item: list[Token], parent: Entry | None, owner: str) -> Iterator[Entry]:
    first = item[0]
    has_list = "(" in (key_at(item, 1), key_at(item, 2)) and key_at(item, 1) not in _SIZED_TYPES
    is_constraint = first.key in _CONSTRAINTS or (first.key in _INDEXES and has_list)
    if first.kind in ("word", "name") and not is_constraint and key_at(item, 1) != "FOR":
        entry = Entry(Kind.FIELD, first.text, first.start, item[-1].end, parent)
        entry.full_name = f"{owner}.{first.text.lower()}"
        yield entry
