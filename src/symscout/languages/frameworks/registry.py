"""The frameworks that are recognised, and which files may use each."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import re2

from symscout.languages.frameworks.spec import Framework, ReferenceQuery

_FOLDERS = sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))
FRAMEWORKS: tuple[Framework, ...] = tuple(
    import_module(f"{__package__}.{folder}").FRAMEWORK for folder in _FOLDERS
)


def reference_queries(data: bytes, grammar: str) -> list[tuple[Framework, ReferenceQuery]]:
    """Those that may match in a file."""
    return [
        (framework, query)
        for framework in FRAMEWORKS
        for query in framework.references
        if grammar in query.grammars and compiled_clue(query.clue).search(data)
    ]


@cache
def compiled_clue(clue: str) -> Any:
    """Every file is searched for several, and `re` is slow where one has alternatives."""
    return re2.compile(clue.encode())
