"""GraphQL schemas and documents. An operation is a function, and a fragment a macro.

Limits: the root types must be named `Query`, `Mutation` and `Subscription` for an operation's
fields to be followed. Arguments and enum values are not references. Documents in the strings of
other languages are not read.
"""

from symscout.core.paths import closest
from symscout.languages.imports import ImportRule, Target
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec


class _Schemas(ImportRule):
    """A repository may hold several schemas, and nothing in a document says which it is for."""

    defines_types_once = True

    def locate(self, module: str, importer: str) -> Target | None:
        """An operation's keyword stands for its root type."""
        return Target(namespace=module.capitalize())

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        return closest(paths, user)


SPECS = (
    LanguageSpec(
        name="graphql",
        grammar="graphql",
        queries=("graphql/symbols.scm", "graphql/references.scm"),
        semantics=Semantics(
            family="graphql",
            imports=_Schemas,
            global_names=True,
            builtins=words("Boolean Float ID Int String deprecated include oneOf skip specifiedBy"),
        ),
        extensions=(".graphql", ".graphqls", ".gql"),
        repairable=False,
    ),
)
