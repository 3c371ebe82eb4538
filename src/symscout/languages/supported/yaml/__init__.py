"""YAML, also as a template.

Limits: Keys inside lists and `{...}` mappings are not symbols, and aliases are not followed.
"""

from symscout.languages.scanner import key_scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.yaml.keys import scan_keys

SPECS = (
    LanguageSpec(name="yaml", scanner=key_scanner(scan_keys, "#"), extensions=(".yaml", ".yml")),
)
