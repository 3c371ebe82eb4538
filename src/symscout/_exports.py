"""Load one public name at a time, so that a program imports only the operations that it uses.

`_public.py` is the list of names. It is read here, as type checkers read it, and not run.
"""

import ast
from functools import cache
from importlib import import_module
from pathlib import Path

from symscout.core.memory import without_collection


def public_value(name: str) -> object | None:
    if (module := _modules_by_name().get(name)) is None:
        return None
    with without_collection():
        value: object = getattr(import_module(module), name)
    return value


@cache
def _modules_by_name() -> dict[str, str]:
    statements = ast.parse(Path(__file__).with_name("_public.py").read_bytes()).body
    return {
        alias.name: statement.module
        for statement in statements
        if isinstance(statement, ast.ImportFrom) and statement.module
        for alias in statement.names
    }
