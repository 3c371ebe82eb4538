"""Split an argument that names several symbols."""

from collections.abc import Iterable, Iterator
from itertools import chain

from symscout.core.validation import decode_list
from symscout.view.brackets import is_balanced
from symscout.view.citations import read_place
from symscout.view.context import Context

# In one name, and in one list of parameters.
_MOST_COMMAS, _MOST_PARAMETERS = 8, 24


def split_symbols(context: Context, arguments: Iterable[str]) -> Iterator[str]:
    """Split lists of symbols at commas, except those in an id or between parameters."""
    for argument in chain.from_iterable(map(decode_list, arguments)):
        pieces, start = argument.split(","), 0
        while start < len(pieces):
            ends = range(start + 1, min(start + _MOST_PARAMETERS, len(pieces)) + 1)
            texts = {end: ",".join(pieces[start:end]).strip() for end in ends}
            known = (end for end in ends[_MOST_COMMAS:0:-1] if _is_known(context, texts[end]))
            closed = (end for end in ends if is_balanced(texts[end]))
            start = next(known, None) or next(closed, start + 1)
            if texts[start]:
                yield texts[start]


def _is_known(context: Context, text: str) -> bool:
    """Whether this is exactly one id, citation or name."""
    index, (path, _, name) = context.index, text.partition("::")
    if "::" in name:
        return False
    if path in index.files:
        return any(symbol.id == text for symbol in index.symbols_in(path))
    place = read_place(text)
    if place is None:
        return bool(index.symbols_named([text]))
    return (context.paths.exact(place.path) or "") in index.files
