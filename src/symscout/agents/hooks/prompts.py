"""Before the agent acts: a map of the repository, and the code that a prompt names."""

import os
from collections.abc import Iterator
from itertools import islice

from symscout.agents.hooks.payload import Payload
from symscout.agents.hooks.users import listed, uses_of
from symscout.core.symbols import CALLABLES, LABELS, PASSAGES, TYPES, Symbol
from symscout.operations.answer.subjects import code_words, named, path_of
from symscout.operations.framework.text import Line, clipped, count_of, place, some_of
from symscout.operations.read.repo_map import GetRepoMap, get_repo_map
from symscout.view.citations import read_place
from symscout.view.context import Context
from symscout.view.names import dotted

_MAP_TOKENS = 200
_LONGEST_PROMPT, _MOST_WORDS, _MOST_LINES = 20_000, 40, 5
# A name that more symbols have says too little.
_MOST_NAMESAKES = 2
_MOST_USERS, _MOST_OUTLINED, _LONGEST_SIGNATURE = 2, 8, 140


def session_start(context: Context, payload: Payload) -> Iterator[Line]:
    # These carry on a conversation that has the map already.
    if payload.text("source") in ("resume", "fork"):
        return
    found = get_repo_map(context, GetRepoMap(budget=_MAP_TOKENS))
    if found.files:
        yield "this repository's most used code (`symscout repo-map [FOCUS]` shows more)"
        yield from found.model_copy(update={"truncated": False}).lines()


def named_in_prompt(context: Context, payload: Payload) -> Iterator[Line]:
    prompt = payload.text("prompt")[:_LONGEST_PROMPT]
    # `file(s)` is no call.
    prompt = prompt.replace(f"{context.root}{os.sep}", "").replace(os.sep, "/").replace("(s)", "")
    found: dict[str, str | Symbol] = {}
    for word in code_words(prompt)[:_MOST_WORDS]:
        context.deadline.check()
        for each in _meant_by(context, word):
            found.setdefault(each if isinstance(each, str) else each.id, each)
    if found:
        yield "code that the prompt names"
    for each in islice(found.values(), _MOST_LINES):
        yield _outline(context, each) if isinstance(each, str) else _summary(context, each)


def _meant_by(context: Context, word: str) -> list[str] | list[Symbol]:
    """What a name in the prompt means: one file, or a symbol or two."""
    cited = read_place(word)
    if path := _file_named(context, cited.path if cited else word):
        around = _symbols_named(context, f"{path}:{cited.start}") if cited else []
        return around or [path]
    # Asked first, for suggesting near names takes far longer than finding that there is none.
    if context.index.symbols_named([dotted(word).rpartition(".")[2]]) and (
        symbols := _symbols_named(context, word)
    ):
        return symbols
    module = path_of(context, word) if "." in word else None
    return [module] if module and module in context.index.files else []


def _file_named(context: Context, word: str) -> str | None:
    ending = f"/{word.removeprefix('./')}"
    files = [file for file in context.index.indexed_files if f"/{file.path}".endswith(ending)]
    files = (
        [f for f in files if f"/{f.path}" == ending] or [f for f in files if not f.role] or files
    )
    return files[0].path if len(files) == 1 else None


def _symbols_named(context: Context, word: str) -> list[Symbol]:
    symbols = [s for s in named(context, word).symbols if s.kind not in LABELS | PASSAGES]
    symbols = [symbol for symbol in symbols if not symbol.is_test] or symbols
    return symbols if len(symbols) <= _MOST_NAMESAKES else []


def _summary(context: Context, symbol: Symbol) -> str:
    owner = symbol.qualified_name.removesuffix(symbol.name).rstrip(".")
    signature = clipped(symbol.signature or symbol.name, _LONGEST_SIGNATURE)
    users = listed(uses_of(context, symbol), _MOST_USERS)
    where = place(symbol.path, symbol.start_line, symbol.end_line).text
    where += f" in {owner}:" * bool(owner)
    return f"{where} {signature}" + f"; used by {users}" * bool(users)


def _outline(context: Context, path: str) -> str:
    tops = [
        f"{symbol.qualified_name} {symbol.start_line}-{symbol.end_line}"
        for symbol in context.index.symbols_in(path)
        if symbol.parent is None and symbol.kind in CALLABLES | TYPES and not symbol.is_stub
    ]
    size = count_of(context.index.files[path].lines, "line")
    return f"{path} ({size})" + f": {some_of(tops, _MOST_OUTLINED)}" * bool(tops)
