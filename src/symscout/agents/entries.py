"""A server entry in each client's spelling, for stdio and for HTTP."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any
from urllib.parse import parse_qsl, urlencode

from symscout.agents.formats.text import FormatError
from symscout.agents.variables import NEEDED_VARIABLES

SERVER = "symscout"
# Not `SYMSCOUT_...`: those are settings.
TOKEN_VARIABLE = "MCP_SYMSCOUT_TOKEN"
# The flags of `symscout mcp` that are also parameters of the URL.
_OPTIONS = ("repo", "tools", "timeout")
_DAEMON_URL = re.compile(r"http://127\.0\.0\.1:(\d{1,5})/mcp(?:\?|$)")
_URL_KEYS = ("url", "serverUrl", "httpUrl")
_VARIABLE_KEY = "bearer_token_env_var"
_HEADER_KEYS = ("headers", "http_headers")
PASSED_KEY = "env_vars"
_PROCESS_KEYS = ("env", "environment", PASSED_KEY, "envFile", "cwd")
# All that belongs to one transport. Any other key of an entry is the user's, and stays.
TRANSPORT_KEYS = (
    *("type", "transport", "command", "args", *_PROCESS_KEYS),
    *(*_URL_KEYS, *_HEADER_KEYS, _VARIABLE_KEY),
)

Entry = dict[str, Any]


class Transport(StrEnum):
    STDIO = "stdio"
    HTTP = "http"


@dataclass(frozen=True)
class Dialect:
    # The keys that lead to the servers. A later way is taken if the file already uses it.
    tables: tuple[tuple[str, ...], ...] = (("mcpServers",),)
    # What an entry of each transport starts with.
    stdio: Mapping[str, str] = field(default_factory=dict)
    http: Mapping[str, str] = field(default_factory=dict)
    has_command_list: bool = False
    headers: str = "headers"
    # How a header names the token's variable; None if a key of the entry does.
    reference: str | None = f"${{env:{TOKEN_VARIABLE}}}"
    # Whether the client tells a server which folder is open.
    has_roots: bool = False
    # Whether 0.1.0 took it to have no roots, and so wrote the project's path into its address.
    was_given_root: bool = False
    # Whether it gives a server only the variables that the entry names.
    filters_environment: bool = False

    def stdio_entry(self, words: Sequence[str]) -> Entry:
        if self.has_command_list:
            return {**self.stdio, "command": list(words)}
        return {**self.stdio, "command": words[0], "args": list(words[1:])}

    def withheld_variables(self, entry: Entry) -> list[str]:
        """Those that the server needs, and that the client would not give it."""
        named = entry.get(PASSED_KEY, [])
        if not self.filters_environment or url_of(entry) or not isinstance(named, list):
            return []
        return [name for name in NEEDED_VARIABLES if name not in named]

    def http_entry(self, port: int, options: Mapping[str, str], token: str | None) -> Entry:
        """Without a token, the client is to take it from its environment."""
        # Clients expand `${workspaceFolder}` only if they can still read it.
        query = urlencode(options, safe="/,${}:", errors="surrogateescape")
        entry: Entry = {**self.http, "url": f"http://127.0.0.1:{port}/mcp?{query}".rstrip("?")}
        if secret := token or self.reference:
            return entry | {self.headers: {"Authorization": f"Bearer {secret}"}}
        return entry | {_VARIABLE_KEY: TOKEN_VARIABLE}


def transport_of(entry: Entry) -> Transport:
    return Transport.HTTP if url_of(entry) else Transport.STDIO


def url_of(entry: Entry) -> str:
    return next((entry[key] for key in _URL_KEYS if isinstance(entry.get(key), str)), "")


def words_of(entry: Entry) -> list[str]:
    """The command line of a stdio entry."""
    values = [entry.get("command"), entry.get("args")]
    words = [word for each in values for word in (each if isinstance(each, list) else [each])]
    return [word for word in words if isinstance(word, str)]


def flags_of(entry: Entry) -> list[str]:
    words = words_of(entry)
    return words[words.index("mcp") + 1 :] if "mcp" in words else []


def port_of(entry: Entry) -> int | None:
    """The port in an entry, if the entry is for a daemon on this machine."""
    return int(found[1]) if (found := _DAEMON_URL.match(url_of(entry))) else None


def tools_of(entry: Entry) -> str | None:
    return _read_options(entry)[0].get("tools")


def repo_of(entry: Entry) -> str:
    return _read_options(entry)[0].get("repo", "")


def options_of(entry: Entry) -> dict[str, str]:
    """The options to carry over to the other transport. An entry with any others is refused."""
    if isinstance(named := entry.get(PASSED_KEY), list):
        entry = entry | {PASSED_KEY: [each for each in named if each not in NEEDED_VARIABLES]}
    lost = [f"`{key}`" for key in _PROCESS_KEYS if entry.get(key)]
    for headers in (entry[key] for key in _HEADER_KEYS if isinstance(entry.get(key), dict)):
        lost += [f"header {name}" for name in headers if name.lower() != "authorization"]
    options, other_words = _read_options(entry)
    lost += [*other_words, *(f"parameter {name}" for name in options if name not in _OPTIONS)]
    if lost:
        raise FormatError(f"migrating would lose its entry's {', '.join(lost)}")
    return options


def _read_options(entry: Entry) -> tuple[dict[str, str], list[str]]:
    """The options in the URL or the command line, and the words that are not options."""
    options = dict(parse_qsl(url_of(entry).partition("?")[2], errors="surrogateescape"))
    flags, others = iter(flags_of(entry)), []
    for word in flags:
        flag, has_value, value = word.partition("=")
        if flag.startswith("--") and flag[2:] in _OPTIONS:
            options[flag[2:]] = value if has_value else next(flags, "")
        else:
            others.append(word)
    return options, others
