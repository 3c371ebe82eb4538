"""Rank the candidates of several repositories as if one index had given them all."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from symscout.core.symbols import POSITION_BITS
from symscout.search.candidates import Candidates, PoolScores, Rows, Scores
from symscout.search.query import Query
from symscout.search.ranking import Measurements, measure, order, terms_of
from symscout.storage.snapshot import Snapshot


@dataclass(frozen=True)
class MergedRanking:
    """For each hit, best first: the group that it came from, its catalog row there, its score."""

    groups: Rows
    rows: Rows
    scores: Scores
    # From a hit's place, the terms that add up to its score.
    terms_at: Callable[[int], dict[str, float]]
    # For each group.
    candidates: Sequence[Candidates]

    @property
    def keys(self) -> list[Hashable]:
        heads = [each.features.heads for each in self.candidates]
        hits = zip(self.groups.tolist(), self.rows.tolist(), strict=True)
        return [(group, int(heads[group][row])) for group, row in hits]

    @property
    def candidate_count(self) -> int:
        return sum(len(each.rows) for each in self.candidates)


def rank_together(
    query: Query,
    groups: Sequence[Candidates],
    weights: Mapping[str, float],
    learned: Mapping[str, Scores],
) -> MergedRanking:
    """Rank groups that were gathered with the same term statistics.

    No store is read, so no lock is held.
    """
    pool = PoolScores(
        keyword=np.concatenate([group.keyword for group in groups]),
        file_keyword=np.concatenate([group.file_keyword for group in groups]),
        similarity=np.concatenate([group.similarity for group in groups]),
        part_keywords=_joined([group.part_keywords for group in groups]),
        model_cosines=np.concatenate([group.known_cosines for group in groups]),
    )
    parts = [measure(query, replace(group, pool=pool)) for group in groups]
    origins = np.arange(len(groups)).repeat([len(group.rows) for group in groups])
    # Every repository numbers its symbols and files from zero.
    offsets = origins * max(len(g.catalog.keys) + len(g.catalog.files) for g in groups)
    measured = Measurements(
        signals=np.concatenate([part.signals for part in parts]),
        owners=np.concatenate([part.owners for part in parts]) + offsets,
        files=np.concatenate([part.files for part in parts]) + offsets,
        start_lines=np.concatenate([part.start_lines for part in parts]),
        parts=_joined([part.parts for part in parts]),
    )
    positions, scores, added = order(measured, weights, sum(learned.values()))
    rows = np.concatenate([group.rows for group in groups])

    def terms(place: int) -> dict[str, float]:
        return terms_of(int(positions[place]), measured.signals, weights, {**learned, **added})

    return MergedRanking(origins[positions], rows[positions], scores, terms, groups)


def _joined(by_group: Sequence[Sequence[Scores]]) -> list[Scores]:
    return [np.concatenate(side) for side in zip(*by_group, strict=True)]


def row_in(later: Snapshot, earlier: Snapshot, row: int) -> int | None:
    """Where a unit of an earlier generation is now, unless its file has changed."""
    if later is earlier:
        return row
    before, after = earlier.catalog, later.catalog
    was = before.files[before.file_rows[row]]
    now = later.files.get(was.path)
    if now is None or now.skipped or (now.digest, now.language) != (was.digest, was.language):
        return None
    position = int(before.keys[row]) % (1 << POSITION_BITS)
    return int(after.keys.searchsorted((later.file_ids[now.path] << POSITION_BITS) + position))
