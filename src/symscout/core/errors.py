"""The one exception that front ends turn into an error envelope and an exit code."""

import difflib
from collections.abc import Iterable, Sequence
from enum import StrEnum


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


class SymscoutError(Exception):
    """A failure with a known cause: `message` names it and `hint` says what to do."""

    def __init__(
        self, code: ErrorCode, message: str, hint: str = "", candidates: Sequence[str] = ()
    ) -> None:
        super().__init__(code, message, hint, candidates)
        self.code = code
        self.message = message
        self.hint = hint
        self.candidates = list(candidates)

    @property
    def choices(self) -> list[str]:
        """The candidates to list under the message. Near names are in the hint already."""
        return [] if self.code is ErrorCode.NOT_FOUND else self.candidates

    def __str__(self) -> str:
        return f"{self.message} {self.hint}".rstrip()


def invalid_argument(message: str, hint: str = "") -> SymscoutError:
    return SymscoutError(ErrorCode.INVALID_ARGUMENT, message, hint)


def unavailable(message: str, hint: str = "") -> SymscoutError:
    return SymscoutError(ErrorCode.WORKSPACE_UNAVAILABLE, message, hint)


def unsafe_edit(message: str, hint: str = "", candidates: Sequence[str] = ()) -> SymscoutError:
    return SymscoutError(ErrorCode.UNSAFE_EDIT, message, hint, candidates)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a misspelling or an abbreviation of."""
    name, choices = name[:100].lower(), sorted(known)
    longer = [choice for choice in choices if name and choice.startswith(name)]
    close = difflib.get_close_matches(name, longer or choices, n=1, cutoff=0 if longer else 0.6)
    return close[0] if close else None


def unknown_name(what: str, name: str, known: Iterable[str], where: str = "") -> SymscoutError:
    """The error for a misspelt argument, setting or command, which names the nearest one."""
    choices = sorted(known)
    near = nearest(name, choices)
    hint = f"Did you mean {near!r}?" if near else f"Known: {', '.join(choices) or 'none'}."
    return invalid_argument(f"Unknown {what} {name[:100]!r}{where}.", hint)
