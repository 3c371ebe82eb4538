"""The rules that apply to quoted source in every reply, whichever operation quotes it."""

from collections.abc import Callable, Iterable, Iterator

from symscout.core import hints
from symscout.core.long_lines import LONGEST_LINE, shortened
from symscout.core.memory import once_for_each
from symscout.core.relations import grouped
from symscout.languages.notebooks.script import is_notebook
from symscout.operations.framework.base import Model, Result
from symscout.operations.framework.text import some_of
from symscout.storage.snapshot import Snapshot
from symscout.view.context import Context
from symscout.view.notebooks import cells_holding

_MOST_NAMED = 10
# Asking pydantic's classes whether a value is theirs is slow, and most values are of these.
_PLAIN = frozenset({str, int, float, bool, type(None)})


def shorten_long_lines(result: Result, warn: Callable[[str], None]) -> None:
    if result.keeps_long_lines:
        return
    for row in _rows(result):
        for name, value in vars(row).items():
            may_be_long = len(value) > LONGEST_LINE if type(value) is str else type(value) is list
            if may_be_long and (short := _shortened(value)) != value:
                setattr(row, name, short)
                warn(
                    f"Lines of over {LONGEST_LINE:,} characters are cut. "
                    f"{hints.call('get_file_content', path='PATH:N-N')} gives line N whole."
                )


def name_guessed_encodings(
    index: Snapshot, quoted: Iterable[Model], warn: Callable[[str], None]
) -> None:
    if not (guessed := _guessed_encodings(index)):
        return
    paths = {getattr(row, "path", None) for each in quoted for row in _rows(each)}
    if named := [f"{path} as {name}" for path, name in guessed.items() if path in paths]:
        warn(f"Not UTF-8, so read by a guess: {some_of(named, _MOST_NAMED)}.")


def name_cells(context: Context, result: Result) -> None:
    """A notebook's editor shows cells, and not the lines of the file."""
    if not (notebooks := _notebooks(context.index)):
        return
    cited = grouped((path, line) for path, line in _places(result, "") if path in notebooks)
    for path, lines in list(cited.items())[:_MOST_NAMED]:
        cells = cells_holding(context, path, lines)
        if named := [f"line {line} is in cell {cell}" for cell, line in cells.items()]:
            context.warn(f"In {path}, {some_of(named, _MOST_NAMED)}.")


def _places(row: Model, path: str) -> Iterator[tuple[str, int]]:
    """A row that has no path is in the file of the row around it."""
    fields = vars(row)
    path = own if isinstance(own := fields.get("path"), str) else path
    cited = fields.get("call_lines") or fields.get("lines")
    lines = cited if isinstance(cited, list) else [fields.get("line") or fields.get("start_line")]
    yield from ((path, line) for line in lines if isinstance(line, int))
    for value in fields.values():
        for item in value if isinstance(value, list) else (value,):
            if isinstance(item, Model):
                yield from _places(item, path)


@once_for_each
def _notebooks(index: Snapshot) -> set[str]:
    return {file.path for file in index.indexed_files if is_notebook(file.path)}


@once_for_each
def _guessed_encodings(index: Snapshot) -> dict[str, str]:
    files = index.indexed_files
    return {file.path: file.guessed_encoding for file in files if file.guessed_encoding}


def _shortened(value: object) -> object:
    if isinstance(value, str):
        return shortened(value) if len(value) > LONGEST_LINE else value
    return [_shortened(item) for item in value] if isinstance(value, list) else value


def _rows(row: Model) -> Iterator[Model]:
    """A value, and all the rows nested in it."""
    yield row
    for value in vars(row).values():
        if type(value) not in _PLAIN:
            for item in value if isinstance(value, list) else (value,):
                if type(item) not in _PLAIN and isinstance(item, Model):
                    yield from _rows(item)
