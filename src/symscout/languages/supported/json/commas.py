"""Fix the commas beside keys that have been added or removed."""

from collections.abc import Sequence
from itertools import pairwise

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.jsonc import COMMENT, TRAILING_COMMA

_GAP = lazy_pattern(r'"(?:\\.|[^"\\])*+"|[^\s,"]')


def with_commas_fixed(text: str, boundaries: Sequence[int], original: str) -> str:
    """Only commas at the `boundaries` of an edit are fixed. Other mistakes are left as they are."""
    code = _without_comments(text)
    trails = any(not found[1] for found in TRAILING_COMMA.finditer(_without_comments(original)))
    tokens = [found.span() for found in _GAP.finditer(code)] if boundaries else []
    for (_, start), (end, _) in reversed(list(pairwise(tokens))):
        if any(start <= boundary <= end for boundary in boundaries):
            wanted = code[start - 1] not in "{[:" and code[end] != ":"
            wanted &= trails or code[end] not in "}]"
            commas = [at for at in range(start, end) if code[at] == ","]
            for at in reversed(commas[wanted:]):
                text = text[:at] + text[at + 1 :]
            if wanted and not commas and code[end] == '"':
                text = f"{text[:start]},{text[start:]}"
    return text


def _without_comments(text: str) -> str:
    return COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text)
