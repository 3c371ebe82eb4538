"""TOML.

Limits: Keys inside inline tables and arrays are not symbols. A table does not hold its sub-tables.
"""

from symscout.languages.scanner import key_scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.toml.keys import scan_keys

SPECS = (
    LanguageSpec(
        name="toml",
        scanner=key_scanner(scan_keys, "#"),
        extensions=(".toml",),
        filenames=("Pipfile",),
    ),
)
