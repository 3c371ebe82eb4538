"""Pack a file's distinct names and expressions once each, so that a number can stand for them.

An entry is a tag's code and a number for each field. It refers only to the entries before it.
"""

from typing import Any, Final

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.expressions import Expr
from symscout.core.packing import damaged, pack_names, pack_numbers, unpack_names, unpack_numbers

# What a field holds. `_PARTS` is a tuple of expressions, and `_ARGUMENTS` is that or None.
_TEXT: Final = 0
_NUMBER: Final = 1
_PART: Final = 2
_PARTS: Final = 3
_ARGUMENTS: Final = 4
_REASON: Final = 5
_REASON_COUNT: Final = len(Reason)
_FIELDS_OF: Final[dict[str, list[int]]] = {
    x.NAME: [_TEXT, _NUMBER, _PARTS],
    x.MEMBER: [_PART, _TEXT, _NUMBER],
    x.CALL: [_PART, _ARGUMENTS],
    x.APPLIED: [_PART, _PARTS],
    x.SYMBOL: [_NUMBER],
    x.MODULE: [_TEXT],
    x.INSTANCE: [_PART, _PARTS],
    x.OUTSIDE: [_TEXT, _PARTS],
    x.GENERIC: [_TEXT, _PART],
    x.SELF: [_PART],
    x.SUPER: [_PART],
    x.CLASS_OF: [_PART],
    x.RESULT: [_PART, _TEXT],
    x.ELEMENT: [_PART],
    x.HOLDER: [_PART],
    x.CONTENT: [_PART],
    x.ITEM: [_PART, _NUMBER],
    x.EITHER: [_PARTS],
    x.EXPECTED: [_PART, _NUMBER],
    x.PARAMETER: [_PART, _NUMBER, _PART],
    x.LAMBDA: [_PART],
    x.VARIABLE: [_PART, _TEXT],
    x.LABELLED: [_TEXT, _PART],
    x.FRAMEWORK: [_REASON, _PART],
    x.UNKNOWN: [_TEXT],
    x.INHERITS: [_PART, _PART],
    x.OVERRIDES: [_NUMBER],
    x.IMPLIED: [_PART, _TEXT, _ARGUMENTS],
    x.ONLY: [_PART, _TEXT, _TEXT],
}
_TAGS: Final = list(_FIELDS_OF)
_FIELDS: Final = list(_FIELDS_OF.values())
_CODES: Final = {tag: code for code, tag in enumerate(_TAGS)}
# From this code on, an expression is a question, which is never a part of another.
_FIRST_QUESTION: Final = _CODES[x.INHERITS]
# The code of an entry that is a tuple of expressions. Their count follows it.
_TUPLE: Final = len(_TAGS)

# Shared parts let a short table describe a vast tree, which hashing or comparing would walk.
_MOST_PARTS: Final = 10_000
_MOST_HEIGHT: Final = 200


class _TooLargeError(Exception):
    pass


class TableWriter:
    def __init__(self) -> None:
        self._names: dict[str, int] = {}
        self._numbers: list[int] = []
        # Entry 0 stands for None.
        self._entries: dict[Expr, int] = {}
        self._sizes = [0]
        self._heights = [0]

    def sections(self) -> tuple[bytes, bytes]:
        return pack_names(self._names), pack_numbers(self._numbers)

    def name(self, text: str) -> int:
        number = self._names.get(text)
        if number is None:
            number = self._names[text] = len(self._names)
        return number

    def expression(self, expr: Expr | None) -> int:
        """One that is too large to be read back is stored as unknown."""
        if expr is None:
            return 0
        try:
            return self._entry(expr, False, 0)
        except _TooLargeError:
            return self._entry(x.NOTHING, False, 0)

    def _entry(self, item: Expr, is_tuple: bool, depth: int) -> int:
        known = self._entries.get(item)
        if known is not None:
            return known
        if depth > _MOST_HEIGHT:
            raise _TooLargeError
        record = [_TUPLE, len(item)] if is_tuple else [_CODES[item[0]]]
        size = height = 0
        at = 0 if is_tuple else 1
        for field in [_PART] * len(item) if is_tuple else _FIELDS[record[0]]:
            value = item[at]
            at += 1
            if field == _TEXT:
                record.append(self.name(value))
            elif field in (_NUMBER, _REASON):
                record.append(value)
            else:
                part = 0 if value is None else self._entry(value, field != _PART, depth + 1)
                record.append(part)
                size += self._sizes[part]
                height = max(height, self._heights[part])
        if size > _MOST_PARTS or height > _MOST_HEIGHT:
            raise _TooLargeError
        self._numbers.extend(record)
        self._sizes.append(size + 1)
        self._heights.append(height + 1)
        number = self._entries[item] = len(self._sizes) - 1
        return number


class TableReader:
    """Every expression that it gives has the fields that its tag calls for."""

    def __init__(self, names: bytes, entries: bytes) -> None:
        self._names = unpack_names(names)
        self._items: list[Any] = [None]
        self._codes = [-1]
        try:
            self._read(unpack_numbers(entries))
        except IndexError:
            raise damaged() from None

    def _read(self, numbers: list[int]) -> None:
        names, items, codes = self._names, self._items, self._codes
        sizes, heights = [0], [0]
        at = 0
        while at < len(numbers):
            code = numbers[at]
            values: list[Any]
            if code == _TUPLE:
                at += 1
                values, fields = [], [_PART] * min(numbers[at], _MOST_PARTS + 1)
            else:
                values, fields = [_TAGS[code]], _FIELDS[code]
            size = height = 0
            for field in fields:
                at += 1
                number = numbers[at]
                if field == _TEXT:
                    values.append(names[number])
                elif field == _NUMBER or (field == _REASON and number < _REASON_COUNT):
                    values.append(number)
                elif _fits(field, codes[number]):
                    values.append(items[number])
                    size += sizes[number]
                    height = max(height, heights[number])
                else:
                    raise damaged()
            if size > _MOST_PARTS or height > _MOST_HEIGHT:
                raise damaged()
            items.append(tuple(values))
            codes.append(code)
            sizes.append(size + 1)
            heights.append(height + 1)
            at += 1

    def name(self, number: int) -> str:
        if number >= len(self._names):
            raise damaged()
        return self._names[number]

    def expression(self, number: int) -> Expr:
        return self._entry(number, _FIRST_QUESTION)

    def optional(self, number: int) -> Expr | None:
        return self.expression(number) if number else None

    def expression_or_question(self, number: int) -> Expr:
        return self._entry(number, _TUPLE)

    def _entry(self, number: int, end_code: int) -> Expr:
        if not 0 < number < len(self._codes) or self._codes[number] >= end_code:
            raise damaged()
        expr: Expr = self._items[number]
        return expr


def _fits(field: int, code: int) -> bool:
    if field == _PART:
        return 0 <= code < _FIRST_QUESTION
    return (code == _TUPLE and field != _REASON) or (code < 0 and field == _ARGUMENTS)
