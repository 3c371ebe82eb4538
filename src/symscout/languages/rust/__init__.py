"""Rust."""

from symscout.languages.spec import LanguageSpec, Visibility

SPECS = (
    LanguageSpec(
        name="rust",
        grammar="rust",
        queries=("rust/symbols.scm",),
        extensions=(".rs",),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
    ),
)
