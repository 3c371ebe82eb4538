"""JSON, with or without comments.

Limits: Keys inside arrays are not symbols.
"""

from symscout.languages.json.keys import scan_keys
from symscout.languages.scanner import key_scanner
from symscout.languages.spec import LanguageSpec

SPECS = (
    LanguageSpec(
        name="json",
        scanner=key_scanner(scan_keys, "//"),
        extensions=(".json", ".jsonc", ".webmanifest"),
    ),
)
