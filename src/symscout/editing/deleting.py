"""Delete a definition and nothing else, and leave what stood around it whole."""

from collections.abc import Iterable, Iterator

from symscout.core import hints
from symscout.core.errors import unsafe_edit
from symscout.core.extents import Sharing
from symscout.core.relations import grouped
from symscout.editing.indentation import is_closer, margin_of
from symscout.editing.spacing import with_spare_blank_lines
from symscout.editing.splices import Splice
from symscout.editing.targets import Target
from symscout.languages.inspection.extents import Located
from symscout.languages.lexing import split_comment
from symscout.languages.registry import spec_of


def delete(target: Target) -> None:
    """Delete a definition. Every definition that goes with it must have been claimed."""
    path = target.document.path
    target.plan.add(path, *_splices(target, target.plan.deleted(path)))


def _splices(target: Target, deleted: list[Located]) -> Iterator[Splice]:
    place, layout, text = target.place, target.place.layout, target.document.text
    statements = _whole_statements(deleted)
    if (place.start, place.end) not in statements:
        yield from _from_shared_statement(target, deleted)
    elif place is not statements[place.start, place.end]:
        return
    elif layout.counted_name_end:
        # The blank identifier keeps the values of the constants below it.
        yield Splice(place.top, layout.counted_name_end, "_")
        if target.has_own_lines and (comment := target.tail[2]):
            end = target.document.line_end(place.end)
            yield Splice(end - len(comment), end, "")
    elif inner := layout.inner_type:
        yield Splice(place.start, place.end, f"{text[inner.start : inner.end]};")
    elif contents := _deleted_block_contents(place, statements.values()):
        yield from _from_emptied_block(target, contents, deleted)
    elif layout.sharing:
        yield _cut(target.as_statement())
    else:
        yield from _removal(target.with_docstring(), deleted)


def _whole_statements(deleted: list[Located]) -> dict[tuple[int, int], Located]:
    """The statements that are deleted entirely, by span, each with one of its definitions."""
    same_statement = grouped(((each.start, each.end), each) for each in deleted)
    return {span: found[0] for span, found in same_statement.items() if _are_all(found)}


def _are_all(same_statement: list[Located]) -> bool:
    layouts = [each.layout for each in same_statement]
    if layouts[0].sharing is not Sharing.DECLARATORS:
        return len(set(map(id, same_statement))) >= len(layouts[0].targets)
    before, after = {e.comma_before for e in layouts}, {e.comma_after for e in layouts}
    return before == after != {None}


def _from_shared_statement(target: Target, deleted: list[Located]) -> Iterator[Splice]:
    layout = target.place.layout
    if layout.part is None:
        others = ", ".join(target.other_targets)
        message = f"{target.id} is declared in one statement with {others[:200]}."
        raise unsafe_edit(
            message,
            f"Nothing is changed. Use {hints.call('edit_within_symbol')}, "
            "or delete them in one batch.",
        )
    if layout.sharing is Sharing.CHAIN:
        yield Splice(layout.part.start, layout.part.end, "")
    else:
        yield from _removal(target.at(layout.part), deleted)


def _deleted_block_contents(place: Located, deleted: Iterable[Located]) -> list[Located]:
    """The deleted statements of its block or group, if the block has no others."""
    if (block := place.layout.block) is None:
        return []
    found = [each for each in deleted if each.layout.block == block]
    return sorted(found, key=lambda each: each.start) if len(found) == block[1] else []


def _from_emptied_block(
    target: Target, contents: list[Located], deleted: list[Located]
) -> Iterator[Splice]:
    place, document = target.place, target.document
    is_first = place.start == contents[0].start
    if group := place.layout.group:
        if is_first:
            yield _cut(target.at(group))
    elif is_first and (spec := spec_of(document, document.text)):
        if not spec.empty_statement:
            message = f"Without {target.id}, the block around it would be empty, which is an error."
            raise unsafe_edit(message, "Nothing is changed. Delete the symbol around it.")
        end = document.line_end(place.end) if target.has_own_lines else place.end
        yield Splice(place.top, end, spec.empty_statement)
    else:
        yield from _removal(target, deleted)


def _removal(target: Target, deleted: list[Located]) -> Iterator[Splice]:
    """Remove its text, and one of the commas beside it."""
    layout, text = target.place.layout, target.document.text
    if layout.comma_before is None and layout.comma_after is None:
        yield _cut(target) if layout.part else _cut(target.as_statement())
        return
    if layout.comma_after is not None:
        yield _cut_with_comma(target)
        return
    # The list now ends earlier, so the comma before it goes, and the closing `;` moves up.
    yield (splice := _cut(target, keeps_semicolon=True))
    preceding = {each.layout.comma_after: each.layout.comma_before for each in deleted}
    comma = layout.comma_before
    while comma is not None and comma in preceding:
        comma = preceding[comma]
    if comma is not None:
        closing = ";" * text[target.end : splice.end].lstrip().startswith(";")
        yield _without_comma(target, comma, closing)


def _without_comma(target: Target, comma: int, closing: str) -> Splice:
    document = target.document
    lead = document.text[document.line_start(comma) : comma]
    # Where commas lead the lines, nothing may be left of this one.
    is_alone = not (lead.strip() or "".join(target.tail).strip())
    rest = document.text[comma + 1 : document.line_end(comma)]
    is_followed = bool(split_comment(rest, document.language)[0].strip())
    end = comma + 1 + len(margin_of(rest)) * is_followed
    return Splice(comma - (len(lead) - len(lead.rstrip())) - is_alone, end, closing)


def _cut_with_comma(target: Target) -> Splice:
    text, place = target.document.text, target.place
    comma = place.layout.comma_after
    assert comma is not None
    is_beside = target.tail[0].strip() == ","
    # The first of `attr :a,` and `var a = 1,` must leave the next in its place.
    is_after_keyword = place.layout.comma_before is None and target.lead.strip()
    if is_beside and (target.tail[1].strip() or not is_after_keyword):
        return _cut(target)
    end = target.document.line_end(comma) if is_beside else comma + 1
    return Splice(place.top, len(text) - len(text[end:].lstrip()), "")


def _cut(target: Target, *, keeps_semicolon: bool = False) -> Splice:
    separator, code, _ = target.tail
    if keeps_semicolon and not target.lead.strip() and code.strip() == ";":
        target = target.at(target.place.span._replace(end=target.end + len(code.rstrip())))
    if target.has_own_lines:
        return Splice(*with_spare_blank_lines(target), "", is_structural=True)
    start, end = target.place.top, target.end + len(separator) * (not keeps_semicolon)
    is_last = keeps_semicolon or not code.strip() or is_closer(code)
    if not (is_last and target.lead.strip()):
        end += len(margin_of(code)) * (not keeps_semicolon)
    else:
        start -= len(target.lead) - len(target.lead.rstrip())
    return Splice(start, end, "", is_structural=True)
