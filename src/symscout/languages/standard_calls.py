"""The signatures of a standard library, as far as they carry types to a callback or a result."""

from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    """A type, in terms of the call that it belongs to."""

    NONE = auto()
    RECEIVER = auto()
    # What indexing the receiver gives, which for a map is a value.
    ELEMENT = auto()
    # These two are the element too, unless the receiver is a map.
    KEY = auto()
    ENTRY = auto()
    # The element, or the receiver itself if it stands for a transparent wrapper.
    CONTENT = auto()
    # A list of the elements.
    ELEMENTS = auto()
    FIRST_ARGUMENT = auto()
    # A collection of the arguments, or of the written type argument.
    ARGUMENTS = auto()
    # What the callback returns, and a collection of that.
    RESULT = auto()
    RESULTS = auto()
    # What the receiver returns, being a function.
    RETURNED = auto()


class StandardCall(NamedTuple):
    # The parameters of its callback, and the callback's `this`.
    takes: tuple[Role, ...]
    this: Role
    # What the call itself gives.
    gives: Role
    # The type of its last argument, where that is no callback.
    last: Role


def calls(
    names: str,
    *takes: Role,
    this: Role = Role.NONE,
    gives: Role = Role.NONE,
    last: Role = Role.NONE,
) -> dict[str, StandardCall]:
    """Functions of one signature. A static method's name may have its type's before it."""
    return dict.fromkeys(names.split(), StandardCall(takes, this, gives, last))


class FunctionType(Enum):
    """What the type arguments of a standard function type stand for."""

    # As in `Consumer<T>`.
    PARAMETERS = auto()
    # As in `Function<T, R>`.
    PARAMETERS_AND_RESULT = auto()
    # As in `Comparator<T>`: the type of two parameters.
    BOTH_PARAMETERS = auto()


def function_types(names: str, form: FunctionType) -> dict[str, FunctionType]:
    return dict.fromkeys(names.split(), form)
