"""Have a language model describe the symbols that have no doc, and match queries with those."""

import re
import textwrap
import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from symscout.core.deadline import Deadline
from symscout.core.settings import Settings
from symscout.core.symbols import CALLABLES, TYPES, Kind, Symbol
from symscout.core.words import terms
from symscout.models.choices import generator_choice
from symscout.models.interface import Generator, Vectors
from symscout.models.loading import load_generator
from symscout.models.model_cache import ModelLease, lease_model
from symscout.models.static import bundled_embedder
from symscout.storage.catalog import Catalog
from symscout.storage.descriptions import Description, Descriptions
from symscout.storage.snapshot import Snapshot
from symscout.vectors.source import IndexedSource, Step

Rows = NDArray[np.intp]

_INSTRUCTION = "In one short sentence, say what this {language} {kind} does.\n\n{source}"
_MOST_SOURCE_CHARS, _MOST_TOKENS, _MOST_CHARS = 1500, 48, 200
_SENTENCE_END = re.compile(r"(?<=[.!?])\s|```")
# Small models open every reply alike, with words that would match any query about a function.
_PREAMBLE = re.compile(r"^This (?:[\w+#]+ )?(?:function|method|constructor|class|code) (?=\w+s )")


def generator_lease(settings: Settings) -> ModelLease[Generator]:
    return lease_model(load_generator, generator_choice(settings))


def undocumented_rows(index: Snapshot) -> Rows:
    """The first units of the project's own functions and types that have no doc, by importance."""
    catalog = index.catalog
    wanted = catalog.is_head & (catalog.roles == 0) & ~catalog.is_stub
    wanted &= catalog.is_of((CALLABLES | TYPES) - {Kind.TEST})
    wanted &= ~np.isin(catalog.symbols, index.documented_keys)
    rows = np.flatnonzero(wanted)
    return np.asarray(rows[np.argsort(-catalog.centrality[rows], kind="stable")])


class _Aligned(NamedTuple):
    catalog: Catalog
    # For each unit, the hash of its whole symbol.
    contents: NDArray[np.int64]
    # The rows that should have a description.
    wanted: Rows


class _Entry(NamedTuple):
    description: Description
    words: frozenset[str]
    vector: Vectors


class Describer:
    label = "Describing"

    def __init__(self, stored: Descriptions) -> None:
        self._stored = stored
        self._lock = threading.Lock()
        self._aligned: _Aligned | None = None
        self._by_content: dict[int, _Entry] = {}

    def of(self, index: Snapshot, symbol: Symbol) -> str:
        """Empty if it has none, or if the code has changed since."""
        contents = self._align(index).contents[index.catalog.symbols == symbol.key]
        entry = self._by_content.get(int(contents[0])) if symbol.key and len(contents) else None
        return entry.description.text if entry else ""

    def undescribed(self, index: Snapshot) -> Rows:
        _, contents, wanted = self._align(index)
        return np.asarray(wanted[~np.isin(contents[wanted], list(self._by_content))])

    def stale(self, index: Snapshot) -> list[tuple[Symbol, Description]]:
        """Symbols that still need a description, and have only one of their earlier code."""
        earlier = {each.symbol: each for each in self._stored.all()}
        symbols = index.symbols_of_units(self.undescribed(index).tolist()) if earlier else []
        return [(symbol, earlier[symbol.id]) for symbol in symbols if symbol.id in earlier]

    def matches(
        self, index: Snapshot, words: frozenset[str], text: str, alpha: float
    ) -> NDArray[np.float64]:
        """For each unit, how well its description matches by words or by meaning, from 0 to 1."""
        _, contents, wanted = self._align(index)
        rows = wanted[np.isin(contents[wanted], list(self._by_content))]
        found = np.zeros(len(contents))
        if entries := [self._by_content[content] for content in contents[rows].tolist()]:
            shares = np.array([len(words & entry.words) for entry in entries])
            asked = bundled_embedder().embed([text])[0]
            cosines = np.array([entry.vector for entry in entries]) @ asked
            found[rows] = (1 - alpha) * shares / max(len(words), 1) + alpha * cosines
        return found

    def _align(self, index: Snapshot) -> _Aligned:
        catalog = index.catalog
        with self._lock:
            if self._aligned is None or self._aligned.catalog is not catalog:
                _, owners = np.unique(catalog.symbols, return_inverse=True)
                sums = np.zeros(len(owners), np.int64)
                np.add.at(sums, owners, catalog.vector_keys)
                self._learn([d for d in self._stored.all() if d.content not in self._by_content])
                self._aligned = _Aligned(catalog, sums[owners], undocumented_rows(index))
            return self._aligned

    def _learn(self, descriptions: list[Description]) -> None:
        vectors = bundled_embedder().embed([each.text for each in descriptions])
        entries = map(_Entry, descriptions, map(_words, descriptions), vectors)
        # Replaced whole, for searches read it without the lock.
        self._by_content = self._by_content | {each.description.content: each for each in entries}

    def prepare(self, settings: Settings, deadline: Deadline) -> bool:
        return (
            settings.descriptions_enabled and generator_lease(settings).wait(deadline) is not None
        )

    def next_step(self, source: IndexedSource) -> Step | None:
        index, lease = source.index, generator_lease(source.settings)
        if not len(rows := self.undescribed(index)):
            return None
        (symbol,), aligned = index.symbols_of_units([int(rows[0])]), self._align(index)
        code = textwrap.dedent(source.source(symbol.path, symbol.start_line, symbol.end_line))
        facts = {"language": symbol.language, "kind": symbol.kind}
        instruction = _INSTRUCTION.format(source=code[:_MOST_SOURCE_CHARS], **facts)
        content = int(aligned.contents[rows[0]])

        def work(deadline: Deadline, is_awaited: bool) -> None:
            if (written := self._stored.of_content(content)) is None:
                with lease.use(deadline) as generator:
                    text = _first_sentence(generator.reply(instruction, _MOST_TOKENS))
                written = Description(symbol.id, content, text, generator.name)
            self._stored.put(written := written._replace(symbol=symbol.id))
            with self._lock:
                self._learn([written])

        return Step(work, len(aligned.wanted) - len(rows), len(aligned.wanted))

    def save(self) -> None:
        """Each was stored as it was written."""


def _words(description: Description) -> frozenset[str]:
    return frozenset(terms(description.text).split())


def _first_sentence(reply: str) -> str:
    sentence = _SENTENCE_END.split(_PREAMBLE.sub("", reply.strip()), maxsplit=1)[0]
    return textwrap.shorten(sentence[:1].upper() + sentence[1:], _MOST_CHARS, placeholder="…")
