"""Insert beside a definition, keeping the spacing and commas around it right."""

from symscout.core import hints
from symscout.core.errors import invalid_argument, unsafe_edit
from symscout.core.symbols import LABELS, Kind
from symscout.editing.indentation import is_closer, margin_of, tidied
from symscout.editing.spacing import gap_beside
from symscout.editing.splices import Splice
from symscout.editing.targets import Target
from symscout.languages.lexing import declaring_word, lex, split_comment

_LOOK_BACK = 2000


def insert(target: Target, source: str, *, before: bool) -> None:
    if not (source := tidied(source)):
        raise invalid_argument("The new source is empty.")
    document, group = target.document, target.place.layout.group
    # A whole declaration cannot stand inside another.
    is_outside = group is not None and bool(declaring_word(source, document.language))
    if group and is_outside:
        target = target.at(group)
    is_listed = not is_outside and _is_listed(target)
    if not is_listed and target.definition.kind not in LABELS:
        target = _as_anchor(target, before=before)
    new, separator = target.fitted(source), target.tail[0]
    splices = []
    if is_listed:
        code, comment = split_comment(new, document.language)
        new = code.removesuffix(",") + "," * (before or "," in separator) + comment
        if not (before or "," in separator):
            splices.append(Splice(target.end, target.end, ","))
    gap = "\n" * gap_beside(target)
    if not target.has_own_lines:
        splice = _on_shared_line(target, new, before=before, is_listed=is_listed)
    elif before:
        at = document.line_start(target.place.top)
        splice = Splice(at, at, f"{target.margin}{new}\n{gap}")
    elif (at := document.line_end(target.end)) == len(document.text):
        splice = Splice(at, at, f"\n{gap}{target.margin}{new}")
    else:
        splice = Splice(at + 1, at + 1, f"{gap}{target.margin}{new}\n")
    splice = splice._replace(is_structural=True, starts_statement=not is_listed)
    target.plan.add(document.path, *splices, splice)


def _as_anchor(target: Target, *, before: bool) -> Target:
    """The whole statement that the new one goes beside."""
    layout = target.place.layout
    if target.document.language == "python" and layout.block and ":" in target.lead:
        message = f"{target.id} stands in a block on one line, which a new line would be outside."
        raise unsafe_edit(
            message, f"Use {hints.call('replace_symbol_body')} on the symbol around it."
        )
    return target.as_statement() if before or layout.statement else target.with_docstring()


def _on_shared_line(target: Target, new: str, *, before: bool, is_listed: bool) -> Splice:
    separator, following, _ = target.tail
    has_comment = bool(split_comment(new, target.document.language)[1])
    joint = " " if is_listed and not has_comment and target.lead.strip() else f"\n{target.margin}"
    if before:
        return Splice(target.place.top, target.place.top, new + joint)
    at = target.end + len(separator)
    if not following.strip() or (not has_comment and (is_listed or is_closer(following))):
        return Splice(at, at, joint + new)
    # What follows on the line must not become a part of the new text.
    return Splice(at, at + len(margin_of(following)), f"{joint}{new}\n{target.margin}")


def _is_listed(target: Target) -> bool:
    """Whether commas separate it from its siblings."""
    document, top, layout = target.document, target.place.top, target.place.layout
    if document.language == "json" or "," in target.tail[0]:
        return True
    if layout.sharing:
        return False
    if layout.comma_before is not None:
        return document.text[layout.comma_before] == ","
    above = document.text[document.line_start(max(top - _LOOK_BACK, 0)) : top]
    previous = [token for token in lex(above, document.language) if token.strip()][-1:]
    if target.definition.kind is Kind.FIELD:
        return previous == ["("]
    is_member = target.definition.kind is Kind.VARIANT or layout.implied is not None
    return is_member and previous == ["{"] and not target.text.startswith("case")
