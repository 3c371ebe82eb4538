"""Turn the paths and globs of a filter into the set of files that they select."""

import re
from collections.abc import Iterator, Sequence

from symscout.core.errors import invalid_argument
from symscout.core.filters import PathSet
from symscout.core.globs import GlobList, alternatives, escape, is_glob, mistake_in
from symscout.core.validation import decode_list
from symscout.view.brackets import split_outside
from symscout.view.citations import unquoted
from symscout.view.paths import PathLookup, spellings

_NOT_FROM_ROOT = re.compile(r"^(?:/|~/|file:/|[A-Za-z]:[/\\])|(?:^|/)\.\./")
_MOST_NAMED = 3
_MOST_FOLDERS = 64


def select_paths(
    lookup: PathLookup, paths: str | Sequence[str], globs: Sequence[str] = ()
) -> str | PathSet:
    """What `Filter.path` takes. A file passes if any path has it and none with `!` does."""
    places: list[str] = []
    included: list[str] = []
    excluded: list[str] = []
    for text in _items(lookup, decode_list(paths)):
        if found := lookup.find(text):
            places += found
            _warn_of_several(lookup, text, found)
        elif (bare := unquoted(text)).startswith("!"):
            excluded += _left_out(lookup, bare[1:])
        elif is_glob(bare):
            included.append(_glob(lookup, bare))
        else:
            places.append(lookup.resolve(text))
    narrowing = [
        f"!{_glob(lookup, text[1:])}" if text.startswith("!") else _glob(lookup, text)
        for text in map(unquoted, _items(lookup, globs))
    ]
    _warn_of_unmatched(lookup, places, included)
    if len(places) > 1 or included or excluded or narrowing:
        return PathSet(tuple(places), tuple(included), tuple(excluded), tuple(narrowing))
    return places[0] if places else ""


def is_meant_as_glob(lookup: PathLookup, text: str) -> bool:
    """For an argument that may instead be some words, or a part of a path."""
    if " " in text or not (is_glob(text) or text.startswith("!")):
        return False
    return "*" in text or not any(text in path for path in lookup.files)


def _items(lookup: PathLookup, texts: Sequence[str]) -> list[str]:
    """Editors take a list with commas, so that is split unless a real path has them."""
    items: list[str] = []
    for text in texts:
        is_list = "," in text and not lookup.find(text.removeprefix("!"))
        items += filter(str.strip, split_outside(unquoted(text), ",") if is_list else [text])
    return list(dict.fromkeys(items))


def _left_out(lookup: PathLookup, text: str) -> list[str]:
    if not text:
        raise invalid_argument("A `!` needs a path or a glob after it.")
    # As in ripgrep, a bare name is left out at any depth.
    if "/" in text.rstrip("/") and (found := lookup.find(text)):
        return [f"/{escape(path)}" for path in found]
    return [_glob(lookup, text)]


def _glob(lookup: PathLookup, text: str) -> str:
    """The likeliest reading of a glob that matches anything, as a glob from the root."""
    readings = list(dict.fromkeys(_glob_readings(lookup, text))) or [lookup.resolve(text)]
    sound = [glob for glob in readings if not _mistake(glob)]
    if not sound:
        raise invalid_argument(f"The glob {text!r:.200} is malformed: {_mistake(text)}.")
    if len(sound) == 1:
        return sound[0]
    return next((glob for glob in sound if _matches_any(lookup, glob)), sound[0])


def _glob_readings(lookup: PathLookup, text: str) -> Iterator[str]:
    if lookup.find(text) and "/" not in text.rstrip("/"):
        yield escape(text)
    # A backslash before anything but a bracket is taken for a slash only if nothing else matches.
    for form in spellings(text):
        if form.endswith("/") and text.endswith("\\"):
            continue
        # The folders that it starts with are a path, and are literal if they exist.
        cuts = [slash.start() for slash in re.finditer("/", form.rstrip("/"))][:_MOST_FOLDERS]
        for cut in reversed(cuts):
            head, rest = form[:cut] or "/", form[cut + 1 :]
            if head == "/" and form.count("/") > 1 and not is_glob(rest.partition("/")[0]):
                continue
            if (folder := lookup.exact(head)) is not None and ".." not in rest.split("/"):
                yield f"/{escape(folder)}/{rest}" if folder else f"/{rest}"
                break
        if not _NOT_FROM_ROOT.search(form):
            yield form


def _mistake(glob: str) -> str:
    try:
        return next(filter(None, map(mistake_in, alternatives(glob))), "")
    except ValueError as error:
        return str(error)


def _matches_any(lookup: PathLookup, glob: str) -> bool:
    return any(map(GlobList([glob]).covers, lookup.files))


def _warn_of_several(lookup: PathLookup, text: str, found: list[str]) -> None:
    if len(found) > 1:
        named = ", ".join(found[:_MOST_NAMED]) + ", ..." * (len(found) > _MOST_NAMED)
        lookup.warn(f"{len(found)} paths end with {text}, and all are included: {named}.")


def _warn_of_unmatched(lookup: PathLookup, places: list[str], globs: list[str]) -> None:
    """The results from the other paths would hide a typo in one."""
    if len(places) + len(globs) > 1:
        unmatched = [place for place in places if not lookup.exists(place)]
        for each in unmatched + [glob for glob in globs if not _matches_any(lookup, glob)]:
            lookup.warn(f"No indexed file matches {each}.")
