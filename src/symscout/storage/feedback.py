"""What the user found useful in one repository. It is limited in size, and decays with time."""

import time
from typing import NamedTuple

from symscout.storage.user_database import UserDatabase

# A limit for each repository, on picks and on files. The least recently reported go first.
MOST_KEPT = 1000
_DAY = 86_400
# By then less than 2% of a report is left.
_HALF_LIVES_KEPT = 6
_MOST_WORDS = 32
_LONGEST_WORD = 100


class _Kind(NamedTuple):
    name: str
    half_life: float

    def faded(self, strength: float, age: float) -> float:
        # The age is negative after the clock has been set back.
        return float(strength * 0.5 ** (max(age, 0) / self.half_life))


# The answer to a question holds for longer than the interest in a file.
_PICK, _FILE = _Kind("pick", 30 * _DAY), _Kind("file", 7 * _DAY)
# A report closes this share of the gap between the strength so far and 1.
_PICK_GAIN, _EDIT_GAIN, _VIEW_GAIN = 0.5, 0.4, 0.2


class Pick(NamedTuple):
    path: str
    # Its id, which unlike its key outlasts the index.
    symbol: str
    # From 0 to 1: the pick's strength, times the share of words that its query has in common.
    relevance: float


class Forgotten(NamedTuple):
    picks: int
    files: int


class Feedback:
    def __init__(self, database: UserDatabase, repository: str) -> None:
        self._database = database
        self._repository = repository

    def add_pick(self, words: frozenset[str], path: str, symbol: str) -> None:
        self._reinforce(_PICK, _PICK_GAIN, path, symbol, " ".join(sorted(_kept(words))))

    def add_access(self, path: str, *, edited: bool) -> None:
        self._reinforce(_FILE, _EDIT_GAIN if edited else _VIEW_GAIN, path)

    def lookup(self, words: frozenset[str]) -> tuple[list[Pick], dict[str, float]]:
        """The picks made for queries with any of these words, and each file's familiarity."""
        query = (
            "SELECT path, symbol, words, strength, :now - reported_at FROM feedback "
            "WHERE repository = :repository AND kind = :kind AND reported_at > :oldest"
        )
        with self._database.existing() as connection:
            if connection is None:
                return [], {}
            picked, accessed = (
                connection.execute(query, self._scope(kind)).fetchall() for kind in (_PICK, _FILE)
            )
        asked, picks = _kept(words), []
        for path, symbol, text, strength, age in picked:
            if not asked.isdisjoint(theirs := text.split()):
                overlap = len(asked.intersection(theirs)) / len(asked.union(theirs))
                picks.append(Pick(path, symbol, overlap * _PICK.faded(strength, age)))
        return picks, {path: _FILE.faded(strength, age) for path, _, _, strength, age in accessed}

    def forget(self, path: str = "", *, everywhere: bool = False) -> Forgotten:
        """Delete what is known of a file or folder; by default, of the whole repository."""
        statement = (
            "DELETE FROM feedback WHERE (:everywhere OR repository = :repository) "
            "AND (:path = '' OR instr(path || '/', :path || '/') = 1) AND kind = :kind"
        )
        chosen = {"path": path, "everywhere": everywhere}
        with self._database.existing() as connection:
            if connection is None:
                return Forgotten(0, 0)
            scopes = (self._scope(kind) | chosen for kind in (_PICK, _FILE))
            return Forgotten(*(connection.execute(statement, scope).rowcount for scope in scopes))

    def _reinforce(
        self, kind: _Kind, gain: float, path: str, symbol: str = "", words: str = ""
    ) -> None:
        with self._database.writing() as connection:
            values = self._scope(kind) | {"path": path, "symbol": symbol, "words": words}
            # In every repository, so that one that is no longer used leaves nothing behind.
            connection.execute(
                "DELETE FROM feedback WHERE kind = :kind AND reported_at <= :oldest", values
            )
            earlier = connection.execute(
                "SELECT strength, :now - reported_at FROM feedback WHERE repository = :repository "
                "AND kind = :kind AND path = :path AND symbol = :symbol AND words = :words",
                values,
            ).fetchone()
            strength = kind.faded(*earlier) if earlier else 0
            connection.execute(
                "REPLACE INTO feedback (repository, kind, path, symbol, words, strength, "
                "reported_at) VALUES (:repository, :kind, :path, :symbol, :words, :strength, :now)",
                values | {"strength": strength + gain * (1 - strength)},
            )
            connection.execute(
                "DELETE FROM feedback WHERE repository = :repository AND kind = :kind "
                "AND (path, symbol, words) IN (SELECT path, symbol, words FROM feedback "
                "WHERE repository = :repository AND kind = :kind "
                f"ORDER BY reported_at DESC LIMIT -1 OFFSET {MOST_KEPT})",
                values,
            )

    def _scope(self, kind: _Kind) -> dict[str, object]:
        now = time.time()
        oldest = now - _HALF_LIVES_KEPT * kind.half_life
        return {"repository": self._repository, "kind": kind.name, "now": now, "oldest": oldest}


def _kept(words: frozenset[str]) -> frozenset[str]:
    """A pasted page must not make a large row."""
    return frozenset(sorted(word[:_LONGEST_WORD] for word in words)[:_MOST_WORDS])
