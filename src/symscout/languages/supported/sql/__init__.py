"""SQL, as PostgreSQL, MySQL, SQLite, SQL Server and Oracle spell it. A table or view is a struct.

Limits: a column is a reference only where its table is written beside it, as in `o.total` or
`orders (total)`. Migrations are not replayed, so a table that is later dropped or renamed is still
a symbol. The members of an Oracle package, and SQL in the strings of any language, are not read.
"""

from symscout.core.paths import closest
from symscout.core.symbols import Kind
from symscout.languages.imports import ImportRule
from symscout.languages.scanner import code_scanner
from symscout.languages.semantics import Semantics
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.sql.definitions import KINDS, scan_sql


class _Schemas(ImportRule):
    """A repository may hold one schema for each service, or for each kind of database."""

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        return closest(paths, user)


SPECS = (
    LanguageSpec(
        name="sql",
        scanner=code_scanner(scan_sql, (*KINDS.values(), Kind.ENUM, Kind.FIELD), "--"),
        semantics=Semantics(family="sql", imports=_Schemas, global_names=True),
        extensions=(".sql", ".ddl", ".pgsql", ".psql", ".mysql", ".tsql", ".plsql"),
    ),
)
