"""The ways to quote a symbol: whole, by its heading, or where it refers to another."""

from collections.abc import Sequence

from symscout.core.edges import CONFIDENT
from symscout.core.symbols import CALLABLES, Symbol
from symscout.operations.answer.blocks import non_code_lines, runs_of
from symscout.operations.answer.candidates import whole
from symscout.operations.answer.evidence import Part
from symscout.operations.answer.packer import Packer, Quote
from symscout.operations.framework.text import count_of, place
from symscout.operations.read.symbols import GetDefinition
from symscout.operations.rows.graph import doubt_of
from symscout.view.walk import Link

_MOST_HEADING_LINES, _OPENING_LINES = 4, 3
_OPENING, _CLOSING = "([", ")]"


def cited(symbol: Symbol) -> str:
    where = place(symbol.path, symbol.start_line, symbol.end_line).text
    return f"{symbol.qualified_name} ({where})" if "::" in symbol.id else where


def abridged(packer: Packer, symbol: Symbol, lines: Sequence[int]) -> list[int]:
    """The lines to quote, keeping only the start of each long comment or docstring."""
    non_code = non_code_lines(packer.context.lines(symbol.path), lines)
    texts = packer.context.lines(symbol.path)
    remarks = {
        n for n in non_code if any(map(str.isalpha, texts[n - 1])) or not texts[n - 1].strip()
    }
    return [n for n in lines if not remarks.issuperset(range(n - _OPENING_LINES, n + 1))]


def statement(packer: Packer, path: str, line: int) -> range:
    """A line with its continuation lines inside open brackets, unless there are many."""
    texts, depth = packer.context.lines(path), 0
    for number in range(line, min(line + _MOST_HEADING_LINES, len(texts) + 1)):
        depth += sum(map(texts[number - 1].count, _OPENING))
        if (depth := depth - sum(map(texts[number - 1].count, _CLOSING))) <= 0:
            return range(line, number + 1)
    return range(line, line + 1)


def heading(symbol: Symbol, role: Part, reason: str, note: str = "") -> Quote:
    return Quote(symbol, [symbol.name_line], role, reason, note)


def site(link: Link, role: Part, line: int | None = None) -> Quote:
    """Quote the place where the link's source refers to its target."""
    verb = "calls" if link.is_call else f"refers to ({link.kind})"
    reason = f"{verb} {link.target.qualified_name}: {link.reason.text}"
    note = doubt_of(link.reason.confidence, link.reason.text)
    role = Part.POSSIBLE_CALLER if link.reason.confidence < CONFIDENT else role
    return Quote(
        link.source, [line or link.line], role, reason, note * (role is not Part.POSSIBLE_CALLER)
    )


def show(packer: Packer, symbol: Symbol, role: Part, reason: str, most: float) -> None:
    """Quote the whole symbol if it fits in `most` characters, else its opening lines."""
    forms = whole(symbol), abridged(packer, symbol, whole(symbol))
    if not any(packer.add(Quote(symbol, lines, role, reason), most) for lines in forms):
        _show_opening(packer, symbol, role, reason, most)
    offer_rest(packer, symbol)


def _show_opening(packer: Packer, symbol: Symbol, role: Part, reason: str, most: float) -> None:
    floor = packer.room - most
    packer.add(Quote(symbol, statement(packer, symbol.path, symbol.name_line), role, reason))
    packer.add(heading(symbol, role, reason))
    if symbol.kind in CALLABLES or not (members := _members(packer, symbol)):
        runs = runs_of(packer.context.lines(symbol.path), whole(symbol))
    else:
        opening = range(symbol.comment_line, min(symbol.name_line + 3, members[0].comment_line))
        runs = [list(opening)[:6], *([member.name_line] for member in members)]
    for lines in runs:
        if not packer.add(Quote(symbol, lines, role, reason), packer.room - floor):
            break


def offer_rest(packer: Packer, symbol: Symbol) -> None:
    """Suggest a call for the unquoted lines of a symbol."""
    if left := _unquoted(packer, symbol):
        what = f"{count_of(len(left), 'line')} of {symbol.name}"
        packer.follow(what, GetDefinition(symbol=symbol.id))


def lacks_code(packer: Packer, symbol: Symbol) -> bool:
    """Whether more of a symbol is unquoted than comments and brackets."""
    non_code = non_code_lines(packer.context.lines(symbol.path), whole(symbol))
    return not _unquoted(packer, symbol) <= non_code


def _unquoted(packer: Packer, symbol: Symbol) -> set[int]:
    texts = packer.context.lines(symbol.path)
    return {n for n in whole(symbol) if texts[n - 1].strip() and not packer.has(symbol.path, n)}


def _members(packer: Packer, owner: Symbol) -> list[Symbol]:
    """A type's members: the first as written, and then exported ones before the others."""
    members = packer.context.index.members_of(owner)
    return members[:1] + sorted(members[1:], key=lambda member: not member.exported)
