"""Env files, which are read for the names of their variables and nothing else."""

import posixpath

from symscout.core.facts import Facts
from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.symbols import Definition, Kind, Slots
from symscout.core.units import split_lines
from symscout.languages.notebooks.script import is_notebook
from symscout.languages.registry import spec_for

# A quoted value runs to its closing quote, however many lines that takes, or to the end.
_ENTRY = lazy_pattern(
    r"""[ \t]*(?:export[ \t]+)?(?P<name>[A-Za-z_][\w.-]*)[ \t]*=(?!=)[ \t]*"""
    r"""(?P<value>(?:(?P<quote>"{3}|'{3}|["'`])(?s:\\.|.)*?(?:(?P=quote)|\Z))?(?:\\\n|.)*)\n?"""
    r"""|.*\n?"""
)
_SHORTEST_ENCODED = 12
_ENV_FILE = lazy_pattern(r"\.env$|^\.env[._-]|^\.envrc|^\.flaskenv$|^\.dev\.vars")
_OTHER_FORMAT = lazy_pattern(r"^\.env(?:\.[\w-]+)*\.(?:[cm]?[jt]s|php|py|rb|json|toml|ya?ml)$")
# Such as `env.production`. Scripts and the source of other languages have these names too.
_MAYBE_ENV = lazy_pattern(r"env(?:$|[._-](?!mk$))")
_STAGE_ENV = lazy_pattern(r"env[._-](?:prod(?:uction)?|dev(?:elopment)?|stag(?:e|ing)|test|local)")
_STARTS_WITH_VARIABLE = lazy_pattern(r"(?!#!)(?:\s|#.*)*+(?:(?:export +)?[A-Za-z_]\w*(?:=| = )|\Z)")
# Such as `prod.env.bak`, or an editor's `.env~`.
_ENV_COPY = lazy_pattern(r"\.env[^a-z]")
# With `env` in its name, such a file is mostly a list of values, though it is code too.
_OFTEN_VARIABLES = (".hcl", ".ksh", ".mysql", ".pgsql", ".psql", ".tf", ".zsh")


def is_env_file(path: str, text: str = "") -> bool:
    """Without its text, a file whose name leaves it open is taken for one."""
    name = posixpath.basename(path).lower()
    if ("env" not in name and not name.startswith(".dev.vars")) or is_notebook(name):
        return False
    spec = None if name.endswith(_OFTEN_VARIABLES) else spec_for(name)
    if _ENV_FILE.search(name):
        # Such as `.env.d.ts` and `.env.json`, which have no `NAME=` lines.
        return not _OTHER_FORMAT.search(name)
    if _MAYBE_ENV.match(name) and not spec:
        return bool(_STARTS_WITH_VARIABLE.match(text) or _STAGE_ENV.fullmatch(name))
    return bool(_ENV_COPY.search(name)) and not spec


def names_only(text: str) -> str:
    """The file with `NAME=` on each line that sets a variable, and every other line empty."""
    kept = []
    for entry in _ENTRY.finditer(text):
        name = entry["name"] or ""
        # The padded last line of an unquoted base64 value looks like an empty assignment.
        is_encoded = name.isalnum() and not name.isupper() and len(name) >= _SHORTEST_ENCODED
        if name and (entry["value"] or not is_encoded):
            kept.append(f"{name}=")
        kept.append("\n" * entry[0].count("\n"))
    return "".join(kept)


def entry_spans(text: str) -> dict[str, tuple[int, int]]:
    """In the file as it is written, where each variable is first set."""
    spans: dict[str, tuple[int, int]] = {}
    for entry in _ENTRY.finditer(text):
        if entry["name"]:
            margin = len(entry[0]) - len(entry[0].lstrip())
            spans.setdefault(entry["name"], (entry.start() + margin, entry.end("value")))
    return spans


def env_facts(names: str) -> Facts:
    """The variables in the output of `names_only`."""
    found: dict[str, Definition] = {}
    for number, line in enumerate(split_lines(names), 1):
        if name := line.removesuffix("="):
            where = (number,) * 4
            found.setdefault(name, Definition(name, name, Kind.VARIABLE, *where, signature=line))
    slots = Slots()
    for definition in found.values():
        slots.assign(definition)
    return Facts(list(found.values()))
