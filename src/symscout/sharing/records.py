"""A file's facts, edges and source as published records. What is read back is checked first."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter

from symscout.core.documents import CONTAINER_WORDS, NAME_WORDS
from symscout.core.errors import DamagedIndexError
from symscout.core.facts import PackedLinks
from symscout.core.files import FileRecord, Role
from symscout.core.findings import Findings
from symscout.core.packing import join_sections, split_sections
from symscout.core.symbols import POSITION_BITS, Kind
from symscout.languages.registry import LANGUAGE_NAMES, SEMANTICS
from symscout.sharing.errors import UnreadableIndexError, damaged
from symscout.sharing.exported import is_inner_path
from symscout.storage.file_rows import FileRows, FileTerms, Row

_WORDS_BYTES = 4 * (2 + NAME_WORDS + CONTAINER_WORDS)
_KINDS = frozenset(map(str, Kind))
_STRICT = ConfigDict(strict=True)

_Slot = Annotated[int, Field(ge=0, lt=1 << POSITION_BITS)]
_Count = Annotated[int, Field(ge=0, lt=1 << 31)]
_Flag = Annotated[int, Field(ge=0, le=1)]
_Key = Annotated[int, Field(ge=-(1 << 63), lt=1 << 63)]
_Role = Annotated[int, Field(ge=0, le=sum(Role))]
# The columns of `FileRows`, but for a unit's position and its word hashes.
_Symbol = tuple[
    _Slot, str, str, str, _Count, _Count, _Count, _Count, str, str,
    _Flag, _Flag, _Flag, _Slot, str, _Flag, _Slot,
]  # fmt: skip
_Unit = tuple[_Slot, _Count, _Count, _Count, _Flag, _Key]
_Terms = tuple[str, str, str, str, str]
# Path, digest, language, role, lines, parse problem, omission and mentions.
_HEADING = TypeAdapter(tuple[str, str, str, _Role, _Count, str, str, str], config=_STRICT)
_ROWS = TypeAdapter(tuple[list[_Symbol], list[_Unit], list[_Terms], str], config=_STRICT)
_PATHS = TypeAdapter(list[str], config=_STRICT)


@contextmanager
def _checked(what: str) -> Iterator[None]:
    try:
        yield
    except (DamagedIndexError, ValueError):
        raise damaged(f"it holds {what} that cannot be read") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _inner(path: str) -> str:
    if not is_inner_path(path):
        raise damaged("it names a path outside the repository")
    return path


def encode_facts(file: FileRecord, rows: FileRows) -> bytes:
    """Rows that a reader would refuse are left out, so that only this file is parsed again."""
    try:
        PublishedFile(record := _encoded(file, rows)).rows()
    except UnreadableIndexError:
        no_rows = FileRows([], [], FileTerms("", []), rows.links, None)
        return _encoded(replace(file, digest=""), no_rows)
    return record


def _encoded(file: FileRecord, rows: FileRows) -> bytes:
    interface, uses, mentions = rows.links or (b"", b"", "")
    heading = file.path, file.digest, file.language, int(file.role), file.lines
    units: list[Any] = [unit[1:-1] for unit in rows.units]
    words: list[Any] = [unit[-1] for unit in rows.units]
    others: Any = rows.symbols, units, rows.terms.units, rows.terms.path
    return join_sections(
        _HEADING.dump_json((*heading, file.parse_problem, file.omission, mentions)),
        _ROWS.dump_json(others),
        b"".join(words),
        interface,
        uses,
        *(part or b"" for part in rows.findings or Findings()),
    )


class PublishedFile:
    def __init__(self, record: bytes) -> None:
        with _checked("facts"):
            heading, self._rows, self._words, interface, uses, *self._findings = split_sections(
                record, 5 + len(Findings._fields)
            )
            fields = _HEADING.validate_json(heading)
            path, digest, language, role, lines, problem, omission, mentions = fields
            _require(language in (SEMANTICS if interface else LANGUAGE_NAMES))
        self.file = FileRecord(_inner(path), "", digest, language, Role(role), lines)
        self.file.parse_problem, self.file.omission = problem, omission
        self.links = PackedLinks(interface, uses, mentions) if interface else None

    def rows(self) -> FileRows:
        with _checked("symbols"):
            symbols, units, terms, path_terms = _ROWS.validate_json(self._rows)
            _require(len(units) == len(terms) == len(self._words) / _WORDS_BYTES)
            _require(len(units) <= 1 << POSITION_BITS)
            _check_rows(symbols, units, self.file.lines)
        words = bytearray(self._words)
        unit_rows: list[Row] = [
            (position, *unit, words[position * _WORDS_BYTES : (position + 1) * _WORDS_BYTES])
            for position, unit in enumerate(units)
        ]
        findings = Findings(*(part or None for part in self._findings))
        keywords = FileTerms(path_terms, list(terms))
        return FileRows(
            list(symbols), unit_rows, keywords, self.links, findings if any(findings) else None
        )


def _check_rows(symbols: list[_Symbol], units: list[_Unit], lines: int) -> None:
    """Lines lie within the file, and every slot that is named has a symbol."""
    parents = {symbol[0]: symbol[13] for symbol in symbols}
    _require(0 not in parents)
    _require(sorted(symbol[-1] for symbol in symbols) == list(range(len(parents))))
    for symbol in symbols:
        _require(symbol[3] in _KINDS and min(symbol[4:8]) > 0 and max(symbol[4:8]) <= lines + 1)
    slots = _without_cycles(parents)
    _require(all(unit[0] in slots and 0 < unit[1] <= unit[2] <= lines + 1 for unit in units))


def _without_cycles(parents: dict[int, int]) -> set[int]:
    """Every slot, and 0 for the file, if each one's parents lead there."""
    rooted = {0}
    for slot in parents:
        chain = set[int]()
        while slot not in rooted:
            _require(slot in parents and slot not in chain)
            chain.add(slot)
            slot = parents[slot]
        rooted |= chain
    return rooted


class PublishedEdges(NamedTuple):
    # The file's own, and then those that its edges lead to. The first has the id 1.
    paths: list[str]
    edges: bytes
    # Where its imports lead, as JSON.
    located: str

    def encode(self) -> bytes:
        return join_sections(_PATHS.dump_json(self.paths), self.edges, self.located.encode())

    @classmethod
    def decode(cls, record: bytes) -> "PublishedEdges":
        with _checked("edges"):
            paths, edges, located = split_sections(record, 3)
            _require(names := _PATHS.validate_json(paths))
            return cls(names, edges, located.decode())


def encode_source(path: str, data: bytes) -> bytes:
    return join_sections(path.encode(), data)


def decode_source(record: bytes) -> tuple[str, bytes]:
    with _checked("source"):
        path, data = split_sections(record, 2)
        return _inner(path.decode()), data
