"""Split the address of a request into its origin and the segments of its path."""

import re
from enum import Enum, auto
from typing import NamedTuple

from symscout.core.strings import PartialString

# Stands for a part that is only known at run time.
HOLE = "\0"
_HOST = re.compile(r"(?:[\w+\0]+:)?//([^/]*)")
# A path may leave its parameters to the client, as `/users/{id}` and `/users/:id` do.
_PLACEHOLDER = re.compile(r"\{[^{}/]*\}|(?<=/):\w+")
_TEST_HOST = re.compile(r"test(?:server)?")
_PRIVATE_HOST = re.compile(r"[^.]*|[\d.]+|.*\.(?:local|localhost|internal|svc|test)")
_USUAL_PREFIX = re.compile(r"apis?|rest|v\d+(?:\.\d+)?")


class Origin(Enum):
    # The server that the code itself came from, or the application under test.
    OWN = auto()
    # A host that may be the project's, after which the path is whole.
    PRIVATE = auto()
    # It is only known at run time, and may hold the start of the path.
    UNKNOWN = auto()
    FOREIGN = auto()


class Address(NamedTuple):
    origin: Origin
    segments: tuple[str, ...]
    host: str = ""

    @property
    def words(self) -> list[str]:
        """The segments that say which route is meant."""
        return [s for s in self.segments if s.strip(HOLE) and not is_usual_prefix(s)]


def is_usual_prefix(segment: str) -> bool:
    """Whether it is of the kind that a proxy or a setting puts before all routes."""
    return _USUAL_PREFIX.fullmatch(segment) is not None


def address_of(url: PartialString, base: PartialString | None = None) -> Address:
    text = _marked(url)
    if base and base.text and not _HOST.match(text):
        start = address_of(base)
        # An unknown start may be a host, and so take the place of a base that says little.
        if start.words or start.origin is Origin.FOREIGN or not text.startswith(HOLE):
            text = f"{_marked(base).rstrip('/')}/{text.lstrip('/')}"
    text = re.sub("\0+", HOLE, re.split(r"[?#]", text)[0])
    origin = Origin.OWN if text.startswith("/") else Origin.UNKNOWN
    host = ""
    if authority := _HOST.match(text):
        host = authority[1].rpartition("@")[2].partition(":")[0].lower()
        origin, text = _origin_of(host), text[authority.end() :]
    segments = text.lstrip(HOLE if origin is Origin.UNKNOWN else "").split("/")
    return Address(origin, tuple(each for each in segments if each not in ("", ".")), host)


def _marked(string: PartialString) -> str:
    text = string.text
    for hole in sorted(string.holes, key=lambda hole: -len(hole.shown)):
        text = text.replace(hole.shown, HOLE)
    return _PLACEHOLDER.sub(HOLE, text)


def _origin_of(host: str) -> Origin:
    if _TEST_HOST.fullmatch(host):
        return Origin.OWN
    if host == HOLE:
        return Origin.UNKNOWN
    is_private = _PRIVATE_HOST.fullmatch(host.rstrip(HOLE))
    return Origin.PRIVATE if is_private else Origin.FOREIGN
