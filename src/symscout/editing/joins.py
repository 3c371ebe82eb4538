"""Keep the statements beside an edit from being read as one, or as part of another."""

import re
from collections.abc import Sequence
from functools import partial

from symscout.core import hints
from symscout.core.errors import unsafe_edit
from symscout.editing.claims import Action, Claim
from symscout.editing.document import Document
from symscout.editing.splices import Offsets, Splice, spliced
from symscout.languages.inspection.adjacent_tokens import Token, tokens_beside
from symscout.view.context import Context

# What continues the statement on the line above, unless a semicolon stands before it.
_CONTINUATIONS = {
    **dict.fromkeys(("javascript", "typescript", "vue", "svelte"), re.compile(r"[(\[`+\-/*<]")),
    "lua": re.compile(r"\("),
}


class Joins:
    """The places in one file where an edit meets the code that stays."""

    def __init__(
        self,
        context: Context,
        document: Document,
        splices: Sequence[Splice],
        claims: Sequence[Claim],
    ) -> None:
        self._context, self._document = context, document
        self.splices = sorted(splices, key=lambda splice: splice[:2])
        self._claimed = [claim.place for claim in claims]
        self._places = [claim.place for claim in claims if claim.action is not Action.EDIT]
        searches = [
            search
            for place in self._places
            for search in ((place.top - 1, -1), (place.start, 1), (place.end, 1))
        ]
        found = self._tokens(document.text, searches)
        self._before, self._first, self._after = found[::3], found[1::3], found[2::3]
        if self._places and (continuation := _CONTINUATIONS.get(document.language)):
            self._add_semicolons(continuation)
        self.offsets = Offsets(self.splices)

    def check(self) -> None:
        """Fail if the code on either side of an edit would be parsed in another way."""
        pairs = [
            (token, moved)
            for token in (*self._before, *self._after)
            if token
            and token.ancestry
            and (moved := self.offsets.moved(token.offset)) is not None
            and not any(each.start <= token.offset < each.end for each in self._claimed)
        ]
        found = self._tokens(
            spliced(self._document, self.splices), [(moved, 1) for _, moved in pairs]
        )
        for (old, moved), new in zip(pairs, found, strict=True):
            # Whether a syntax error is new has been judged already.
            if not new or new.offset != moved or new.ancestry not in (old.ancestry, ()):
                document = self._document
                line = document.text[document.line_start(old.offset) :].partition("\n")[0]
                where = f"{document.path}:{document.line_at(old.offset)}"
                raise unsafe_edit(
                    f"The edit would change how the code beside it is read, at {where}.",
                    "Nothing is changed. Two statements would join, or one would leave or enter a "
                    f"block. Use {hints.call('edit_within_symbol')} on the symbol around them.",
                    [line.strip()[:200]],
                )

    def _tokens(self, text: str, searches: list[tuple[int, int]]) -> list[Token | None]:
        read = partial(tokens_beside, searches=searches)
        return self._context.parsed(read, self._document.path, text) if searches else []

    def _add_semicolons(self, continuation: re.Pattern[str]) -> None:
        """Add one before each new or following statement that would continue the one above it."""
        if not any(token and token.starts_statement for token in self._first):
            return
        text, offsets = spliced(self._document, self.splices), Offsets(self.splices)
        # By the place in the new text to look from: an old statement's start, or a splice's index.
        old = {
            moved: token.offset
            for token in self._after
            if token and token.starts_statement
            if (moved := offsets.moved(token.offset)) is not None
        }
        new = {
            offsets.start_of(index): index
            for index, splice in enumerate(self.splices)
            if splice.starts_statement
        }
        starts = [*old, *new]
        guards, seen = [], set()
        tokens = self._tokens(text, [(at, 1) for at in starts])
        for start, token in zip(starts, tokens, strict=True):
            if not token or token.starts_statement or not continuation.match(text, token.offset):
                continue
            if token.offset in seen:
                continue
            seen.add(token.offset)
            if start in new:
                splice, cut = self.splices[new[start]], token.offset - start
                guarded = f"{splice.text[:cut]};{splice.text[cut:]}"
                self.splices[new[start]] = splice._replace(text=guarded)
            else:
                guards.append(Splice(old[start], old[start], ";"))
        self.splices = sorted([*self.splices, *guards], key=lambda splice: splice[:2])
