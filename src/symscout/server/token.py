"""The bearer token. Other users of the machine can reach the port, but cannot read this file."""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from symscout.client.record import TOKEN, daemon_file, read_token
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.system.privacy import make_private, restrict_file

_SHORTEST = 32


def bearer_of(headers: Mapping[str, str]) -> str:
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def ensure_token() -> str:
    """Read or create the token. It outlasts the daemon, so that clients survive a restart."""
    file = Path(daemon_file(TOKEN))
    draft = file.with_suffix(f".{os.getpid()}")
    try:
        make_private(file.parent)
        if file.exists() and len(read_token()) < _SHORTEST:
            file.unlink()
        if not file.exists():
            draft.touch(mode=0o600)
            restrict_file(draft)
            draft.write_text(secrets.token_urlsafe(_SHORTEST))
            # Of several processes at once, one wins and all read the same.
            with suppress(FileExistsError):
                os.link(draft, file)
            draft.unlink()
        restrict_file(file)
        return read_token()
    except OSError as error:
        message = f"Cannot keep the token in {file.parent}: {error.strerror}."
        raise SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message) from None
