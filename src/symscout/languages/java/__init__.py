"""Java."""

from symscout.languages.spec import LanguageSpec, Visibility

SPECS = (
    LanguageSpec(
        name="java",
        grammar="java",
        queries=("java/symbols.scm",),
        extensions=(".java",),
        test_globs=("*[a-z0-9]Test.java", "*[a-z0-9]Tests.java", "*[a-z0-9]IT.java"),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
    ),
)
