"""Go."""

from symscout.languages.spec import LanguageSpec, Visibility

SPECS = (
    LanguageSpec(
        name="go",
        grammar="go",
        queries=("go/symbols.scm",),
        extensions=(".go",),
        visibility=Visibility.IF_CAPITALIZED,
        member_visibility=Visibility.IF_CAPITALIZED,
    ),
)
