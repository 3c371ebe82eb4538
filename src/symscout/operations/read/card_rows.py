"""What a symbol's card holds, and its text form."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from symscout.analysis.structure.entry_chains import ChainRole
from symscout.core.edges import TRUSTED
from symscout.languages.inspection.behaviour import Effect
from symscout.operations.framework.base import Model, SymbolRow
from symscout.operations.framework.text import Line, clipped, count_of, faint, place, some_of
from symscout.operations.rows.graph import name_in

CHURN_DAYS = 30
TEST_DEPTH = 4
# The text form is brief, and counts what it leaves to JSON.
_MOST_LISTED = 3
_LONGEST_LINE, _LONGEST_ITEM = 120, 50


class CardCall(Model):
    id: str
    confidence: float


class SideEffect(Model):
    kind: Effect
    # The fields and variables that are written, or the calls that show the effect.
    names: list[str]

    def text(self) -> str:
        if self.kind in (Effect.LOGS, Effect.PRINTS):
            return self.kind
        names = some_of(self.names, _MOST_LISTED)
        return f"writes {names}" if self.kind is Effect.WRITES else f"{self.kind} ({names})"


class CardChain(Model):
    # The id of the entry point.
    entry: str
    role: ChainRole
    depth: int

    def text(self) -> str:
        start = f" from {name_in(self.entry)}" * bool(self.depth)
        return f"chain {self.role}, depth {self.depth}{start}"


class Proximity(StrEnum):
    """Where a test's file lies, seen from the symbol's."""

    SAME_FILE = "same_file"
    MATCHING_FILE = "matching_file"
    SAME_FOLDER = "same_folder"
    ELSEWHERE = "elsewhere"


class NearestTest(Model):
    id: str
    path: str
    line: int
    # In steps of the graph.
    distance: int
    confidence: float
    proximity: Proximity

    def text(self) -> Line:
        doubt = f", {self.confidence:g}" * (self.confidence < TRUSTED)
        notes = f" (distance {self.distance}, {self.proximity.replace('_', ' ')}{doubt})"
        return ["test ", place(self.path, self.line), faint(notes)]


class Card(SymbolRow):
    summary: str
    # Whether a language model wrote it, the symbol having no doc.
    summary_is_generated: bool
    raises: list[str]
    asserts: list[str]
    side_effects: list[SideEffect]
    # Surest first.
    calls: list[CardCall]
    imports: list[str]
    # How many symbols refer to it, and how many it refers to.
    fan_in: int
    fan_out: int
    # Commits to its file in 30 days; null where history does not reach that far.
    churn_30d: int | None
    community: str | None
    call_chain: CardChain | None
    nearest_test: NearestTest | None
    etag: str = ""
    not_modified: bool = False

    def lines(self) -> Iterator[Line]:
        yield [*self.heading(), faint(f" etag {self.etag}")]
        summary = "(generated) " * self.summary_is_generated + self.summary
        yield from (clipped(text, _LONGEST_LINE) for text in (self.signature, summary) if text)
        calls = [f"{clipped(name_in(c.id), _LONGEST_ITEM)} {c.confidence:g}" for c in self.calls]
        facts = [
            _labelled("raises", self.raises),
            _labelled("asserts", [clipped(each, _LONGEST_ITEM) for each in self.asserts], 2),
            *(effect.text() for effect in self.side_effects),
        ]
        uses = [_labelled("calls", calls), _labelled("imports", self.imports)]
        churn = self.churn_30d
        placement = [
            f"fan-in {self.fan_in}, fan-out {self.fan_out}",
            "" if churn is None else f"{count_of(churn, 'commit')}/{CHURN_DAYS}d",
            f"community {self.community}" if self.community else "",
            self.call_chain.text() if self.call_chain else "",
        ]
        yield from filter(None, ("; ".join(filter(None, row)) for row in (facts, uses, placement)))
        test = self.nearest_test
        yield test.text() if test else f"no test within {TEST_DEPTH} steps"


class UnchangedCard(Model):
    id: str
    etag: str
    not_modified: bool = True

    def lines(self) -> Iterator[Line]:
        yield [place(self.id), " not_modified", faint(f" etag {self.etag}")]


def _labelled(label: str, items: Sequence[str], most: int = _MOST_LISTED) -> str:
    return f"{label} {some_of(items, most)}" if items else ""
