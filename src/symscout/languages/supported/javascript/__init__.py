"""JavaScript, with JSX.

Limits: JSDoc types are not read, and the members of an object literal inside a function are mostly
found by name alone.
"""

from symscout.core.expressions import SELF
from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec, Visibility
from symscout.languages.supported.javascript.gaps import JAVASCRIPT_GAPS
from symscout.languages.supported.javascript.imports import JavaScriptImports
from symscout.languages.supported.javascript.standard import STANDARD_CALLS

SEMANTICS = Semantics(
    family="javascript",
    imports=JavaScriptImports,
    hoists=True,
    merges_declarations=True,
    computed_types=True,
    infers_from_calls=True,
    standard_calls=STANDARD_CALLS,
    self_names=words("this"),
    super_names=words("super"),
    transparent_types=words("Awaited NonNullable Omit Partial Pick Promise Readonly Required"),
    result_types={"getState": SELF},
    builtins=words(
        "Array Boolean Buffer Date Error JSON Map Math Number Object Promise Reflect RegExp Set "
        "String Symbol afterEach beforeEach clearInterval clearTimeout console describe "
        "document expect exports fetch globalThis it jest module navigator process require "
        "setInterval setTimeout test undefined vi window"
    ),
    common_members=words(
        "abort add addEventListener apply at bind call catch clear concat delete emit end "
        "entries every exec filter finally find forEach get has includes indexOf join keys "
        "length map match name next off on once pipe pop push reduce removeEventListener "
        "replace resolve set shift size slice some sort splice split startsWith test then "
        "toString trim type unshift value values write"
    ),
)

JAVASCRIPT = LanguageSpec(
    name="javascript",
    grammar="javascript",
    queries=(
        "javascript/classes.scm",
        "javascript/symbols.scm",
        "javascript/untyped.scm",
        "javascript/jsx.scm",
        "javascript/references.scm",
        "javascript/callbacks.scm",
    ),
    switch_queries=("javascript/switches.scm",),
    gaps=JAVASCRIPT_GAPS,
    semantics=SEMANTICS,
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    interpreters=("node", "nodejs"),
    test_globs=("*.cy.*", "*.test-d.*", "*.e2e-spec.*"),
    visibility=Visibility.PRIVATE,
    constructors=("constructor",),
)
SPECS = (JAVASCRIPT,)
