"""Choose among the overloads of a function by the parameters that were written with its name."""

import re
from enum import IntEnum
from typing import NamedTuple

from symscout.core.symbols import CALLABLES, Symbol
from symscout.view.brackets import groups, split_outside, without_groups
from symscout.view.context import Context
from symscout.view.written_names import WrittenName, count_type_arguments, read_parameters

_BY_TYPE = frozenset({"java", "kotlin", "scala", "csharp", "cpp", "swift"})
_MOST_SIGNATURE_LINES = 60

_ANNOTATION = re.compile(r"@[\w.:]+(?:\([^()]*\))?|^\[[^\]]+\] *(?=\w)")
_MODIFIER = re.compile(
    r"\b(?:final|const|volatile|struct|this|ref|out|in|inout|params|scoped|vararg|val|var|implicit"
    r"|using|noinline|crossinline|private|override)\b(?!:)(?=.)|\bconst$"
)
_QUALIFIER = re.compile(r"\w+(?:\.|::|\$)(?=\w)")
_TRAILING_NAME = re.compile(r"(?<=[\w>\]*&?.)])(?: +|(?<=[*&.]))(\w+)(?= *(?:\[\w*\])*$)")
_SIZED = re.compile(r"\b(?:unsigned|signed|long|short)$")
_TYPE = re.compile(r"[A-Z]\w*[a-z]|\w+_t$")
_PRIMITIVES = frozenset(
    "bool boolean byte char decimal double float int long object short string uint ulong".split()  # noqa: SIM905
)
# .NET's stack traces give the first names, and Kotlin's and Scala's signatures the last.
_SAME_TYPES = {
    "int16": "short",
    "int32": "int",
    "int64": "long",
    "uint32": "uint",
    "uint64": "ulong",
    "single": "float",
    "basic_string": "string",
    "boolean": "bool",
    "any": "object",
}


class _Fit(IntEnum):
    NONE = 0
    # An argument that tells nothing, or any type for a type variable.
    POSSIBLE = 1
    BY_NAME = 2
    # But for type arguments, pointers and the like.
    ERASED = 3
    EXACT = 4


class _Parameter(NamedTuple):
    label: str
    name: str
    type: str
    is_optional: bool
    is_rest: bool


def has_overloads(symbol: Symbol) -> bool:
    return symbol.kind in CALLABLES and (symbol.language in _BY_TYPE or symbol.language == "elixir")


def best_overloads(context: Context, symbols: list[Symbol], written: WrittenName) -> list[Symbol]:
    """Those that the parameters fit best; none if they contradict all."""
    given = written.parameters if written.arity is None else ("_",) * written.arity
    if given is None:
        return symbols
    overloads = [symbol for symbol in symbols if has_overloads(symbol)]
    # A call is not of the field or the type that shares a function's name.
    called = {(s.path, s.qualified_name) for s in symbols if s.kind in CALLABLES}
    symbols = [
        s for s in symbols if s.kind in CALLABLES or (s.path, s.qualified_name) not in called
    ]
    others = [symbol for symbol in symbols if not has_overloads(symbol)]
    scores = {s.key: score for s in overloads if (score := _score(context, s, given, written))}
    names_types = any(map(_names_type, given))
    if not scores:
        # People add `()` to any function, and leave arguments out of a call.
        is_loose = written.arity is None and not names_types and (not given or len(overloads) < 2)
        return symbols if is_loose else others
    if names_types or written.arity is not None:
        best = max(scores.values())
        return [symbol for symbol in overloads if scores.get(symbol.key) == best]
    # Arguments choose among the overloads of one function, but not between two functions.
    ranked = sorted((s for s in overloads if s.key in scores), key=lambda s: scores[s.key])
    top = {symbol.qualified_name: scores[symbol.key] for symbol in ranked}
    return [s for s in overloads if scores.get(s.key) == top.get(s.qualified_name)] + others


def label_of(context: Context, symbol: Symbol) -> str:
    """A name that the look-up takes back: with its parameters' types, if it is an overload."""
    name = symbol.id.removeprefix(f"{symbol.path}::")
    if not has_overloads(symbol) or symbol.language not in _BY_TYPE:
        return name
    overloads = context.overloads(symbol)
    if len(overloads) < 2:
        return name
    types = tuple(_read_parameter(text).type for text in declared_parameters(context, symbol)[0])
    chosen = best_overloads(context, overloads, WrittenName((symbol.name,), types))
    is_enough = [each.key for each in chosen] == [symbol.key]
    return f"{symbol.qualified_name}({', '.join(types)})" if is_enough else name


def declared_parameters(context: Context, symbol: Symbol) -> tuple[tuple[str, ...], bool]:
    """The text of each parameter, and whether `const` follows them."""
    text = symbol.signature
    if text.endswith("…"):
        last = min(symbol.end_line, symbol.name_line + _MOST_SIGNATURE_LINES)
        text = " ".join(context.source(symbol.path, symbol.name_line, last).split())
    name = re.search(rf"(?<!\w){re.escape(symbol.name)}[?!`]? ?(?=[(<\[])(?!<.*>::)", text)
    rest = text[name.end() :] if name else ""
    for start, end in groups(rest):
        if rest[start] == "(":
            is_const = rest[end:].split()[:1] == ["const"]
            return read_parameters(rest[start + 1 : end - 1]) or (), is_const
    return (), False


def _score(
    context: Context, symbol: Symbol, given: tuple[str, ...], written: WrittenName
) -> tuple[int, ...] | None:
    texts, is_const = declared_parameters(context, symbol)
    declared = list(map(_read_parameter, texts))
    spare = len(given) - len(declared)
    if spare > 0 and declared and declared[-1].is_rest:
        declared += declared[-1:] * spare
    required = sum(not (each.is_optional or each.is_rest) for each in declared)
    if not required <= len(given) <= len(declared):
        return None
    fits = [_fit(text, each, symbol) for text, each in zip(given, declared, strict=False)]
    if _Fit.NONE in fits:
        return None
    is_as_generic = symbol.language == "csharp" and has_type_arguments(symbol, written)
    return sum(fits), not spare, is_const == written.is_const, is_as_generic


def has_type_arguments(symbol: Symbol, written: WrittenName) -> bool:
    """Whether a C# type or method has as many type parameters as were written."""
    found = re.search(rf"\b{re.escape(symbol.name)}(<[^<>]*>)(?!\??\s+\w+[(<])", symbol.signature)
    return (count_type_arguments(found[1]) if found else 0) == written.type_arguments


def _read_parameter(text: str) -> _Parameter:
    text, *default = split_outside(_ANNOTATION.sub("", text).replace("\\\\", "="), "=")
    is_rest = bool(re.search(r"\.\.\.|\b(?:params|vararg) |: *\w+\*$", text))
    head, *typed = split_outside(text, ":")
    if typed:
        words = head.split() or [""]
        return _Parameter(words[0], words[-1], _plain(typed[0]), bool(default), is_rest)
    text = _MODIFIER.sub("", text).strip()
    name = _TRAILING_NAME.search(text)
    # Neither is a name: the end of `java.io.File`, or of `unsigned int`.
    is_primitive = name and name[1] in _PRIMITIVES and _SIZED.search(text[: name.start()])
    if name and not is_primitive and not re.search(r"\w\.$", text[: name.start(1)]):
        kind = text[: name.start()] + text[name.end() :]
        return _Parameter("", name[1], _plain(kind), bool(default), is_rest)
    return _Parameter("", "", _plain(text), bool(default), is_rest)


def _plain(kind: str) -> str:
    """A type without its packages, modifiers and spaces."""
    return _QUALIFIER.sub("", _MODIFIER.sub("", kind).replace("...", "[]")).replace(" ", "")


def _erased(kind: str) -> str:
    arrays = "[]" * len(re.findall(r"\[[,\d]*\]", without_groups(kind, "<")))
    name = re.sub(r"`\d+|[*&?!]", "", without_groups(kind, "<[")).casefold()
    return _SAME_TYPES.get(name, name) + arrays


def _names_type(text: str) -> bool:
    """Whether it is a parameter's type or label, and not some value."""
    if re.fullmatch(r"\w+:", text):
        return True
    written = _read_parameter(text)
    if written.is_optional and not written.name:
        return False
    kind = written.type
    is_word = re.fullmatch(r"[A-Za-z_]\w*(?:<.*>|\[.*\]|[*&?`\d])*", kind)
    is_declared = bool(written.name and not written.label)
    is_known = bool(_TYPE.match(kind)) or _erased(kind).rstrip("[]") in _PRIMITIVES
    return bool(is_word) and (is_declared or is_known)


def _fit(text: str, declared: _Parameter, symbol: Symbol) -> _Fit:
    written = _read_parameter(text)
    if symbol.language not in _BY_TYPE:
        return _Fit.POSSIBLE
    if symbol.language == "swift" and written.label:
        if written.label != declared.label:
            return _Fit.NONE
        return _Fit.EXACT if written.type == declared.type else _Fit.ERASED
    if written.type == declared.type:
        return _Fit.EXACT
    kinds = {_erased(declared.type)}
    if declared.is_rest:
        kinds |= {kind.removesuffix("[]") + end for kind in kinds for end in ("", "[]")}
    if _erased(written.type) in kinds:
        return _Fit.ERASED
    if declared.name and declared.name in (text, written.label):
        return _Fit.POSSIBLE if _names_type(text) else _Fit.BY_NAME
    if not _names_type(text):
        return _literal_fit(text, _erased(declared.type))
    is_variable = re.fullmatch(r"[A-Z]\d?|T[A-Z][a-z]\w*", declared.type.rstrip("[]*&?"))
    return _Fit.POSSIBLE if is_variable else _Fit.NONE


def _literal_fit(text: str, kind: str) -> _Fit:
    literals = {"string": r'".*"', "int": r"-?\d+", "bool": "true|false"}
    return _Fit.BY_NAME if re.fullmatch(literals.get(kind, "(?!)"), text) else _Fit.POSSIBLE
