"""Find where a file may send a request, by its text, so that other files cost almost nothing."""

from functools import cache
from typing import Any

from symscout.core.http import VERBS
from symscout.languages.frameworks.registry import FRAMEWORKS, compiled_clue

HTTP_CLIENTS = {framework.name: framework.client for framework in FRAMEWORKS if framework.client}
# What the name of a variable that holds a client ends in.
CLIENT_NAME = r"(?i:api|https?|client|axios|requests?|agent|template|session|rest|backend)"
# What the name of a variable that holds an address ends in.
ADDRESS_NAME = r"(?i:url|uri|endpoint|path|route|href)"

_OPEN = r"(?:<[^()]*>)?\(\s*"
_EARLIER = r"""(?:[\w.&"'=]+,\s*){0,3}(?:\w+\s*[=:]\s*)?"""
_QUOTE = r"""[fr$@]*["'`]"""
_ROOTED = rf"(?:[\w.]+\s*\+\s*)?{_QUOTE}(?:/[\w{{$]|\$?\{{[^(){{}}\s]*\}}/|https?://)"
_BUILT = r"[\w.]+\([^()]*\)\s*\+|fmt\.Sprintf|new UR"
_RELATIVE = rf"{_QUOTE}[\w${{}}.%-]*/|[\w.]*{ADDRESS_NAME}s?\b|{_BUILT}"
_SENDS = rf"(?i:(?:{VERBS}|del|fetch|request|send|exchange|uri|api|http|client|do|call)_?"
_ENDING = r"(?:(?:From|As)?Json|String|Stream|For[A-Z][a-z]+)?(?:Async)?"
_CALLS = (
    rf"\w{_OPEN}{_EARLIER}{_ROOTED}",
    rf"{_SENDS}(?:json)?){_ENDING}{_OPEN}{_EARLIER}(?:{_RELATIVE})",
    rf"{CLIENT_NAME}\w*[)\s]*\.\s*(?i:(?:http)?(?:{VERBS}|request|exchange)){_ENDING}{_OPEN}",
    rf"(?:\.(?:post|patch|uri)|JsonAsync|For(?:Object|Entity)){_OPEN}",
    r"""\.open\(\s*(?:["'][A-Z]+["']|method),""",
    rf"(?:\b(?:api|axios|ky)|Fetch|NewRequest\w*){_OPEN}",
    rf"\w{_OPEN}(?:\w+,\s*)?\{{[^()]*\burl\b",
)


def clues_in(data: bytes, language: str) -> list[int]:
    """The offsets of the brackets that open the arguments of calls that may send a request."""
    clue = _call_clue(language)
    return [data.index(b"(", found.start() + 1) for found in clue.finditer(data)] if clue else []


def may_make_client(data: bytes, language: str) -> bool:
    clue = _instance_clue(language)
    return bool(clue and clue.search(data))


@cache
def _call_clue(language: str) -> Any:
    clients = [client for client in HTTP_CLIENTS.values() if client.language == language]
    own = [rf"(?:^|[^.\w])(?:{client.functions}){_OPEN}" for client in clients if client.functions]
    own += [rf"[@\[](?:{client.annotations})\(" for client in clients if client.annotations]
    return compiled_clue("|".join([*_CALLS, *own])) if clients else None


@cache
def _instance_clue(language: str) -> Any:
    clients = [client for client in HTTP_CLIENTS.values() if client.language == language]
    clues = [rf"\b(?:{client.makers})\(" for client in clients if client.makers]
    clues += [rf"\.(?:{client.base}) *=" for client in clients if client.base]
    return compiled_clue("|".join(clues)) if clues else None
