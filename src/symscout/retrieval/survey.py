"""What ranking works out once for a generation: who uses whom, and what files are called."""

from functools import cached_property
from weakref import WeakKeyDictionary, proxy

import numpy as np
from numpy.typing import NDArray

from symscout.core.documents import file_title
from symscout.core.symbols import POSITION_BITS
from symscout.core.words import fold, stem, word_code
from symscout.storage.catalog import Catalog

_Rows = NDArray[np.intp]


class Links:
    """A directed graph over rows, along which support flows."""

    def __init__(self, sources: _Rows, targets: _Rows, size: int) -> None:
        kept = (sources >= 0) & (targets >= 0) & (sources != targets)
        sources, self._targets = np.divmod(np.unique(sources[kept] * size + targets[kept]), size)
        self.out_degrees = np.bincount(sources, minlength=size)
        self._starts = np.cumsum(self.out_degrees) - self.out_degrees
        # A link says less of what uses everything, and of what everything uses.
        in_degrees = np.bincount(self._targets, minlength=size)
        self._weights = ((self.out_degrees[sources] + 1) * (in_degrees[self._targets] + 1)) ** -0.5

    def spread(self, rows: _Rows, strengths: NDArray[np.float64]) -> NDArray[np.float64]:
        """What every row receives from these rows."""
        counts = self.out_degrees[rows]
        offsets = (self._starts[rows] - counts.cumsum() + counts).repeat(counts)
        links = offsets + np.arange(len(offsets))
        sent = strengths.repeat(counts) * self._weights[links]
        return np.asarray(np.bincount(self._targets[links], sent, len(self._starts)), float)


class Survey:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        # A row for each unit and a column for each prior signal, once they have been measured.
        self.priors: NDArray[np.float32] | None = None

    @cached_property
    def heads(self) -> _Rows:
        """For each unit, the row of its symbol's first unit; its own if it has no symbol."""
        found = self._head_rows(self.catalog.symbols)
        return np.where(found < 0, np.arange(len(found)), found)

    @cached_property
    def fan_outs(self) -> _Rows:
        """For each unit, how many other symbols its symbol uses."""
        sources, targets = map(self._head_rows, self.catalog.uses)
        return Links(sources, targets, len(self.catalog.keys)).out_degrees[self.heads]

    @cached_property
    def file_links(self) -> Links:
        ids = self.catalog.file_ids
        sources, targets = (_places(ids, keys >> POSITION_BITS) for keys in self.catalog.uses)
        return Links(sources, targets, len(ids))

    @cached_property
    def titles(self) -> NDArray[np.uint32]:
        """The word code of each file's whole title."""
        titles = (fold(file_title(file.path).replace("-", "")) for file in self.catalog.files)
        return np.array([word_code(stem(title)) for title in titles], np.uint32)

    def _head_rows(self, keys: NDArray[np.int64]) -> _Rows:
        catalog = self.catalog
        heads = np.flatnonzero(catalog.is_head)
        heads = heads[catalog.symbols[heads].argsort()]
        return np.append(heads, -1)[_places(catalog.symbols[heads], keys)]


def _places(ordered: NDArray[np.int64], wanted: NDArray[np.int64]) -> _Rows:
    places = ordered.searchsorted(wanted)
    return np.where(np.append(ordered, -1)[places] == wanted, places, -1)


_surveys: "WeakKeyDictionary[Catalog, Survey]" = WeakKeyDictionary()


def survey_of(catalog: Catalog) -> Survey:
    if catalog not in _surveys:
        _surveys[catalog] = Survey(proxy(catalog))
    return _surveys[catalog]
