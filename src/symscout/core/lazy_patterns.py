"""Regular expressions that are compiled when they are first used.

Every command imports every language, and most repositories have only a few of them.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import AnyStr, cast


class _LazyPattern:
    def __init__(self, compile_pattern: Callable[[], object]) -> None:
        self._compile = compile_pattern

    def __getattr__(self, name: str) -> object:
        # Once it is set, an attribute is found without this method.
        setattr(self, name, found := getattr(self._compile(), name))
        return found


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`. Call its methods: the functions of `re` do not accept it."""
    return cast(re.Pattern[AnyStr], _LazyPattern(partial(re.compile, pattern, flags)))
