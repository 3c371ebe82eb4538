"""Angular's templates. One that stands inside a component's decorator is read in the same way.

Limits: An HTML file counts as one if it has Angular's bindings, blocks or calls, or is named
`*.component.html`. Its symbols are those of HTML. A selector is matched if it is one element, or an
attribute in camel case, whatever the component imports. What a signal holds, `#references`, and the
inputs of directives have no type, and a decorator's `host` is not read.
"""

from dataclasses import replace

from symscout.core.edges import Reason
from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.supported.html import HTML
from symscout.languages.supported.typescript import TYPESCRIPT
from symscout.languages.templates.angular import write_template
from symscout.languages.templates.translation import Template

# Each choice starts with a mark, which keeps the search quick in ordinary HTML.
_SYNTAX = lazy_pattern(
    r"""\((?<=[\s\[]\()[\w.]{1,60}\)\]?=["']|\[(?<=\s\[)[\w.-]{1,60}\]=["']|\*ng[A-Z]"""
    r"|@(?:if|for|switch) ?\([^\n]{1,300}\) ?\{"
    r"|<(?:router-outlet|ng-(?:content|container|template))\b"
    # A call in an interpolation, with no sign of a whole page or a server's template after it.
    r"|\{\{ ?[a-z][A-Za-z.?]{0,60}\((?s:(?!\{%|</html>| v-| ng-).){0,1000}+\Z"
)

SPECS = (
    replace(
        TYPESCRIPT,
        name="angular",
        scanner=HTML.scanner,
        template=Template(write_template, Reason.ANGULAR),
        switch_queries=(),
        extensions=(".component.html",),
        shared_extension=(".html", _SYNTAX),
        interpreters=(),
    ),
)
