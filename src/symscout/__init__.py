"""Local code search and code intelligence.

>>> with symscout.open("path/to/repository") as repo:
...     hits = repo.run(symscout.SearchCode(query="where are failed requests retried")).hits
"""

from importlib import import_module

__version__ = "0.2.0"


def _load(name: str) -> object:
    """Load the public names at first use, so that `import symscout` costs nothing."""
    if name == "__all__":
        return import_module("symscout._public").__all__
    if name == "open" or name[:1].isupper():
        from symscout._exports import public_value

        if (value := public_value(name)) is not None:
            return globals().setdefault(name, value)
    raise AttributeError(f"module 'symscout' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list({*globals(), *import_module("symscout._public").__all__})


# The same as `typing.TYPE_CHECKING`, without the cost of importing that module.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from symscout._public import *  # noqa: F403
else:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    __getattr__ = _load
