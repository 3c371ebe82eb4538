"""Edits are given in the text as it is shown. Carry them over to the text with its secrets."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix

from symscout.core import hints
from symscout.core.errors import SymscoutError, unsafe_edit
from symscout.core.long_lines import is_shortened
from symscout.core.redaction import ANY_MARK, KEY_MARK, Redaction, redacted
from symscout.core.relations import grouped
from symscout.core.secret_shapes import lead_of_secret
from symscout.editing.document import Document
from symscout.editing.splices import Splice, spliced
from symscout.languages.registry import ENV
from symscout.storage.snapshot import Snapshot

_CONTEXT = 2000
# In these a mark alone may have been copied from a credential file.
_DATA_LANGUAGES = ("json", "yaml", "toml", ENV)
_EMPTY_VARIABLE = re.compile(r"(?m)^(?:export )?([\w.-]+)=$")
_ENV_TEMPLATE = re.compile(r"example|sample|template|dist|defaults")


class _Secret(NamedTuple):
    """The marks that stand for one secret, which has one for each of its lines."""

    marks: list[re.Match[str]]
    # What announces it: the public start of a token or a key, or else the rest of its line.
    lead: str
    is_announced: bool
    # The text before it, and how much of that is on the line of its lead, without white space.
    before: str
    own_length: int

    @property
    def shape(self) -> tuple[str, ...]:
        return self.lead, *(mark[0].strip('"') for mark in self.marks)


def written_text(index: Snapshot, document: Document, splices: Sequence[Splice]) -> str:
    """The file's new text. It fails if a mark would be written in the place of a secret."""
    for splice in splices:
        _check_is_whole(index, document, splice)
    written = spliced(document.unredacted, [_restored(document, each) for each in splices])
    if document.redactions:
        _check_nothing_is_exposed(document, splices, written)
    return written


def _check_is_whole(index: Snapshot, document: Document, splice: Splice) -> None:
    old = document.text[splice.start : splice.end]
    if is_shortened(splice.text) and not is_shortened(old):
        message = f"The new text for {document.path} has a line that a reply cut short."
        raise unsafe_edit(
            message,
            f"{hints.call('get_file_content', path='PATH:N-N')} gives line N whole; "
            f"{hints.call('edit_within_symbol')} leaves it be.",
        )
    if document.language != ENV or _ENV_TEMPLATE.search(posixpath.basename(document.path)):
        return
    if emptied := set(_EMPTY_VARIABLE.findall(splice.text)) - set(_EMPTY_VARIABLE.findall(old)):
        for file in index.indexed_files:
            if file.language == ENV and not _ENV_TEMPLATE.search(posixpath.basename(file.path)):
                for name in emptied.intersection(d.name for d in index.definitions_in(file.path)):
                    message = f"`{name}=` is how {file.path} is shown, without the value."
                    raise unsafe_edit(message, f'Give the value, or {name}="" for an empty one.')


def _restored(document: Document, splice: Splice) -> Splice:
    text = splice.text
    if ANY_MARK.search(text):
        text = redacted(text, list(_restorations(document, splice)))
    start, end = map(document.written_offset, (splice.start, splice.end))
    return splice._replace(start=start, end=end, text=text)


def _restorations(document: Document, splice: Splice) -> Iterator[Redaction]:
    """For each mark in the new text that stands for a secret: its place, and that secret."""
    before = document.text[max(splice.start - _CONTEXT, 0) : splice.start]
    replaced = _secrets(document.text, splice.start, splice.end)
    by_shape = grouped((old.shape, old) for old in replaced)
    had_secrets = any(_values(document, old) != [m[0] for m in old.marks] for old in replaced)
    copies = [_secrets(document.text, *span) for span in _copies(document, splice.text)]
    for number, new in enumerate(_secrets(before + splice.text, len(before))):
        alike = by_shape.get(new.shape, [])
        originals = _likeliest(new, alike) or [copy[number] for copy in copies]
        values = {tuple(_values(document, original)) for original in originals}
        if len(values) == 1:
            for mark, value in zip(new.marks, values.pop(), strict=True):
                is_requoted = mark[0].startswith('"') != originals[0].marks[0][0].startswith('"')
                if is_requoted and mark[0] != KEY_MARK:
                    raise _unknown_secret(document, splice, mark[0])
                yield Redaction(mark.start() - len(before), mark.end() - len(before), value)
        elif values or had_secrets or new.is_announced or document.language in _DATA_LANGUAGES:
            raise _unknown_secret(document, splice, new.marks[0][0])


def _unknown_secret(document: Document, splice: Splice, mark: str) -> SymscoutError:
    where = f"{document.path}:{document.line_at(splice.start)}"
    return unsafe_edit(
        f"The new text for {where} has {mark} in the place of a secret, which would be lost.",
        "Nothing is changed. Give the secret itself, "
        f"or use {hints.call('edit_within_symbol')} on the text around it.",
    )


def _secrets(text: str, start: int, end: int | None = None) -> list[_Secret]:
    found: list[_Secret] = []
    for mark in ANY_MARK.finditer(text, start, len(text) if end is None else end):
        if found and _continues(found[-1].marks[-1], mark):
            found[-1].marks.append(mark)
            continue
        before = text[max(mark.start() - _CONTEXT, 0) : mark.start()]
        announcement = lead_of_secret(before)
        lead = announcement or before.rstrip().rpartition("\n")[2]
        own = before[before.rfind("\n", 0, before.rfind(lead)) + 1 :]
        found.append(
            _Secret([mark], _packed(lead), bool(announcement), _packed(before), len(_packed(own)))
        )
    return found


def _continues(previous: re.Match[str], mark: re.Match[str]) -> bool:
    gap = mark.string[previous.end() : mark.start()]
    return "----" not in gap if previous[0] == mark[0] == KEY_MARK else not gap.strip()


def _packed(text: str) -> str:
    return "".join(text.split())


def _values(document: Document, secret: _Secret) -> list[str]:
    spans = (map(document.written_offset, mark.span()) for mark in secret.marks)
    return [document.written[start:end] for start, end in spans]


def _likeliest(new: _Secret, alike: list[_Secret]) -> list[_Secret]:
    """Of several secrets with the same shape, those whose preceding text matches longest."""
    shared = [Postfix.similarity(old.before, new.before) for old in alike]
    longest = max(shared, default=0)
    if longest < new.own_length:
        return alike
    return [old for old, length in zip(alike, shared, strict=True) if length == longest]


def _copies(document: Document, text: str) -> Iterator[tuple[int, int]]:
    """Where the file has this very text already, at any indentation."""
    words = text.strip().strip(",").split()
    if len(words) > 1:
        pattern = r"\s+".join(map(re.escape, words))
        yield from (copy.span() for copy in re.finditer(pattern, document.text))


def _check_nothing_is_exposed(document: Document, splices: Sequence[Splice], written: str) -> None:
    redactions = document.redactions_in(written)
    shown = redacted(written, redactions)
    hidden = Counter(document.written[start:end] for start, end, _ in document.redactions)
    for secret in hidden - Counter(written[start:end] for start, end, _ in redactions):
        given = sum(splice.text.count(secret) for splice in splices)
        if shown.count(secret) > document.text.count(secret) + given:
            raise unsafe_edit(
                f"After the edit, a secret in {document.path} would no longer be hidden.",
                "Nothing is changed. Keep what marks it as a secret, or remove the secret too.",
            )
