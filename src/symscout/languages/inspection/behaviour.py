"""What a piece of code raises and asserts, and its side effects, read from its tokens."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache

from symscout.languages.lexing import LINE_END, is_name, lex
from symscout.languages.semantics import words


class Effect(StrEnum):
    WRITES = "writes"
    LOGS = "logs"
    PRINTS = "prints"
    FILES = "files"
    NETWORK = "network"
    DATABASE = "database"
    PROCESS = "process"


# Calls that are well known for an effect, as they read with imports spelt out.
_CALLS = {
    Effect.LOGS: r"(?i:(?:.*\.)?(?:\w*logger|_?s?log|logging|tracing)\."
    r"(?:trace|debug|info|warn|error|exception|critical|fatal|log|print|check)\w*)|warnings\.warn",
    Effect.PRINTS: r"e?print(?:f|ln)?|puts|fmt\.Print\w*|console\.\w+|Console\.Write\w*|IO\.puts"
    r"|(?:System\.(?:out|err)|(?:sys|process)\.std(?:out|err))\.(?:print|write)\w*",
    Effect.FILES: r"f?open|(?:shutil|tempfile|ioutil|Files?|FileUtils)\.\w+"
    r"|(?:std\.|tokio\.)?fs\.\w+(?:\.\w+)?"
    r"|(?i:os\.(?:open(?:file)?|create\w*|remove\w*|rename|replace|unlink|mkdir\w*|makedirs|rmdir"
    r"|chmod|(?:read|write)(?:file|dir)|listdir|scandir))|file_(?:get|put)_contents"
    r"|.*\.(?:(?:read|write)_(?:text|bytes)|mkdir|rmdir|unlink)|File(?:Input|Output)Stream",
    Effect.NETWORK: r"fetch|.*\.(?:urlopen|sendall|listenTCP|connectTCP)"
    r"|socket\.(?:socket|create_\w+)"
    r"|(?i:(?:requests|httpx|axios|https?)\.(?:get|post|put|patch|delete|head|request))"
    r"|(?:net|tls|http)\.(?:Dial|Listen)\w*|(?:.*\.)?Tcp(?:Stream\.connect|Listener\.bind)",
    Effect.DATABASE: r"(?i:(?:.*\.)?_?(?:db|tx|cursor|conn(?:ection)?)\."
    r"(?:exec|query|commit|rollback)\w*)|sqlite3\.connect|sql\.Open",
    Effect.PROCESS: r"(?:subprocess|child_process)\.(?!list2)\w+|exec\.Command\w*|ProcessBuilder"
    r"|(?i:(?:(?:os|sys|system|process)\.)?_?exit|os\.(?:system|kill|fork|exec[lv]\w*|setenv))",
}
_EFFECT = re.compile("|".join(f"(?P<{effect}>{calls})" for effect, calls in _CALLS.items()))
_MUTATORS = words(
    "add append appendleft clear delete discard extend insert pop popleft push put remove set "
    "setdefault shift splice unshift update"
)
# Where failing takes a call, not a keyword.
_FAILURES = {
    "c": words("abort"),
    "go": words("panic errors.New fmt.Errorf"),
    "kotlin": words("error TODO"),
    "lua": words("error"),
    "objc": words("abort"),
    "perl": words("die croak confess"),
    "r": words("stop abort cli_abort"),
    "rust": words("panic unreachable unimplemented todo bail Err"),
    "swift": words("fatalError preconditionFailure"),
}
_ASSERTION = re.compile(
    r"(?:self\.|this\.|Debug\.|debug_|static_)?[aA]ssert(?:[A-Z_.][\w.]*)?|precondition|invariant"
)
_JOINTS, _OPENERS, _CLOSERS = words(". :: -> \\"), words("( [ {"), words(") ] }")
_SELVES = words("self this cls")
_DEFINERS = words("def fn fun func function")
_ASSIGNMENTS = words("= += -= |= &= *= /= ++")
_TIGHT = re.compile(r" (?=[.,)\]]|::)|(?<=[.(\[!]) |(?<=::) |(?<=[\w)\]]) (?=[(\[])")


@dataclass
class Behaviour:
    """Each in order of appearance. What the code's callees do is not included."""

    raises: list[str] = field(default_factory=list)
    asserts: list[str] = field(default_factory=list)
    # For each: the calls that show it, or the fields that are written.
    effects: defaultdict[Effect, list[str]] = field(default_factory=lambda: defaultdict(list))
    # The modules behind the imported names that it mentions; first those that it calls.
    imports: list[str] = field(default_factory=list)


def read_behaviour(source: str, language: str, imported: Mapping[str, str]) -> Behaviour:
    """`imported` gives the module of each imported name."""
    tokens = [LINE_END, *lex(source, language), LINE_END, LINE_END]
    found, imported = Behaviour(), dict(imported)
    is_called: dict[str, bool] = {}
    # Go names its receiver, as in `func (p *Pool)`.
    selves = {tokens[3]} if tokens[1:3] == ["func", "("] else _SELVES
    for start, end, name in _dotted_names(tokens):
        before = tokens[start - 2 if tokens[start - 1] == "new" else start - 1]
        is_call = tokens[end] == "(" or tokens[end : end + 2] == ["!", "("]
        module = imported.get(name.partition(".")[0])
        if tokens[end] in ("=", ":=") and name in imported:
            # A variable hides the import from here on; an argument's keyword does not.
            if before not in ("(", ","):
                del imported[name]
        elif module:
            is_called[module] = is_call or is_called.get(module, False)

        if raised := _raised(tokens, before, name, end):
            found.raises.append(raised)
        elif is_call and name in _FAILURES.get(language, ()) and not _is_pattern(tokens, end):
            found.raises.append(name)
        elif _ASSERTION.fullmatch(name) and (is_call or name == "assert"):
            found.asserts.append(_assertion(tokens, name, end, is_macro=language == "rust"))
        elif written := _field_written(tokens, name, end, selves):
            found.effects[Effect.WRITES].append(written)
        elif is_call and before not in _DEFINERS and (effect := _effect_of(name, module)):
            found.effects[effect].append(name)
    found.imports = sorted(is_called, key=lambda module: not is_called[module])
    for items in (found.raises, found.asserts, *found.effects.values()):
        items[:] = dict.fromkeys(items)
    return found


def _raised(tokens: Sequence[str], before: str, name: str, end: int) -> str:
    if before in ("raise", "throw", "throws") and is_name(name.partition(".")[0]):
        return name
    if name in ("raise", "throw") and not tokens[end].isidentifier():
        return "what it caught" if tokens[end] in (LINE_END, ";") else "a value"
    return ""


def _dotted_names(tokens: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Each with its bounds. One that hangs on an expression, as in `f(x).g`, starts with a dot."""
    end = 0
    for start, token in enumerate(tokens):
        if start < end or not token.isidentifier():
            continue
        parts, end = ["", token] if tokens[start - 1] == "." else [token], start + 1
        while is_name(token):
            # A getter is one more step, as in `Logger().Info`.
            joint = end + 2 * (tokens[end] == "(" and tokens[end + 1] == ")")
            if tokens[joint] not in _JOINTS or not tokens[joint + 1].isidentifier():
                break
            parts.append(tokens[joint + 1])
            end = joint + 2
        yield start, end, ".".join(parts)


def _is_pattern(tokens: Sequence[str], opener: int) -> bool:
    """As in `Err(e) => ...`, which handles a failure."""
    after = _end_of_expression(tokens, opener + 1) + 1
    return after < len(tokens) and tokens[after] in ("=>", "=", "if", "|")


@lru_cache(maxsize=4096)
def _effect_of(call: str, module: str | None) -> Effect | None:
    spellings = [call]
    if module:
        package, member = re.split("[:/]", module)[-1], call.partition(".")[2] or call
        spellings += [
            f"{package}.{member}",
            f"{module.removeprefix('node:').split('/')[0]}.{member}",
        ]
    match = next(filter(None, map(_EFFECT.fullmatch, spellings)), None)
    return Effect(match.lastgroup) if match and match.lastgroup else None


def _field_written(tokens: Sequence[str], name: str, end: int, selves: Container[str]) -> str:
    """`items`, from `self.items = x`, `self.items[key] = x` or `self.items.append(x)`."""
    receiver, *members = name.split(".")
    if receiver not in selves or not members:
        return ""
    if len(members) == 2 and members[1] in _MUTATORS and tokens[end] == "(":
        return members[0]
    if tokens[end] == "[":
        end = min(_end_of_expression(tokens, end + 1) + 1, len(tokens) - 1)
    return members[0] if tokens[end] in _ASSIGNMENTS else ""


def _assertion(tokens: Sequence[str], name: str, start: int, *, is_macro: bool) -> str:
    """The condition of a plain assertion; of one such as `assertEqual`, the call."""
    if is_macro and tokens[start] == "!":
        # The message of `assert!` is inside its brackets.
        start += 2 if name == "assert" else 1
    end = _end_of_expression(tokens, start)
    written = _TIGHT.sub("", " ".join(token for token in tokens[start:end] if token != LINE_END))
    return written if name == "assert" else name.removeprefix("self.") + written


def _end_of_expression(tokens: Sequence[str], start: int) -> int:
    depth = 0
    for position in range(start, len(tokens)):
        token = tokens[position]
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if depth < 0 or (not depth and token in (LINE_END, ",", ";")):
            return position
    return len(tokens)
