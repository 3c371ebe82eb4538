"""JSON, with or without comments.

Limits: Keys inside arrays are not symbols.
"""

from symscout.languages.scanner import key_scanner
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.json.keys import scan_keys

SPECS = (
    LanguageSpec(
        name="json",
        scanner=key_scanner(scan_keys, "//"),
        extensions=(".json", ".jsonc", ".webmanifest"),
    ),
)
