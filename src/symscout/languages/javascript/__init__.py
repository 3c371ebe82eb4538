"""JavaScript, with JSX."""

from symscout.languages.spec import LanguageSpec, Visibility

JAVASCRIPT = LanguageSpec(
    name="javascript",
    grammar="javascript",
    queries=("javascript/classes.scm", "javascript/symbols.scm"),
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    interpreters=("node", "nodejs"),
    test_globs=("*.cy.*", "*.test-d.*", "*.e2e-spec.*"),
    visibility=Visibility.PRIVATE,
    constructors=("constructor",),
)
SPECS = (JAVASCRIPT,)
