"""A card's ETag has two halves, so that an edit can ask whether the source alone has changed."""

import hashlib

_HALF_BYTES = 3


def etag_of(source: str, facts: str) -> str:
    return _half(source) + _half(facts)


def is_of_source(etag: str, source: str) -> bool:
    return etag.strip('"').startswith(_half(source))


def _half(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=_HALF_BYTES).hexdigest()
