"""A file of settings as text, in which values are put and removed by their keys."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from symscout.agents.formats.text import FormatError
from symscout.languages.inspection.data_syntax import Problem

# A number is a place in a list.
Keys = tuple[str | int, ...]


class Config(ABC):
    """A settings file. Each change is parsed again, and refused if it did more than was meant."""

    FORMAT: ClassVar[str]

    def __init__(self, text: str) -> None:
        self.text = text
        self._data = self._read()

    def get(self, keys: Keys) -> Any:
        value: Any = self._data
        for key in keys:
            if isinstance(key, str):
                value = value.get(key) if isinstance(value, dict) else None
            else:
                value = value[key] if isinstance(value, list) and key < len(value) else None
        return value

    def items(self, keys: Keys) -> list[Any]:
        """The items of the list at these keys. Any other value has none."""
        return value if isinstance(value := self.get(keys), list) else []

    def put(self, keys: Keys, value: object) -> None:
        """Set a value, creating any missing parents. The index just past a list's end appends."""
        if self.get(keys) != value:
            expected = _with(self._data, keys, value)
            self._put(keys, value)
            self._verify(keys, expected)

    def remove(self, keys: Keys, *, prune: bool = False) -> None:
        """Remove a value. With `prune`, also remove the parents that this leaves empty."""
        expected = _without(self._data, keys)
        self._remove(keys)
        self._verify(keys, expected)
        if prune and not self.get(keys[:-1]):
            self._prune(keys[:-1])

    def _verify(self, keys: Keys, expected: object) -> None:
        try:
            self._data = self._read()
            # TOML has no trace of a table that only held others.
            if _filled(self._data) == _filled(expected):
                return
        except FormatError:
            pass
        raise FormatError(f"{dotted(keys)} cannot be changed in the way that it is written")

    def _invalid(self, problem: Problem) -> FormatError:
        place = f"line {problem.line}, column {problem.column}"
        return FormatError(f"it is not valid {self.FORMAT} ({place}: {problem.message})")

    @abstractmethod
    def _read(self) -> dict[str, Any]: ...

    @abstractmethod
    def _put(self, keys: Keys, value: object) -> None: ...

    @abstractmethod
    def _remove(self, keys: Keys) -> None: ...

    @abstractmethod
    def _prune(self, keys: Keys) -> None: ...


def dotted(keys: Keys) -> str:
    return f"`{'.'.join(map(str, keys))}`"


def nested(keys: Keys, value: object) -> object:
    for key in reversed(keys):
        value = {key: value} if isinstance(key, str) else [value]
    return value


def _with(outer: Any, keys: Keys, value: object, depth: int = 0) -> object:
    if depth == len(keys):
        return value
    key = keys[depth]
    kind, name = (dict, "a table of keys") if isinstance(key, str) else (list, "a list")
    if not isinstance(outer, kind):
        raise FormatError(f"{dotted(keys[:depth])} is not {name}")
    copy: Any = outer.copy()
    if key in (range(len(copy)) if kind is list else copy):
        copy[key] = _with(copy[key], keys, value, depth + 1)
    elif kind is list:
        copy.append(nested(keys[depth + 1 :], value))
    else:
        copy[key] = nested(keys[depth + 1 :], value)
    return copy


def _without(outer: Any, keys: Keys) -> object:
    copy = outer.copy()
    if keys[1:]:
        copy[keys[0]] = _without(copy[keys[0]], keys[1:])
    else:
        del copy[keys[0]]
    return copy


def _filled(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: inner for key, each in value.items() if (inner := _filled(each)) != {}}
