"""The short text that a model reads for a unit. A transformer's time grows with every word."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from symscout.core.symbols import Definition
from symscout.core.units import Unit, cut_into_units, split_lines
from symscout.core.words import identifiers, split_identifier
from symscout.vectors.source import IndexedSource

# It names the folder of a model's vectors. Raise it with any change to what a summary holds.
SUMMARY_VERSION = 1
_MOST_CHARACTERS, _MOST_WORDS, _MOST_DOC_WORDS = 6000, 80, 30
# They are in all code, and would take the place of words that tell it apart.
_EMPTY_WORDS = frozenset(
    """an and const def elif else err false final fn for func if in int is let mut new nil none not
    null of ok or param private pub public return self static str string struct the this to true var
    void""".split()  # noqa: SIM905
)


def summaries_of(source: IndexedSource, rows: NDArray[np.intp]) -> dict[int, str]:
    """For these rows of the catalog, by summary key. A summary holds nothing that its key lacks."""
    catalog, found = source.index.catalog, dict[int, str]()
    for file_row, own in groupby(sorted(rows.tolist()), catalog.file_rows.__getitem__):
        path, first = catalog.files[file_row].path, int(catalog.file_starts[file_row])
        definitions = source.index.definitions_in(path)
        units = cut_into_units(split_lines(source.text(path)), definitions)
        for row in own:
            found[int(catalog.summary_keys[row])] = _summary(path, units[row - first], definitions)
    return found


def as_words(code: str) -> str:
    return " ".join(_distinct_words(code, ()))


def _summary(path: str, unit: Unit, definitions: Sequence[Definition]) -> str:
    """What it is and where, what its doc says, and then each other word of its text once."""
    place = " ".join(_words("/".join(posixpath.splitext(path)[0].split("/")[-2:])))
    heading = f"in {place}."
    if unit.owner is not None:
        owner = definitions[unit.owner]
        doc = owner.doc.partition("\n\n")[0].split()[:_MOST_DOC_WORDS] if unit.is_head else []
        heading = " ".join([owner.kind, *_words(owner.qualified_name), heading, *doc])
    return " ".join([heading, *_distinct_words(unit.text, _words(heading))])


def _distinct_words(code: str, said: Iterable[str]) -> list[str]:
    known = _EMPTY_WORDS.union(said)
    words = dict.fromkeys(_words(code[:_MOST_CHARACTERS]))
    return [word for word in words if len(word) > 1 and word not in known][:_MOST_WORDS]


def _words(code: str) -> Iterator[str]:
    """Names are split and punctuation is dropped, for these models know English and not code."""
    for name in identifiers(code):
        # Splitting would cut Chinese or Japanese text into overlapping pairs.
        words = split_identifier(name) if name.isascii() else name.split("_")
        yield from (word for word in words if not word.isdecimal())
