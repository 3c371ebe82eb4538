"""Astro's components, which are read as TypeScript.

Limits: A component is the symbol `default` of its file. The props that a tag passes are not
references, styles give no symbols, and only the syntax of front matter and scripts is checked.
"""

from dataclasses import replace

from symscout.core.edges import Reason
from symscout.languages.supported.typescript import TYPESCRIPT
from symscout.languages.templates.astro import write_astro
from symscout.languages.templates.translation import Template

SPECS = (
    replace(
        TYPESCRIPT,
        name="astro",
        template=Template(write_astro, Reason.ASTRO),
        switch_queries=(),
        extensions=(".astro",),
        interpreters=(),
    ),
)
