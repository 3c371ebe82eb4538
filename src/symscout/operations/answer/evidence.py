"""What an answer is made of, and its text form."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import Literal

from symscout.operations.framework.base import Model, Result
from symscout.operations.framework.text import Line, faint, place, strong
from symscout.operations.rows.follow_up import FollowUp
from symscout.operations.rows.graph import WithConfidence, name_in
from symscout.operations.rows.history import CommitRow
from symscout.search.confidence import Strength

GAP = "…"


class Part(StrEnum):
    """The role that a quotation plays in an answer, in the order in which they are shown."""

    MATCH = "match"
    HOP = "hop"
    DEFINITION = "definition"
    CALLER = "caller"
    USER = "user"
    POSSIBLE_CALLER = "possible_caller"
    CALLEE = "callee"
    WRITE = "write"
    READ = "read"
    MENTION = "mention"
    ROUTE = "route"
    TEST = "test"
    MEMBER = "member"
    DEPENDENCY = "dependency"
    DEPENDENT = "dependent"
    RELATED = "related"
    SIMILAR = "similar"

    @property
    def heading(self) -> str:
        return _HEADINGS.get(self) or f"{self.replace('_', ' ').capitalize()}s"


# These are listed a place at a time; the lines of other roles are gathered by symbol.
SITES = frozenset(
    {Part.CALLER, Part.USER, Part.POSSIBLE_CALLER, Part.WRITE, Part.READ, Part.MENTION}
    | {Part.ROUTE, Part.DEPENDENCY, Part.DEPENDENT}
)
_HEADINGS = {
    Part.DEFINITION: "Definition",
    Part.MATCH: "Best match",
    Part.RELATED: "Also relevant",
    Part.HOP: "Path",
    Part.POSSIBLE_CALLER: "Possible callers, not resolved",
    Part.DEPENDENCY: "Depends on",
    Part.DEPENDENT: "Used by",
    Part.SIMILAR: "Similar code",
}


class Evidence(Model):
    cite: str
    path: str
    start_line: int
    end_line: int
    # Those lines, verbatim.
    source: str
    role: Part
    reason: str
    # The id of the symbol or passage that the lines are from.
    symbol: str
    # What a reader could not tell from the role and the lines, such as a doubt.
    note: str


class Coverage(Model):
    status: Literal["complete", "partial", "no_hits"]
    missing: list[str]


class Step(WithConfidence):
    source: str
    target: str
    # A kind of edge, or how the source depends on the target.
    kind: str
    path: str
    line: int


class DecidingCommit(CommitRow):
    # The start of its message, after the subject.
    body: str
    # The lines, and what it did to them.
    cite: str
    reason: Literal["added", "changed", "last changed"]

    def lines(self) -> Iterator[Line]:
        yield [faint(f"# The commit that {self.reason} {self.cite}")]
        yield self.text()
        if self.body:
            yield f"  {self.body}"


class Answer(Result):
    # What was found, as a count or a name. It interprets nothing.
    finding: str
    # How sure it is that this is the code that was asked about.
    match: Strength
    # With a weak match, words of the repository's own to ask with.
    suggestions: list[str]
    evidence: list[Evidence]
    # For "why" and "when", the commit behind the deciding lines.
    commits: list[DecidingCommit]
    # The commands that run the tests among the evidence.
    commands: list[str]
    coverage: Coverage
    follow_up: list[FollowUp]

    @property
    def found_nothing(self) -> bool:
        return self.coverage.status == "no_hits"

    def quotations(self) -> Iterator[tuple[str, str]]:
        return ((item.path, item.source) for item in self.evidence)

    def lines(self) -> Iterator[Line]:
        yield [strong(self.finding)]
        for title, items in groupby(self.evidence, self.heading_of):
            yield [faint(f"# {title}")]
            for _, group in groupby(items, lambda item: item.symbol):
                runs = list(group)
                is_listed = all(r.role in SITES and r.start_line == r.end_line for r in runs)
                for each in [[run] for run in runs] if is_listed else [runs]:
                    yield from _quoted(each)
        for commit in self.commits:
            yield from commit.lines()
        for command in self.commands:
            yield [strong("Run: "), command]
        missing = f" Missing: {'; '.join(self.coverage.missing)}." * bool(self.coverage.missing)
        yield [faint(f"Coverage: {self.coverage.status}.{missing}")]
        if self.follow_up:
            yield [faint("Not shown:")]
            yield from (each.line() for each in self.follow_up)

    def heading_of(self, item: Evidence) -> str:
        is_guess = self.match is not Strength.STRONG and item.role in (Part.MATCH, Part.RELATED)
        return "Candidates" if is_guess else item.role.heading


def _quoted(runs: Sequence[Evidence]) -> Iterator[Line]:
    """The runs of lines from one symbol, under one citation."""
    first, last = runs[0], runs[-1]
    name = f" {name_in(first.symbol)}" * ("::" in first.symbol)
    note = faint(f" ({first.note})" if first.note else "")
    if first.start_line == last.end_line:
        name *= not re.search(rf"\b{re.escape(name[1:])}\b", first.source) or first.role in SITES
        yield [place(first.path, first.start_line), strong(name), note, f": {first.source.strip()}"]
        return
    yield [place(first.path, first.start_line, last.end_line), strong(name), note]
    texts = iter(textwrap.dedent("\n".join(run.source for run in runs)).split("\n"))
    width = len(str(last.end_line))
    for run in runs:
        if run is not first:
            yield [faint(GAP.rjust(width))]
        for number, text in zip(range(run.start_line, run.end_line + 1), texts, strict=False):
            if text:
                yield [faint(f"{number:>{width}} "), text]
