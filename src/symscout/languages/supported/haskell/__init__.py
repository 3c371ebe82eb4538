"""Haskell.

Limits: symbols only; Template Haskell is not expanded, and only the first branch of a CPP
conditional is read; of the names that share a signature (`f, g :: T`) only the first has it.
"""

from symscout.languages.spec import LanguageSpec, Visibility

SPECS = (
    LanguageSpec(
        name="haskell",
        grammar="haskell",
        queries=("haskell/symbols.scm",),
        switch_queries=("haskell/switches.scm",),
        extensions=(".hs",),
        interpreters=("runghc", "runhaskell"),
        test_globs=("*Spec.hs",),
        visibility=Visibility.PRIVATE,
        repairable=False,
    ),
)
