"""Why a symbol that no live code refers to may be alive after all."""

from collections.abc import Callable, Collection, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from symscout.analysis.liveness.conventions.rules import conventions_of
from symscout.analysis.liveness.mentions import Mention, Mentions
from symscout.core.symbols import Kind, Symbol
from symscout.languages.registry import SEMANTICS
from symscout.storage.snapshot import Snapshot

# Given some names, says for each that a file outside the index may spell where that is.
SkippedMentions = Callable[[set[str]], Mapping[str, str]]


class Grade(StrEnum):
    SURELY = "surely"
    PROBABLY = "probably"
    POSSIBLY = "possibly"

    @property
    def doubt(self) -> int:
        return list(Grade).index(self)


class Doubt(NamedTuple):
    grade: Grade
    why: str


_NO_DOUBT = Doubt(Grade.SURELY, "private, and not otherwise named")


def spellings_of(symbol: Symbol) -> list[str]:
    """Its name, and the other words by which its language lets code use it."""
    others = (
        form for rule in conventions_of(symbol.language).spellings for form in rule.of(symbol)
    )
    return list(dict.fromkeys((symbol.name, *others)))


class Doubts:
    """`known` holds the doubts that need no search. `first` maps a definition to its symbol."""

    def __init__(
        self,
        index: Snapshot,
        text_of: Callable[[str], str],
        skipped_mentions: SkippedMentions,
        suspects: Collection[Symbol],
        known: Mapping[int, list[Doubt]],
        first: Mapping[int, int],
    ) -> None:
        names = {name for symbol in suspects for name in spellings_of(symbol)}
        self._index = index
        self._mentions = Mentions(index, text_of, names)
        self._skipped = skipped_mentions(names)
        self._known = known
        self._first = first

    def strongest(self, symbol: Symbol) -> Doubt:
        found = _NO_DOUBT
        for doubt in self._all(symbol):
            if doubt.grade is Grade.POSSIBLY:
                return doubt
            found = doubt if found is _NO_DOUBT else found
        return found

    def _all(self, symbol: Symbol) -> Iterator[Doubt]:
        """Every doubt about a symbol. Within one grade, the most informative comes first."""
        spellings = spellings_of(symbol)
        for name in filter(self._skipped.__contains__, spellings):
            yield Doubt(Grade.POSSIBLY, f"it may be used in {self._skipped[name]}")
        unresolved = self._index.graph.unresolved(symbol.name)
        if places := [(e.path, e.sites[0][0]) for e in unresolved if e.source != symbol.key]:
            path, line = min(places)
            yield Doubt(Grade.POSSIBLY, f"an unresolved reference at {path}:{line} has its name")
        namesakes = []
        for name in spellings:
            for mention in self._mentions.of(symbol, name):
                if not mention.targets:
                    word = "its name" if name == symbol.name else repr(name)
                    yield Doubt(Grade.POSSIBLY, f"{word} occurs at {mention.path}:{mention.line}")
                elif symbol.key not in map(self._first.get, mention.targets):
                    namesakes.append(mention)
        if built := self._mentions.builder_of(symbol):
            fragment, (path, line, _) = built
            yield Doubt(
                Grade.POSSIBLY, f"its name could be built from {fragment!r} at {path}:{line}"
            )
        if symbol.kind is Kind.METHOD and symbol.name in SEMANTICS[symbol.language].common_members:
            yield Doubt(Grade.POSSIBLY, "it may fill a standard protocol")
        yield from self._known.get(symbol.key, ())
        yield from self._namesakes(symbol, namesakes)
        if not conventions_of(symbol.language).checked:
            yield Doubt(Grade.PROBABLY, f"implicit uses are not ruled out in {symbol.language}")

    def _namesakes(self, symbol: Symbol, uses: list[Mention]) -> Iterator[Doubt]:
        """A global name that other files use, and that is defined twice, serves two builds."""
        if not uses:
            return
        if SEMANTICS[symbol.language].global_names:
            others = self._index.symbols_by_key({key for use in uses for key in use.targets})
            redefinitions = {
                k: s for k, s in others.items() if s.qualified_name == symbol.qualified_name
            }
            for path, line, targets in uses:
                if any(redefinitions[key].path != path for key in targets & redefinitions.keys()):
                    yield Doubt(Grade.POSSIBLY, f"in another build, {path}:{line} may use it")
        yield Doubt(Grade.PROBABLY, f"a namesake is used at {uses[0].path}:{uses[0].line}")
