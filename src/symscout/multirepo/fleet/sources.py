"""Read a list of repositories: a git URL or a path on each line."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from symscout.core.errors import invalid_argument
from symscout.indexer.decoding import decode

MOST_LIST_BYTES = 16 * 1024 * 1024
_LONGEST_LINE = 4096
_LONGEST_NAME = 200
# Anything else is a path, such as an option or the `ext::` that would make git run a command.
_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://")
_SSH_SHORTHAND = re.compile(r"(?:\w[^@/\s]*@)?\w[\w.-]+:(?!:)")
_CREDENTIALS = re.compile(r"(?<=://).*@|\?.*")
_COMMENT = re.compile(r"(?:^|\s)#")
_SHORTEST_SECRET = 4


@dataclass(frozen=True)
class Source:
    # What git is given: an absolute path, or a URL that may hold credentials.
    location: str = field(repr=False)
    # The same without them.
    label: str
    name: str = ""
    secrets: tuple[str, ...] = field(default=(), repr=False)

    def without_secrets(self, text: str) -> str:
        text = text.replace(self.location, self.label)
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text


def read_sources(data: bytes, folder: str) -> list[Source]:
    """Each repository once, in order. A relative path starts at `folder`."""
    if len(data) > MOST_LIST_BYTES:
        raise invalid_argument(f"The list of repositories is over {MOST_LIST_BYTES >> 20} MB.")
    hint = "Give a git URL or a path on each line."
    if (text := decode(data)) is None:
        raise invalid_argument("The list of repositories is not text.", hint)
    sources: dict[str, Source] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE or "\0" in line:
            raise invalid_argument(f"Line {number} of the list is not a repository.", hint)
        if entry := _entry(line, folder):
            source = _source(entry, folder)
            sources.setdefault(_identity(source), source)
    if not sources:
        raise invalid_argument("The list names no repository.", hint)
    return _named(list(sources.values()))


def _entry(line: str, folder: str) -> str:
    # Lists that were joined have a byte-order mark at the start of each.
    line = line.lstrip("\ufeff").strip()
    if line[:1] in ("'", '"') and line[0] in line[1:]:
        return line[1 : line.index(line[0], 1)]
    if (comment := _COMMENT.search(line)) and not (
        comment.start() and os.path.exists(_path(line, folder))
    ):
        return line[: comment.start()].strip()
    return line


def _path(entry: str, folder: str) -> str:
    return os.path.abspath(os.path.join(folder, os.path.expanduser(entry)))


def _source(entry: str, folder: str) -> Source:
    if scheme := _URL.match(entry):
        return _of_url(scheme[0], entry[scheme.end() :].rstrip("/"))
    path = _path(entry, folder)
    if _SSH_SHORTHAND.match(entry) and not os.path.exists(path):
        return _of_url("", entry.rstrip("/"))
    # It may be a URL after all, behind a bullet or a command, so it may hold a password.
    if "://" in entry:
        path = _path(_CREDENTIALS.sub("", entry), folder)
    return Source(path, path)


def _of_url(scheme: str, rest: str) -> Source:
    location = scheme + rest
    if scheme == "file://":
        return Source(location, location)
    # People leave an `@` or a `/` in a password unescaped, so the last `@` ends it.
    user, _, address = rest.rpartition("@")
    if "/" in user.partition(":")[0]:
        user, address = "", rest
    address, _, query = address.partition("?")
    name, _, password = user.partition(":")
    # Over SSH a name is only an account. Over HTTP it may be a token.
    if not (password or scheme.lower().startswith("http")):
        return Source(location, location.partition("?")[0])
    parts = {user, name, password, query, *re.split("[@/]", password)}
    parts |= set(map(unquote, parts))
    secrets = sorted((p for p in parts if len(p) >= _SHORTEST_SECRET), key=len, reverse=True)
    return Source(location, scheme + address, secrets=tuple(secrets))


def _identity(source: Source) -> str:
    if os.path.isabs(source.label):
        path = os.path.realpath(source.label)
        return os.path.dirname(path) if os.path.basename(path) == ".git" else path
    return "/".join(_parts(source))


def _parts(source: Source) -> list[str]:
    address = source.label
    if not os.path.isabs(address):
        address = re.sub(r"^[^/@]*@", "", _URL.sub("", address, count=1))
    return [part for part in re.split(r"[/\\:]", address.removesuffix(".git")) if part]


def _named(sources: list[Source]) -> list[Source]:
    """By the last part of its address, with as many before it as tell it from the others."""
    parts = [_parts(source) for source in sources]
    names, unnamed, length = {}, list(range(len(sources))), 0
    while unnamed:
        length += 1
        tails = {place: "/".join(parts[place][-length:]) for place in unnamed}
        counts = Counter(tail.lower() for tail in tails.values())
        names.update(tails)
        unnamed = [p for p in unnamed if counts[tails[p].lower()] > 1 and len(parts[p]) > length]
    return [replace(each, name=_printable(names[place])) for place, each in enumerate(sources)]


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name[-_LONGEST_NAME:])
