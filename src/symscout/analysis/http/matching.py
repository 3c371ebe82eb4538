"""Choose the routes that serve a request, as a router would."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from symscout.analysis.http.address import HOLE, Address, Origin, is_usual_prefix
from symscout.analysis.routing.route import Route
from symscout.core.edges import Reason
from symscout.core.routing import RouteKind

# A slash inside a parameter's pattern, as in `(?P<id>[^/]+)`, ends no segment.
_SEGMENT = re.compile(r"(?:\[\^[^\]]*\]|[^/])+")
_PARAMETER = re.compile(r"\$?\{.*\}|\(.*\)|<.*>|\[.*\]|^:\w+\??|\*\w*")
_REST = re.compile(r"\*.*|\{(?:\*.*|\w+\.\.\.|\w+:path|\w+:\.[*+])\}|<path:.*|\[+\.\.\..*|:\w+[*+]")
_OPTIONAL = re.compile(r":\w+\?|\{[\w:]+(?:\?|=.*)\}")
_NUMBER = re.compile(r"<int:|:(?:int|long)\b|\\d|\[0-9\]")
# More routes than this that fit equally well say nothing about which is meant.
_MOST_ALIKE = 4


class _Segment(NamedTuple):
    # In lower case; for a parameter, the text before it.
    text: str
    is_parameter: bool = False
    suffix: str = ""
    is_number: bool = False

    def score(self, asked: str) -> int | None:
        """Higher for a more specific fit, and None if there is none."""
        if not self.is_parameter:
            # What is added to the last word is usually a query.
            return 3 if asked == self.text else 2 if asked == self.text + HOLE else None
        if self.is_number and HOLE not in asked and not asked.isdigit():
            return None
        fits = asked.startswith(self.text) and asked.rstrip(HOLE).endswith(self.suffix)
        return 1 + bool(self.text or self.suffix) if fits else None


class _Pattern(NamedTuple):
    route: Route
    segments: tuple[_Segment, ...]
    # Its last segment takes all that is left of a path.
    is_open: bool


class _Fit(NamedTuple):
    # Greater is better.
    rank: tuple[int, int, bool, int, tuple[int, ...], bool]
    reason: Reason
    route: Route


class RouteTable:
    def __init__(self, routes: Iterable[Route], is_test_file: Callable[[str], bool]) -> None:
        self.routes = [route for route in routes if route.kind in (RouteKind.ROUTE, RouteKind.PAGE)]
        self._test_files = {route.file for route in self.routes if is_test_file(route.file)}
        # By the last fixed segment, which any address that fits must have.
        self._patterns: defaultdict[str, list[_Pattern]] = defaultdict(list)
        self.word_of: dict[Route, str] = {}
        for route in self.routes:
            for pattern in _patterns_of(route):
                fixed = [each.text for each in pattern.segments if not each.is_parameter]
                self.word_of[route] = fixed[-1] if fixed else ""
                self._patterns[self.word_of[route]].append(pattern)

    def has_word(self, word: str) -> bool:
        return word in self._patterns

    def serving(
        self, method: str, address: Address, sender: str = "", *, is_test: bool = False
    ) -> list[tuple[Route, Reason]]:
        """`method` is empty if it is unknown. `sender` is the path of the file that asks."""
        asked = tuple(segment.lower() for segment in address.segments)
        fits = [
            fit
            for word in dict.fromkeys(("", *(segment.rstrip(HOLE) for segment in asked)))
            for pattern in self._patterns.get(word, ())
            if not method or pattern.route.method in (method, "ANY")
            if is_test or pattern.route.file not in self._test_files
            if (fit := _fit(pattern, asked, address.origin))
        ]
        # A test that sets up an application of its own asks that one.
        own = [fit for fit in fits if is_test and fit.route.file == sender]
        fits = own or [fit for fit in fits if fit.route.file not in self._test_files] or fits
        best = max((fit.rank for fit in fits), default=None)
        fits = [fit for fit in fits if fit.rank == best]
        least = Reason.HTTP_ROUTE
        if not method and any(fit.route.method != "ANY" for fit in fits):
            least = Reason.HTTP_ANY_METHOD
        elif len(_handlers(fits)) > 1 or any(
            fit.route.file in self._test_files and fit.route.file != sender for fit in fits
        ):
            least = Reason.HTTP_SEVERAL
            nearest = max(_shared_folders(fit.route.file, sender) for fit in fits)
            fits = [fit for fit in fits if _shared_folders(fit.route.file, sender) == nearest]
        if len(_handlers(fits)) > _MOST_ALIKE:
            return []
        return list(dict.fromkeys((fit.route, max(fit.reason, least)) for fit in fits))


def _handlers(fits: list[_Fit]) -> set[object]:
    return {fit.route.handler or (fit.route.file, fit.route.line) for fit in fits}


def _shared_folders(one: str, other: str) -> int:
    return len(posixpath.commonpath([one, other]))


def _patterns_of(route: Route) -> Iterator[_Pattern]:
    written = _SEGMENT.findall(route.path.lower().removesuffix("/?"))
    is_open = bool(written and _REST.fullmatch(written[-1]))
    # A prefix that is only known at run time is as good as a missing one.
    while written and written[0].startswith("${"):
        del written[0]
    yield _Pattern(route, tuple(map(_segment, written)), is_open and bool(written))
    while written and _OPTIONAL.fullmatch(written.pop()):
        yield _Pattern(route, tuple(map(_segment, written)), is_open=False)


def _segment(text: str) -> _Segment:
    if found := _PARAMETER.search(text):
        suffix = text[found.end() :].replace("\\", "").lstrip("+*?")
        return _Segment(text[: found.start()], True, suffix, bool(_NUMBER.search(text)))
    return _Segment(text.replace("\\", ""))


def _fit(pattern: _Pattern, asked: tuple[str, ...], origin: Origin) -> _Fit | None:
    """One of the paths may have a prefix that the other does not show."""
    route, served = pattern.route, pattern.segments
    # Both paths end together, unless the route takes any ending.
    shift = 0 if pattern.is_open else len(served) - len(asked)
    own, rest = served[max(shift, 0) :], asked[max(-shift, 0) :]
    scores = []
    for segment, word in zip(own, rest, strict=False):
        if not (score := segment.score(word)):
            return None
        scores.append(score)
    prefix = served[: max(shift, 0)]
    hidden = [each.text for each in prefix] or asked[: max(-shift, 0)]
    if len(own) > len(rest) or any(each.is_parameter for each in prefix) or HOLE in "".join(hidden):
        return None
    is_usual = all(map(is_usual_prefix, hidden))
    is_explained = origin is Origin.UNKNOWN if shift > 0 else not route.is_complete
    fixed = sum(not segment.is_parameter for segment in own)
    # Parameters alone fit anything, so they count only for an address that is known in full.
    is_vague = shift or origin is not Origin.OWN or pattern.is_open or HOLE in asked
    if not (is_usual or is_explained) or (is_vague and not fixed):
        return None
    if origin is Origin.FOREIGN:
        reason = Reason.HTTP_OTHER_HOST
    elif not route.is_complete:
        reason = Reason.HTTP_UNKNOWN_PREFIX
    elif shift and not (is_usual and is_explained):
        reason = Reason.HTTP_OTHER_PREFIX
    elif shift or origin is not Origin.OWN:
        reason = Reason.HTTP_UNKNOWN_BASE
    else:
        reason = Reason.HTTP_ROUTE
    unexpected = sum(not is_usual_prefix(word) for word in hidden)
    # A route that lacks its prefix only seems to fit as well as one that is known in full.
    rank = fixed, -unexpected, route.is_complete, -len(hidden), tuple(scores), route.method != "ANY"
    return _Fit(rank, reason, route)
