"""Move the spellings found in a template's translation to their places in the template."""

import re
from collections.abc import Iterable
from dataclasses import replace

from symscout.core.occurrences import Position
from symscout.core.spellings import Form, Shorthand, Spelling
from symscout.languages.inspection.extents import character_offsets
from symscout.languages.parsing.source import Source
from symscout.languages.templates import translation as templates

# It has no sigil, capital or arguments.
_LIKE_A_VARIABLE = re.compile(rb"(?<!@)[a-z_]\w*+(?![(?!]| [@:\"'])")
_KEY_AND_VALUE = Shorthand(0, 0, ": ")


def in_template(
    found: dict[int, Spelling], word: str, translation: templates.Translation
) -> Iterable[Spelling]:
    """`found` is by offset in the code. What the template does not itself spell is left out."""
    code, template = Source(translation.code), Source(translation.source)
    in_characters = character_offsets(translation.source.decode(errors="replace"))

    def origin_of(position: Position) -> Position:
        return template.position(
            translation.origin(code.line_starts[position[0] - 1] + position[1])
        )

    # An inline template's expression comes after the string that it was copied from, and wins.
    moved: dict[int, Spelling] = {}
    for offset, spelling in found.items():
        piece, origin = translation.piece_at(offset), translation.origin(offset)
        if piece is None or not translation.source.startswith(word.encode(), origin):
            continue
        line = template.line_at(origin)
        # A receiver that only the glue has does not keep a variable from hiding the name.
        is_bare = offset == piece.start and translation.piece_at(offset - 1) is None
        is_kept = piece.form is templates.Form.KEPT
        moved[origin] = replace(
            spelling,
            form=spelling.form if _is_sure(spelling, offset, piece, translation) else Form.UNKNOWN,
            line=line,
            column=in_characters(origin) - in_characters(template.line_starts[line - 1]),
            site=origin_of(spelling.site),
            lead=spelling.lead and origin_of(spelling.lead),
            qualifier="" if is_bare and not is_kept else spelling.qualifier,
            # The scopes of expressions do not keep their lines, so each is taken to be the file.
            scope=spelling.scope
            if is_kept
            else spelling.scope and range(len(template.line_starts)),
            is_in_template=not is_kept,
            shorthand=_KEY_AND_VALUE if origin in translation.shorthands else spelling.shorthand,
        )
    return (moved[origin] for origin in sorted(moved))


def _is_sure(
    spelling: Spelling, offset: int, piece: templates.Piece, translation: templates.Translation
) -> bool:
    if piece.form is templates.Form.STAND_IN:
        return False
    is_bare = spelling.form is Form.REFERENCE and not spelling.qualifier
    may_be_hidden = translation.has_hidden_variables and is_bare
    return not (may_be_hidden and _LIKE_A_VARIABLE.match(translation.code, offset))
