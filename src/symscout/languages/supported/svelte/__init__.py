"""Svelte's components, whose scripts and expressions are read as JavaScript or TypeScript.

Limits: A component is the symbol `default` of its file, if it has a script. Styles give no symbols.
`$store`, `use:action` and expressions inside quoted attributes are not references, and a syntax
error inside a script is not reported.
"""

from dataclasses import replace

from symscout.languages.supported.vue import VUE

SPECS = (
    replace(
        VUE,
        name="svelte",
        grammar="svelte",
        queries=("vue/component.scm", "svelte/template.scm"),
        switch_queries=("vue/component.scm",),
        extensions=(".svelte",),
    ),
)
