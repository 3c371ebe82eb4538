"""How a browser gets in without the token: it trades a single-use code for a key of its own.

The key is no cookie, since a browser would send that to every port of the host, whoever listens.
"""

import hashlib
import re
import secrets
import time
from collections import deque
from collections.abc import Callable

from symscout.server.dashboard.assets import FILES

CODE_SECONDS = 120
_MOST_KEPT = 100
_SIGN_IN = "/api/dashboard/session"
# A key cannot edit files, register a folder, stop the daemon or make a code.
_OPEN_TO_KEYS = re.compile(
    r"/api/(status|jobs|clients|logs/stream|repos(/[^/]+(/reindex)?)?"
    r"|dashboard/(search|ask|file|symbol|uses|module_map|stats|session))"
)


class Access:
    """The sign-in codes and keys.

    Use it only from the event loop's thread. Nothing is stored, so a restart signs everyone out.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        # When each code lapses.
        self._codes: dict[bytes, float] = {}
        self._keys: deque[bytes] = deque(maxlen=_MOST_KEPT)

    def new_code(self) -> str:
        code, now = secrets.token_urlsafe(24), self._clock()
        self._codes = {digest: end for digest, end in self._codes.items() if end > now}
        self._codes[_digest(code)] = now + CODE_SECONDS
        return code

    def sign_in(self, code: str, held_key: str = "") -> str | None:
        """A key, unless the code is wrong, used or late.

        A browser that holds one keeps it, so that signing out leaves it no other.
        """
        end = self._codes.pop(_digest(code), None)
        if end is None or end <= self._clock():
            return None
        if _digest(held_key) in self._keys:
            return held_key
        self._keys.append(_digest(key := secrets.token_urlsafe(32)))
        return key

    def sign_out(self, key: str) -> None:
        if (digest := _digest(key)) in self._keys:
            self._keys.remove(digest)

    def admits(self, method: str, path: str, key: str) -> bool:
        """Whether a request that lacks the token may pass."""
        if path in FILES or (method, path) == ("POST", _SIGN_IN):
            return True
        return bool(_OPEN_TO_KEYS.fullmatch(path)) and _digest(key) in self._keys


def _digest(secret: str) -> bytes:
    """Digests are compared instead of secrets, so that timing reveals nothing about a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
