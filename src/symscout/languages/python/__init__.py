"""Python."""

from symscout.languages.spec import LanguageSpec, Visibility

SPECS = (
    LanguageSpec(
        name="python",
        grammar="python",
        queries=("python/symbols.scm",),
        extensions=(".py", ".pyi", ".pyw"),
        interpreters=("python", "pypy", "uv"),
        test_globs=("conftest.py",),
        visibility=Visibility.UNLESS_UNDERSCORE,
        member_visibility=Visibility.UNLESS_UNDERSCORE,
        constructors=("__init__", "__new__"),
    ),
)
