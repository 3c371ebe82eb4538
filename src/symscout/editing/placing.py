"""Insert beside a definition, or delete one, keeping the spacing and commas around it right."""

from itertools import takewhile

from symscout.core.errors import invalid_argument, unsafe_edit
from symscout.core.symbols import CALLABLES, TYPES, Kind
from symscout.editing.indentation import is_closer, margin_of, tidied
from symscout.editing.splices import Splice
from symscout.editing.targets import Target
from symscout.languages.lexing import lex, split_comment

_SET_APART = CALLABLES | TYPES | {Kind.MODULE, Kind.SECTION, Kind.SELECTOR}
_MOST_BLANK_LINES = 2
_LOOK_BACK = 2000


def insert(target: Target, source: str, *, before: bool) -> None:
    if not (source := tidied(source)):
        raise invalid_argument("The new source is empty.")
    document, new = target.document, target.fitted(source)
    separator, _, _ = target.tail
    splices = []
    if is_listed := _is_listed(target):
        code, comment = split_comment(new, document.language)
        new = code.removesuffix(",") + "," * (before or "," in separator) + comment
        if not (before or "," in separator):
            splices.append(Splice(target.end, target.end, ","))
    gap = "\n" * _gap(target)
    if not target.has_own_lines:
        is_inline = is_listed and not split_comment(new, document.language)[1]
        joint = " " if is_inline and target.lead.strip() else f"\n{target.margin}"
        at = target.place.top if before else target.end + len(separator)
        text = new + joint if before else joint + new
    elif before:
        at, text = document.line_start(target.place.top), f"{target.margin}{new}\n{gap}"
    elif (at := document.line_end(target.end)) == len(document.text):
        text = f"\n{gap}{target.margin}{new}"
    else:
        at, text = at + 1, f"{gap}{target.margin}{new}\n"
    target.plan.claim(document.path)
    target.plan.add(document.path, *splices, Splice(at, at, text, is_structural=True))


def delete(target: Target) -> None:
    document, (separator, code, _) = target.document, target.tail
    if target.lead.strip() and not target.lead.rstrip().endswith(tuple("{(,;:>}")):
        raise unsafe_edit(f"{target.id} is part of a longer statement.", "Use `edit`.")
    if target.has_own_lines:
        start, end = _with_spare_blank_lines(target)
    else:
        start, end = target.place.top, target.end + len(separator)
        if code.strip() and not (is_closer(code) and target.lead.strip()):
            end += len(margin_of(code))
        else:
            start -= len(target.lead) - len(target.lead.rstrip())
    target.plan.claim(document.path, target.place)
    target.plan.add(document.path, Splice(start, end, "", is_structural=True))


def _is_listed(target: Target) -> bool:
    """Whether commas part it from its siblings."""
    document, top = target.document, target.place.top
    if document.language == "json" or "," in target.tail[0]:
        return True
    if target.definition.kind not in (Kind.VARIANT, Kind.FIELD, Kind.METHOD):
        return False
    above = document.text[document.line_start(max(top - _LOOK_BACK, 0)) : top]
    previous = [token for token in lex(above, document.language) if token.strip()][-1:]
    is_first_variant = target.definition.kind is Kind.VARIANT and previous == ["{"]
    return previous == [","] or (is_first_variant and not target.text.startswith("case"))


def _surroundings(target: Target) -> tuple[list[str], list[str]]:
    """The lines above it, nearest first, and those below."""
    document = target.document
    above = document.text[: document.line_start(target.place.top)].split("\n")[-2::-1]
    below = document.text[document.line_end(target.end) + 1 :].split("\n")
    return above, below[: -1 if not below[-1] else None]


def _blank(lines: list[str]) -> list[str]:
    return list(takewhile(lambda line: not line.strip(), lines))


def _gap(target: Target) -> int:
    """The blank lines to put between it and a new sibling."""
    above, below = (len(_blank(lines)) for lines in _surroundings(target))
    is_table = target.document.language == "toml" and target.text.startswith("[")
    if target.definition.kind not in _SET_APART and not is_table:
        return min(above, below, 1)
    if target.document.language == "python":
        return 1 if target.margin else _MOST_BLANK_LINES
    return min(max(above, below, "\n" in target.text), 1 if target.margin else _MOST_BLANK_LINES)


def _with_spare_blank_lines(target: Target) -> tuple[int, int]:
    """Its lines, and the blank ones on one side."""
    document = target.document
    start, end = document.line_start(target.place.top), document.line_end(target.end) + 1
    above, below = _surroundings(target)
    blank_above, blank_below = _blank(above), _blank(below)

    def is_edge(lines: list[str], blank: list[str]) -> bool:
        return len(lines) == len(blank) or len(margin_of(lines[len(blank)])) < len(target.margin)

    is_first, is_last = is_edge(above, blank_above), is_edge(below, blank_below)
    if is_last or (not is_first and len(blank_above) <= len(blank_below)):
        start -= sum(len(line) + 1 for line in blank_above)
    else:
        end += sum(len(line) + 1 for line in blank_below)
    # A file that lacks a last line feed stays so.
    is_unended = end > len(document.text)
    return max(start - is_unended, 0), min(end, len(document.text))
