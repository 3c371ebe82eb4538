"""Elixir.

Limits: macros are not expanded, and `use X` counts as `import X`; `only:` and `except:` do not
tell a function's arities apart, and `except:` is not applied inside a function; calls through a
variable, behaviour or protocol are not followed to an implementation; typespecs give no references,
and struct fields are not symbols.
"""

from symscout.languages.semantics import Semantics, words
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.elixir.imports import ElixirImports

SEMANTICS = Semantics(
    family="elixir",
    imports=ElixirImports,
    global_names=True,
    flat_modules=True,
    overloads=True,
    self_type_names=words("__MODULE__"),
    builtins=words(
        "apply binding elem exit hd inspect length max min node raise reraise round self send "
        "spawn struct tap then throw tl to_string"
    ),
)

SPECS = (
    LanguageSpec(
        name="elixir",
        grammar="elixir",
        queries=("elixir/symbols.scm", "elixir/references.scm"),
        semantics=SEMANTICS,
        extensions=(".ex", ".exs"),
        interpreters=("elixir",),
    ),
)
