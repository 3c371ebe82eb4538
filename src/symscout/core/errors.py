"""The exception that front ends turn into an error envelope, and the one for a damaged index."""

import difflib
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

_MOST_NEAR = 3
_NEARLY_AS_CLOSE = 0.1


class ErrorCode(StrEnum):
    INTERNAL = "internal"
    UNSAFE_EDIT = "unsafe_edit"
    MODEL_UNAVAILABLE = "model_unavailable"
    INVALID_ARGUMENT = "invalid_argument"
    AMBIGUOUS = "ambiguous"
    DAEMON_UNAVAILABLE = "daemon_unavailable"
    WORKSPACE_UNAVAILABLE = "workspace_unavailable"
    NOT_FOUND = "not_found"
    TIMEOUT = "timeout"

    @property
    def exit_status(self) -> int:
        return _EXIT_STATUS.get(self, 1)


_EXIT_STATUS = {
    ErrorCode.INVALID_ARGUMENT: 2,
    ErrorCode.AMBIGUOUS: 2,
    ErrorCode.DAEMON_UNAVAILABLE: 3,
    ErrorCode.WORKSPACE_UNAVAILABLE: 4,
    ErrorCode.NOT_FOUND: 5,
    ErrorCode.TIMEOUT: 124,
}


class Candidate(NamedTuple):
    """A symbol that an argument may have meant."""

    id: str
    kind: str
    start_line: int
    end_line: int
    signature: str

    def __str__(self) -> str:
        return f"{self.id}  line {self.start_line}: {self.signature or self.kind}"


class SymscoutError(Exception):
    """A failure with a known cause: `message` names it and `hint` says what to do."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        hint: str = "",
        candidates: Sequence[str] = (),
        matches: Sequence[Candidate] = (),
    ) -> None:
        super().__init__(code, message, hint, candidates, matches)
        self.code = code
        self.message = message
        self.hint = hint
        self.candidates = list(candidates)
        # Where the candidates are symbols: the same ones, with what tells them apart.
        self.matches = list(matches)

    def reworded(self, message: str, hint: str) -> "SymscoutError":
        return SymscoutError(self.code, message, hint, self.candidates, self.matches)

    def with_hint(self, more: str) -> "SymscoutError":
        return self.reworded(self.message, f"{self.hint} {more}".strip())

    @property
    def choices(self) -> list[str]:
        """The candidates to list under the message. Near names are in the hint already."""
        if self.matches:
            return list(map(str, self.matches))
        return [] if self.code is ErrorCode.NOT_FOUND else self.candidates

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".rstrip()


class DamagedIndexError(Exception):
    """A store cannot be read, or has an older format. Rebuilding cures it."""


def invalid_argument(message: str, hint: str = "") -> SymscoutError:
    return SymscoutError(ErrorCode.INVALID_ARGUMENT, message, hint)


def unusable_folder(message: str) -> SymscoutError:
    """For a failure to write in the data folder."""
    hint = "Check the free space and permissions there, or set SYMSCOUT_HOME to another folder."
    return unavailable(message, hint)


def unavailable(message: str, hint: str = "") -> SymscoutError:
    return SymscoutError(ErrorCode.WORKSPACE_UNAVAILABLE, message, hint)


def unsafe_edit(message: str, hint: str = "", candidates: Sequence[str] = ()) -> SymscoutError:
    return SymscoutError(ErrorCode.UNSAFE_EDIT, message, hint, candidates)


def first_few(names: Sequence[str], most: int = 3) -> str:
    """For a sentence that names some things, and counts the rest."""
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def nearest_few(name: str, known: Iterable[str]) -> list[str]:
    """The known names that `name` is most likely a misspelling or an abbreviation of."""
    name, choices = name[:100].lower(), sorted(known)
    longer = [choice for choice in choices if name and choice.startswith(name)]
    close = difflib.get_close_matches(name, longer or choices, _MOST_NEAR, 0 if longer else 0.6)
    ratios = {each: difflib.SequenceMatcher(None, each, name).ratio() for each in close}
    return [each for each in close if ratios[each] > ratios[close[0]] - _NEARLY_AS_CLOSE]


def nearest(name: str, known: Iterable[str]) -> str | None:
    return next(iter(nearest_few(name, known)), None)


def suggestion(names: Iterable[str]) -> str:
    """The question that offers some names; empty if there are none."""
    *others, last = list(map(repr, names)) or [""]
    return last and f"Did you mean {', '.join(others) + ' or ' if others else ''}{last}?"


def unknown_name(what: str, name: str, known: Iterable[str], where: str = "") -> SymscoutError:
    """The error for a misspelt argument, setting or choice, which names the nearest ones."""
    choices = sorted(known)
    hint = suggestion(nearest_few(name, choices)) or f"Known: {', '.join(choices) or 'none'}."
    return invalid_argument(f"Unknown {what} {name[:100]!r}{where}.", hint)
