"""The argument that says what changes: a symbol, a file or a range of lines."""

from symscout.core.symbols import Symbol
from symscout.operations.framework.base import SYMBOL_HELP
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.lookup import find_symbol
from symscout.view.walk import Walker

SUBJECT_HELP = f"{SYMBOL_HELP} Or a file, or a range of its lines."


def find_changed(context: Context, walker: Walker, argument: str) -> tuple[Symbol, list[Symbol]]:
    """The symbol, range or file, and every symbol that changes with it."""
    is_path = "::" not in argument and not read_place(argument) and "/" in argument
    if argument in context.index.files or (is_path and " " not in argument):
        (file,) = walker.nodes([context.index.file_key(context.file(argument).path)])
        return file, [file, *walker.with_parts(file)]
    symbol = find_symbol(context, argument)
    return symbol, walker.with_parts(symbol)
