"""TypeScript and TSX, which add to JavaScript's queries.

Limits: a conditional type is read as either of its branches, and `infer` is not evaluated. An
inline object type has no members where it is a result's, or a part of a union.
"""

from dataclasses import replace

from symscout.core.edges import Reason
from symscout.languages.supported.javascript import JAVASCRIPT
from symscout.languages.supported.javascript.gaps import JSX_GAPS, TYPESCRIPT_GAPS
from symscout.languages.templates.angular import write_components
from symscout.languages.templates.translation import Template

TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    grammar="typescript",
    queries=(
        "typescript/symbols.scm",
        "javascript/symbols.scm",
        "typescript/members.scm",
        "typescript/callbacks.scm",
        "typescript/references.scm",
        "javascript/references.scm",
        "javascript/callbacks.scm",
        "typescript/untyped.scm",
    ),
    switch_queries=("javascript/switches.scm", "typescript/switches.scm"),
    gaps=TYPESCRIPT_GAPS,
    template=Template(write_components, Reason.ANGULAR, clue=b"@angular/core"),
    extensions=(".ts", ".mts", ".cts"),
    interpreters=("deno", "bun", "tsx", "ts-node"),
)
TSX = replace(
    TYPESCRIPT,
    grammar="tsx",
    queries=("javascript/jsx.scm", *TYPESCRIPT.queries),
    gaps=(*JSX_GAPS, *TYPESCRIPT_GAPS),
    extensions=(".tsx",),
    interpreters=(),
)
SPECS = (TYPESCRIPT, TSX)
