"""Results that are computed from an index on first use, and kept beside it for later processes."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from symscout.core.errors import DamagedIndexError
from symscout.core.packing import compress, decompress


class DerivedCache:
    """Readers write these without the lock. One that is lost or damaged is computed again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get_or_compute(self, name: str, basis: str, compute: Callable[[], object]) -> Any:
        """What `compute` gave when last called on this `basis`, as it comes back from JSON."""
        path = self._folder / f"index.{name}"
        with suppress(OSError, DamagedIndexError, ValueError, TypeError, RecursionError):
            stored_basis, value = json.loads(decompress(path.read_bytes()))
            if stored_basis == basis:
                return value
        text = json.dumps([basis, compute()])
        draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
        with suppress(OSError):
            try:
                draft.write_bytes(compress(text.encode()))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        return json.loads(text)[1]
