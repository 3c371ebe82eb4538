"""Fit quotations into a budget, and keep account of what did not fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from symscout.core.edges import TRUSTED, Reason
from symscout.core.errors import invalid_argument
from symscout.core.symbols import Symbol
from symscout.operations.answer.evidence import (
    SITES,
    Answer,
    Coverage,
    DecidingCommit,
    Evidence,
    Part,
    Step,
)
from symscout.operations.framework.base import Request, Result
from symscout.operations.framework.byte_limit import cut_notice, quoted_bytes
from symscout.operations.framework.text import CHARS_PER_TOKEN, count_of, place, some_of, to_text
from symscout.operations.graph.references import FindReferences
from symscout.operations.rows.follow_up import FollowUp
from symscout.operations.rows.unanalysed import Unanalysed
from symscout.search.confidence import Strength
from symscout.view.context import Context
from symscout.view.walk import Link

A = TypeVar("A", bound=Answer)
StopReason = Literal["answered", "budget", "max_hops", "no_path", "no_hits"]

# Reserved for the finding, the coverage and the follow-up calls: a share, up to a limit.
_FRAME_SHARE, _MOST_FRAME, _LEAST_FRAME = 0.3, 480, 150
_MOST_FOLLOW_UPS, _MOST_NAMED = 4, 3
_CITATION_CHARS = 14
# In bytes.
_LONGEST_CHARACTER = 4
_OPTIONAL = (Part.RELATED, Part.SIMILAR)
_CUT, _TOO_SMALL = "lines beyond the budget", "The budget is too small."


class Quote(NamedTuple):
    symbol: Symbol
    lines: Sequence[int]
    role: Part
    reason: str
    note: str = ""


@dataclass
class _Piece:
    quote: Quote
    lines: set[int]


@dataclass
class Packer:
    """Takes quotations in order of priority, and returns them grouped by role."""

    context: Context
    budget: int
    # Whether the caller chose the budget. If not, a small question gets a small answer.
    is_chosen: bool
    finding: str = ""
    match: Strength = Strength.STRONG
    suggestions: list[str] = field(default_factory=list)
    commits: list[DecidingCommit] = field(default_factory=list)
    stop_reason: StopReason = "answered"
    missing: list[str] = field(default_factory=list)
    follow_ups: list[FollowUp] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    edges: list[Step] = field(default_factory=list)
    _unspent: int = 0
    _pieces: dict[tuple[str, Part, int], _Piece] = field(default_factory=dict)
    _shown: set[tuple[str, int]] = field(default_factory=set)
    _guesses: dict[tuple[str, int], None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.room = self._most - self._frame

    @property
    def _most(self) -> int:
        # Warnings are lines of the reply too.
        warnings = to_text(f"warning: {each}" for each in self.context.warnings)
        return self.budget * CHARS_PER_TOKEN - len(warnings) - 2

    @property
    def _frame(self) -> int:
        return int(min(self._most * _FRAME_SHARE, _MOST_FRAME))

    def aim_for(self, chars: int) -> None:
        if not self.is_chosen:
            self._unspent += max(self.room - chars, 0)
            self.room = min(self.room, chars)

    def fill_budget(self) -> None:
        """Reserve little for the frame. Use it only if what is added last may be cut again."""
        self.room += max(self._frame - _LEAST_FRAME, 0)

    def allow_more(self, chars: int) -> None:
        """Go this far beyond what was aimed for, as long as the budget allows it."""
        more = min(chars, self._unspent)
        self.room, self._unspent = self.room + more, self._unspent - more

    def has(self, path: str, line: int) -> bool:
        return (path, line) in self._shown

    def has_role(self, role: Part) -> bool:
        return any(piece.quote.role is role for piece in self._pieces.values())

    def size(self, quote: Quote) -> int:
        """Estimate how many characters a quotation's lines would add."""
        symbol, texts = quote.symbol, self.context.lines(quote.symbol.path)
        fresh = [number for number in quote.lines if not self.has(symbol.path, number)]
        first = texts[symbol.name_line - 1] if texts else ""
        margin = len(str(symbol.end_line)) + 2 - (len(first) - len(first.lstrip()))
        return sum(max(len(text) + margin, 1) for n in fresh if (text := texts[n - 1]).strip())

    def cost(self, quote: Quote) -> int:
        """Its size, and that of its citation if it needs one."""
        if not (size := self.size(quote)) or _key(quote) in self._pieces:
            return size
        return size + len(quote.symbol.id) + len(quote.note) + _CITATION_CHARS

    def add(self, quote: Quote, most: float = float("inf")) -> bool:
        """Returns False if it does not fit. Lines that are quoted already are not repeated."""
        last = len(self.context.lines(quote.symbol.path))
        quote = quote._replace(lines=[number for number in quote.lines if 1 <= number <= last])
        if (cost := self.cost(quote)) > min(self.room, most):
            return False
        self.room -= cost
        if fresh := {n for n in quote.lines if not self.has(quote.symbol.path, n)}:
            self._pieces.setdefault(_key(quote), _Piece(quote, set())).lines |= fresh
            self._shown |= {(quote.symbol.path, number) for number in fresh}
        return True

    def add_list(
        self,
        quotes: Sequence[Quote],
        noun: str,
        rest: Request[Result],
        *,
        share: float = 1,
        total: int | None = None,
        is_needed: bool = True,
    ) -> int:
        """Add as many as fit in a share of the budget.

        `rest` is the request that returns all `total` of them.
        """
        floor, shown = self.room * (1 - share), 0
        for quote in quotes:
            if not self.add(quote, self.room - floor):
                break
            shown += 1
        if left := (len(quotes) if total is None else total) - shown:
            what = f"{left:,} {'more ' * bool(shown)}{noun}{'s' * (left != 1)}"
            self.follow(what, rest)
            if is_needed:
                self.note_missing(what, "budget")
        return shown

    def reassign_role(self, quote: Quote) -> None:
        """Give this role to the lines of the same symbol that were quoted as merely related."""
        if piece := self._pieces.get((quote.symbol.id, Part.RELATED, 0)):
            piece.quote = quote

    def arrange(self, role: Part) -> None:
        """Put the quotations of a role in order of place, not of priority."""
        own = {key: piece for key, piece in self._pieces.items() if piece.quote.role is role}
        for key in sorted(own, key=lambda key: (own[key].quote.symbol.path, min(own[key].lines))):
            self._pieces[key] = self._pieces.pop(key)

    def put_in_order(self, symbols: Sequence[Symbol]) -> None:
        """Show the quotations of these symbols in this order, after any others."""
        places = {symbol.id: place for place, symbol in enumerate(symbols)}
        ordered = sorted(self._pieces.items(), key=lambda item: places.get(item[0][0], -1))
        self._pieces = dict(ordered)

    def quoted_text(self) -> str:
        """All the quoted text, with the paths, which are as informative as the lines."""
        paths = dict.fromkeys(path for path, _ in self._shown)
        return " ".join([*paths, *(self.context.lines(path)[n - 1] for path, n in self._shown)])

    def note_missing(self, what: str, why: StopReason | None = None) -> None:
        """Note a role that the question needs, and that is not filled."""
        self.missing.append(what)
        if why and self.stop_reason == "answered":
            self.stop_reason = why

    def give_up(self, finding: str, what: str) -> None:
        self.finding, self.match = finding, Strength.WEAK
        self.note_missing(what, "no_hits")

    def follow(self, what: str, request: Request[Result]) -> None:
        self.follow_ups.append(FollowUp.of(what, request))

    def link(self, link: Link, *, is_needed: bool = True) -> None:
        grade: dict[str, Any] = {"confidence": link.reason.confidence, "reason": link.reason.text}
        ends = {"source": link.source.id, "target": link.target.id, "kind": link.kind}
        self.edges.append(Step(path=link.source.path, line=link.line, **ends, **grade))
        if is_needed:
            self.rely_on(link.source.path, link.line, link.reason.confidence, link.reason.text)

    def rely_on(self, path: str, line: int, confidence: float, reason: str) -> None:
        """Mark the answer as incomplete if it rests on a guess.

        A call by dispatch can really happen, so it is not a guess.
        """
        if confidence < TRUSTED and reason != Reason.DISPATCH.text:
            self._guesses[path, line] = None

    def note_unanalysed(self, unanalysed: Unanalysed, symbol_id: str) -> None:
        if unanalysed.total:
            named = [f"{file.cite} ({file.reason})" for file in unanalysed.files[:_MOST_NAMED]]
            more = f" and {count_of(unanalysed.total - len(named), 'more file')}"
            self.note_missing(
                f"any uses in {', '.join(named)}{more * (unanalysed.total > len(named))}"
            )
        if unanalysed.total > _MOST_NAMED and "::" in symbol_id:
            self.follow("the files that the graph lacks", FindReferences(symbol=symbol_id))

    def answer(self, result: type[A], **more: Any) -> A:
        """Build the answer. Costs were estimates, so the text is measured and cut until it fits."""
        follow_ups, commands = self.follow_ups[:_MOST_FOLLOW_UPS], list(self.commands)
        pieces, missing = list(self._pieces.values()), list(self.missing)
        if places := [place(*guess).text for guess in self._guesses]:
            missing.append(f"proof of what is guessed at {some_of(places, _MOST_NAMED)}")
        ceiling = self.context.settings.max_context_bytes
        while True:
            answer = self._built(result, pieces, commands, missing, follow_ups, more)
            if ceiling and (excess := quoted_bytes(answer) - ceiling) > 0:
                self.context.warn(cut_notice(ceiling))
                self._trim(pieces, missing, excess // _LONGEST_CHARACTER + 1)
            elif (excess := len(to_text(answer.lines())) - self._most) <= 0:
                return answer
            elif len(follow_ups) > 2:
                follow_ups.pop()
            elif len(pieces) > 1 or (pieces and not follow_ups and not commands):
                self._trim(pieces, missing, excess)
            elif commands or follow_ups or self.commits:
                (commands or follow_ups or self.commits).pop()
            elif self.finding != _TOO_SMALL:
                self.finding, missing = _TOO_SMALL, ["room"]
            else:
                message = f"A budget of {self.budget} tokens cannot hold this reply's warnings."
                raise invalid_argument(message, " ".join(self.context.warnings))

    def _trim(self, pieces: list[_Piece], missing: list[str], excess: int) -> None:
        """Take lines off the least important piece."""
        last = pieces[-1]
        if last.quote.role not in _OPTIONAL and _CUT not in missing:
            missing.append(_CUT)
        texts = self.context.lines(last.quote.symbol.path)
        while last.lines and excess > 0:
            last.lines.remove(number := max(last.lines))
            excess -= len(texts[number - 1].strip())
        if not last.lines:
            pieces.pop()

    def _built(
        self,
        result: type[A],
        pieces: list[_Piece],
        commands: list[str],
        missing: list[str],
        follow_ups: list[FollowUp],
        more: dict[str, Any],
    ) -> A:
        ordered = sorted(pieces, key=lambda piece: list(Part).index(piece.quote.role))
        missing = missing if pieces else missing or ["any lines to quote"]
        status = (
            "no_hits" if self.stop_reason == "no_hits" else "partial" if missing else "complete"
        )
        return result(
            finding=self.finding,
            match=self.match,
            suggestions=self.suggestions,
            commits=self.commits,
            evidence=[item for piece in ordered for item in self._evidence(piece)],
            commands=commands,
            coverage=Coverage(status=status, missing=missing),
            follow_up=follow_ups,
            **more,
        )

    def _evidence(self, piece: _Piece) -> Iterator[Evidence]:
        symbol, _, role, reason, note = piece.quote
        texts = self.context.lines(symbol.path)
        numbers = {number for number in piece.lines if texts[number - 1].strip()}
        # Blank lines cost nothing, so they never make a gap.
        runs: list[list[int]] = []
        for number in sorted(numbers):
            if runs and not "".join(texts[runs[-1][1] : number - 1]).strip():
                runs[-1][1] = number
            else:
                runs.append([number, number])
        for start, end in runs:
            yield Evidence(
                cite=place(symbol.path, start, end).text,
                path=symbol.path,
                start_line=start,
                end_line=end,
                source="\n".join(texts[start - 1 : end]),
                role=role,
                reason=reason,
                symbol=symbol.id,
                note=note,
            )


def _key(quote: Quote) -> tuple[str, Part, int]:
    line = min(quote.lines, default=0) if quote.role in SITES else 0
    return quote.symbol.id, quote.role, line
