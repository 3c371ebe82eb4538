"""The terms and texts of a file, as they are given to the keyword and vector stores."""

import hashlib
import posixpath
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final, NamedTuple

from symscout.core.symbols import Definition
from symscout.core.units import Unit, cut_into_units, split_lines
from symscout.core.words import fold, name_hashes, terms, word_hash

NAME_WORDS: Final = 7
CONTAINER_WORDS: Final = 4
# Base64 and the like: split at its capitals and digits, it would give thousands of false words.
_ENCODED: Final = re.compile(r"[A-Za-z0-9+/=]{200,}")
_LONG_LINE: Final = 200
_VECTOR_KEY: Final = struct.Struct(">q")
_TWO_HASHES: Final = struct.Struct("II")


class UnitTerms(NamedTuple):
    name: str
    container: str
    doc: str
    body: str
    path: str


class UnitRecord(NamedTuple):
    # The slot of its definition.
    owner: int | None
    start_line: int
    end_line: int
    size: int
    is_head: bool
    # A hash of the text to embed: equal texts share one vector.
    vector_key: int
    # Word hashes: its name folded and as written, the stems of its name, and those of its
    # container.
    words: bytes


@dataclass(slots=True)
class Documents:
    """Parallel lists, with one item for each unit."""

    units: list[UnitRecord]
    terms: list[UnitTerms]
    texts_to_embed: list[str]
    path_terms: str

    def texts_by_key(self) -> Iterator[tuple[int, str]]:
        return zip([unit.vector_key for unit in self.units], self.texts_to_embed, strict=True)


def file_title(path: str) -> str:
    """The word for what a file is about: its stem, or its folder's name if the stem is generic."""
    folder, name = posixpath.split(path)
    stem = posixpath.splitext(name)[0]
    return (
        posixpath.basename(folder)
        if folder and stem in ("__init__", "index", "mod", "init")
        else stem
    )


def documents_of(path: str, text: str, definitions: Sequence[Definition]) -> Documents:
    documents = Documents([], [], [], terms(posixpath.splitext(path)[0]))
    title = file_title(path)
    title_terms = terms(title)
    # The members of a type share their container, so its terms and hashes are made once.
    containers: dict[str, tuple[str, bytes]] = {}
    for unit in cut_into_units(_searchable_lines(text), definitions):
        name, container, doc = _headings(unit, definitions)
        # Repeating the name gives it the weight that it has for a reader.
        to_embed = f"{title} {container} {name} {name}\n{unit.text}"
        key = _VECTOR_KEY.unpack_from(hashlib.sha256(to_embed.encode()).digest())[0]
        if container not in containers:
            containers[container] = terms(container), name_hashes(container, CONTAINER_WORDS)
        container_terms, container_hashes = containers[container]
        whole: bytes = _TWO_HASHES.pack(word_hash(fold(name)), word_hash(name))
        words = whole + name_hashes(name, NAME_WORDS) + container_hashes
        slot = None if unit.owner is None else definitions[unit.owner].slot
        documents.units.append(
            UnitRecord(
                slot, unit.start_line, unit.end_line, len(unit.text), unit.is_head, key, words
            )
        )
        documents.terms.append(
            UnitTerms(terms(name), container_terms, terms(doc), terms(unit.text), title_terms)
        )
        documents.texts_to_embed.append(to_embed)
    return documents


def _searchable_lines(text: str) -> list[str]:
    return [
        _ENCODED.sub("…", line) if len(line) > _LONG_LINE else line for line in split_lines(text)
    ]


def _headings(unit: Unit, definitions: Sequence[Definition]) -> tuple[str, str, str]:
    if unit.owner is None:
        return "", "", ""
    owner = definitions[unit.owner]
    # The first paragraph says what it does; the rest, still in the body, is examples and detail.
    summary = owner.doc.partition("\n\n")[0] if unit.is_head else ""
    return owner.name, owner.qualified_name.removesuffix(owner.name), summary
