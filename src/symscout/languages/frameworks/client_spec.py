"""What a framework's folder declares of a library that sends HTTP requests."""

from dataclasses import dataclass
from typing import NamedTuple


class RequestCall(NamedTuple):
    """A function that sends a request. An option `url` or `method` overrides a position."""

    # A regular expression for its name. A group `verb` gives the method.
    name: str
    url_position: int = 0
    method_position: int | None = None


@dataclass(frozen=True)
class HttpClient:
    """A library that sends HTTP requests. Its strings are regular expressions, if not empty."""

    language: str
    # Those that are called on the library or on an instance. The name "" is the instance itself.
    calls: tuple[RequestCall, ...]
    # How the library itself is written, as in `axios.get`.
    module: str = ""
    # Its functions and constructors that stand alone, as `fetch` does. They are among `calls`.
    functions: str = ""
    # What is called to make an instance.
    makers: str = ""
    # The types that a variable is declared with to hold an instance.
    types: str = ""
    # The methods of an instance that give another, as a builder's do.
    chained: str = ""
    # The options, properties and methods that set the base address.
    base: str = ""
    # Whether a maker's first argument is the base address.
    base_is_first: bool = False
    # If set, an interface is a client only if one of these annotations stands in it.
    interface_marks: str = ""
    # The annotations that make such an interface's method send a request. They are among `calls`.
    annotations: str = ""
    # Whether it calls the application under test, so that an address needs no base.
    is_for_tests: bool = False
