"""Keep private keys out of everything that is stored or shown."""

import re

KEY_REASON = "private key or credentials"
STRUCK = "[redacted]"

_KEY_FILE = re.compile(
    r"(?i)(?:^|/)(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|\.netrc|\.pgpass|\.git-credentials)$"
    r"|\.(?:key|p8|p12|pfx|ppk|jks|keystore)$"
)
_BEGIN = r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_KEY_ALONE = re.compile(rf"\s*{_BEGIN}")
# The end line may be missing; no key is longer than this.
_KEY_BLOCK = re.compile(rf"({_BEGIN})((?s:(?!-----END ).){{0,13000}})(?=(-----END )?)")
_FULL_LINE = re.compile(r"[A-Za-z0-9+/]{40}")
_ENCODED = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{4,}")
_LONG_ENCODED = re.compile(r"(?<!\\)[A-Za-z0-9+/=]{40,}")


def is_key_file(path: str) -> bool:
    return _KEY_FILE.search(path) is not None


def is_only_a_key(text: str) -> bool:
    return _KEY_ALONE.match(text) is not None


def without_keys(text: str) -> str:
    """The text, line for line, with the body of each PEM private key struck out."""
    return _KEY_BLOCK.sub(_strike, text) if "PRIVATE KEY" in text else text


def _strike(block: re.Match[str]) -> str:
    # Code that only mentions the markers has no encoded line after the first.
    if not _FULL_LINE.search(block[2], 0, 300):
        return block[0]
    return block[1] + (_ENCODED if block[3] else _LONG_ENCODED).sub(STRUCK, block[2])
