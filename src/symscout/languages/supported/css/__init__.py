"""CSS and SCSS.

Limits: A rule with several selectors is one symbol. Imports and the uses of classes, variables and
mixins are not references.
"""

from symscout.core.symbols import Kind
from symscout.languages.scanner import Scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.css.rules import scan_rules

_KINDS = (Kind.SELECTOR, Kind.BLOCK, Kind.VARIABLE)
_PLAIN = Scanner(scan_rules, _KINDS, comment="//")
_SASS = Scanner(scan_rules, (*_KINDS, Kind.MACRO, Kind.FUNCTION), comment="//")

SPECS = (
    LanguageSpec(name="css", scanner=_PLAIN, extensions=(".css", ".pcss")),
    LanguageSpec(name="scss", scanner=_SASS, extensions=(".scss",)),
)
