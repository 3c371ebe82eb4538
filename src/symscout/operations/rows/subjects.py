"""The argument that says what changes: a symbol, a file or a range of lines."""

import re

from symscout.core.symbols import Symbol
from symscout.operations.framework.base import SYMBOL_HELP
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.lookup import find_symbol, path_in, symbols_called
from symscout.view.walk import Walker

SUBJECT_HELP = f"{SYMBOL_HELP} Or a file, or a range of its lines."


def find_changed(context: Context, walker: Walker, argument: str) -> tuple[Symbol, list[Symbol]]:
    """The symbol, range or file, and every symbol that changes with it."""
    if _names_file(context, argument):
        (file,) = walker.nodes([context.index.file_key(context.file(argument).path)])
        return file, [file, *walker.with_parts(file)]
    symbol = find_symbol(context, argument)
    return symbol, walker.with_parts(symbol)


def _names_file(context: Context, argument: str) -> bool:
    if (path := path_in(context, argument)) is not None:
        # A class or a function is often named like its folder.
        return path in context.index.files or not symbols_called(context, argument)
    is_path = "/" in argument and not re.search(r"::|[ (#]|:\D", argument)
    return is_path and not read_place(argument) and not symbols_called(context, argument)
