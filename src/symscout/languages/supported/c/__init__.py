"""C. It reads `.h` files too, unless they hold something that only C++ has.

Limits: macros are not expanded, so what one defines is not a symbol, and uses of attribute macros
are not references. Every branch of an `#if` is read, unless it splits a statement: then only the
first is. Where includes do not tell two definitions of a name apart, each is a guess.
A call through a pointer goes to the field or variable; a function given to a macro is a value.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.c.imports import UNIT_SUFFIXES, Includes
from symscout.languages.supported.c.preprocessor import preprocess

SEMANTICS = Semantics(
    family="c",
    imports=Includes,
    global_names=True,
    unit_suffixes=UNIT_SUFFIXES,
    leaks_names=True,
    builtins=words("FILE defined errno stderr stdin stdout va_list"),
    common_members=words("data flags len length name next size type value"),
)

SPECS = (
    LanguageSpec(
        name="c",
        grammar="c",
        queries=("c/symbols.scm", "c/plain.scm", "c/references.scm"),
        switch_queries=("c/switches.scm",),
        semantics=SEMANTICS,
        extensions=(".c", ".h"),
        repairable=False,
        preprocess=preprocess,
    ),
)
