"""Zig.

Limits: symbols only; the members of a type that a function returns are listed under that
function; syntax newer than the grammar, such as labelled `switch`, is a parse error.
"""

from symscout.languages.spec import LanguageSpec, Visibility

SPECS = (
    LanguageSpec(
        name="zig",
        grammar="zig",
        queries=("zig/symbols.scm",),
        switch_queries=("zig/switches.scm",),
        extensions=(".zig",),
        visibility=Visibility.PRIVATE,
        member_visibility=Visibility.PRIVATE,
    ),
)
