"""Vue's single-file components, whose scripts and expressions are read as JavaScript or TypeScript.

Limits: A component is the symbol `default` of its file, if it has a template, and can be asked for
by its file's name. Styles give no symbols. The names that a `setup()` function returns to the
template are not resolved, and a syntax error inside a script is not reported.
"""

from dataclasses import replace

from symscout.languages.supported.javascript import JAVASCRIPT

VUE = replace(
    JAVASCRIPT,
    name="vue",
    grammar="vue",
    queries=("vue/component.scm", "vue/template.scm"),
    switch_queries=("vue/component.scm",),
    extensions=(".vue",),
    interpreters=(),
    gaps=(),
    repairable=False,
    embeds_scripts=True,
)
SPECS = (VUE,)
