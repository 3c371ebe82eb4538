"""TypeScript and TSX, which add to JavaScript's queries."""

from dataclasses import replace

from symscout.languages.javascript import JAVASCRIPT

TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    grammar="typescript",
    queries=("typescript/symbols.scm", "javascript/symbols.scm"),
    extensions=(".ts", ".mts", ".cts"),
    interpreters=("deno", "bun", "tsx", "ts-node"),
)
SPECS = (TYPESCRIPT, replace(TYPESCRIPT, grammar="tsx", extensions=(".tsx",), interpreters=()))
