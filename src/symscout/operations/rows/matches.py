"""How a search and an answer say that they found little, and what to try in its place."""

from collections.abc import Sequence

from symscout.operations.framework.text import clipped

_MOST_ABSENT, _LONGEST_WORD = 5, 60


def quoted_words(words: Sequence[str]) -> str:
    return ", ".join(f'"{clipped(word, _LONGEST_WORD)}"' for word in words[:_MOST_ABSENT])


def weak_notice(absent: Sequence[str], suggestions: Sequence[str]) -> str:
    lack = f"mentions {quoted_words(absent)}" if absent else "is clearly about this"
    advice = f" The nearest words here are {', '.join(suggestions)}." * bool(suggestions)
    return f"Weak match: nothing here {lack}.{advice}"
