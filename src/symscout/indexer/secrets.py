"""Decide what is left out of a file's text, before anything is stored or shown."""

import re

from symscout.core.redaction import Redaction, disjoint, redacted
from symscout.core.secret_shapes import shaped_secrets
from symscout.languages.credentials import credential_values, finder_named
from symscout.languages.env import is_env_file, names_only
from symscout.languages.notebooks.script import is_notebook, readable_text

KEY_REASON = "private key or credentials"

# These hold a secret and no names, so they are not read at all.
_KEY_FILE = re.compile(
    r"(?i)(?:^|/)(?:id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?|\.pgpass|pgpass\.conf|\.git-credentials"
    r"|git/credentials|\.vault[-_](?:token|pass(?:word)?)(?:\.txt)?|\.erlang\.cookie"
    r"|huggingface/token|[^/]*\.(?:key|p8|p12|pfx|ppk|jks|keystore))(?:\.(?:bak|old|orig)|~)?$"
)


def is_key_file(path: str) -> bool:
    return _KEY_FILE.search(path) is not None


def secret_format(path: str) -> object:
    """Equal for two paths whose names call for the same redactions."""
    return is_env_file(path), finder_named(path), is_notebook(path)


def redactions_in(path: str, text: str) -> list[Redaction]:
    """Disjoint and in order. An env file's values are not among them."""
    by_format = () if is_notebook(path) else credential_values(path, text)
    return disjoint([*by_format, *shaped_secrets(text)])


def shown_text(path: str, text: str) -> str:
    """The text, line for line, without its secrets. A notebook becomes a script."""
    text = readable_text(path, text)
    shown = redacted(text, redactions_in(path, text))
    return names_only(shown) if is_env_file(path, text) else shown
