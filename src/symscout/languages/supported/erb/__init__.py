"""ERB, which is read as Ruby. A Rails view sees the helpers, and the controller of its folder.

Limits: The locals that a partial is passed have no type, and one that it does not declare is taken
for a helper of the same name. A helper of neither the view's folder nor the application is one of a
few candidates. A partial is found if `render` names it by a string. A template gives no symbols,
and its syntax is not checked.
"""

from dataclasses import replace

from symscout.core.edges import Reason
from symscout.languages.supported import ruby
from symscout.languages.supported.erb.imports import ErbImports
from symscout.languages.templates.erb import write_erb
from symscout.languages.templates.translation import Template

SPECS = (
    replace(
        ruby.SPECS[0],
        name="erb",
        queries=("erb/scope.scm", *ruby.SPECS[0].queries),
        template=Template(write_erb, Reason.ERB, defines=False),
        semantics=replace(ruby.SEMANTICS, imports=ErbImports),
        extensions=(".erb",),
        filenames=(),
        interpreters=(),
    ),
)
