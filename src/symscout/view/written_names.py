"""Read a symbol's name as source code, documentation and stack traces write it."""

import re
from dataclasses import dataclass, replace

from symscout.view.brackets import groups, split_outside, without_groups
from symscout.view.citations import Place, unquoted

# The last step of any language's name for a constructor.
CONSTRUCTOR = "<init>"

_LONGEST = 2000
_WHERE = r"(?P<path>[^()]+?):(?P<line>\d{1,9})"
_FRAMES = [
    re.compile(pattern)
    for pattern in (
        # The JVM, with any module before the class and any jar after the place.
        rf"(?:at )?(?:[\w.@-]*/+)?(?P<name>[^\s(/]+)\({_WHERE}\)(?: ~?\[.*\])?",
        r"(?:at )?(?:[\w.@-]*/+)?(?P<name>[^\s(/]+)\((?:Native Method|Unknown Source)[:\d]*\)",
        # V8 and Dart, and then Firefox.
        rf"(?:at |#\d+ +)?(?P<name>[^(]+?)(?: \[as \S+\])? \({_WHERE}(?::\d+)?\)",
        rf"(?P<name>[\w$.#]+)@{_WHERE}:\d+",
        # .NET, and then gdb and the sanitizers.
        r"(?:at )?(?P<name>\S+\(.*\)) in (?P<path>.+):line (?P<line>\d{1,9})",
        r"#\d+ +(?:0x\w+ in )?(?P<name>.+?) (?:at )?(?P<path>[^\s()]+?):(?P<line>\d{1,9})(?::\d+)?",
        # Elixir and Ruby.
        rf"(?:\([^()]*\) )?{_WHERE}: (?P<name>\S+/\d+)",
        rf"(?:from )?{_WHERE}:in [`'](?:[a-z]+ (?:\(.*\) )?in )?(?P<name>.+)'",
        # PHP gives the place of the call, not of the function.
        r"#\d+ \S+\(\d+\): (?P<name>.+)",
        r"(?:at|\d+:(?: +0x\w+ -)?) +(?P<name>.+)",
    )
]
_KEYWORDS = re.compile(
    r"(?:(?:async|await|new|def[a-z]*|class|struct|enum|trait|interface|type|module|fn|fun|func"
    r"|function|sub|export|pub|public|private|protected|internal|static|const|void) +)++"
)
# An import of one name, or of a module.
_IMPORTS = [
    re.compile(pattern)
    for pattern in (
        r"from +\.*(?P<module>[\w.]*) +import +(?P<name>\w+)(?: +as +\w+)?",
        r"import +(?:type +)?\{ *(?P<name>[\w$]+)(?: +as +[\w$]+)? *\} *from *"
        r"[\"'][./]*(?P<module>[\w@./-]*)[\"']",
        r"import +(?:\* +as +)?[\w$]+ +from *[\"'][./]*(?P<module>[\w@./-]+)[\"'](?P<name>)",
        r"(?:import(?: +static)?|use|using) +(?P<module>[\w.:\\]+)(?: +as +\w+)?(?P<name>)",
    )
]
_GO_RECEIVER = re.compile(r"(?:^|(?<=\.))\((?:\w+ +)?\*?([\w.]+)(?:\[[^\]]*\])?\)(?:\.| +(?=\w))")
_OPERATOR = re.compile(
    r"(?:(?P<owner>.+?)(?:::|[.#]))??"
    r"(?P<name>operator ?(?:\(\)|\[\]|[^\w\s(]+)|\[\]=?|[-+*/%<>=!&|^~]+@?)(?P<rest>\(.*)?"
)
_CONSTRUCTOR = re.compile(r"(?:\.|::|#)(?:<init>|\.ctor|#ctor)(?=\(|$)")
# What compilers add for closures, coroutines and default arguments, and what stands in its place.
_GENERATED = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[.+](?:<>c\w*\.)?<(\w+)>\w+(?:\|\w+)?(?:<,*>)?(?:\.MoveNext)?(?:\(.*\))?$", r".\1"),
        (r"(?:lambda|\$anonfun)\$(\w+?)\$\d+(?:\(.*\))?$", r"\1"),
        (r"\$(?:default|suspendImpl|lambda[$-]\d+)$|\$(?=\.|$)", ""),
        (r"(?:::\{\{closure\}\}|::\{closure#\d+\}|::h[0-9a-f]{16})+$", ""),
        (r"(?:\.func\d+(?:\.\d+)*|-fm)(?:\(.*\))?$", ""),
    )
]
_STEP = re.compile(r"::|\??->|\??\.|[\\/:]|(?<=[\w?!])#|(?<=\w)[$+](?=\w)")
_NAME = re.compile(r"[#$@&%~*]{0,2}[\w$-]+[?!=']?")
_RECEIVERS = frozenset({"self", "this", "$this", "cls", "Self", "static"})
_ROOTS = frozenset({"global", "Elixir", "super", "$crate", "_root_"})
_FILLERS = frozenset({"prototype", "Companion"})


@dataclass(frozen=True)
class WrittenName:
    # From the outermost package to the name itself.
    steps: tuple[str, ...]
    # The text of each parameter or argument, if it has a list of them.
    parameters: tuple[str, ...] | None = None
    # Elixir's `name/2`.
    arity: int | None = None
    is_const: bool = False
    # How many type arguments the last step has. C# overloads on that.
    type_arguments: int = 0
    # Rust's `<Type as Trait>::name`.
    trait: str = ""
    # What stands before the last step. Ruby writes `#` for an instance's method.
    separator: str = ""
    # It follows `self` or `this`.
    is_member: bool = False
    # Where a stack trace says that it is.
    place: Place | None = None

    @property
    def last_names(self) -> list[str]:
        """What the index may call the last step, the most literal first."""
        name = self.steps[-1]
        bare = name.lstrip("$@&%*").removesuffix("!")
        names = [name, name.lstrip("$@&%*"), bare, re.sub(r"^[gs]et_(?=[A-Z])", "", bare)]
        return list(dict.fromkeys(names + [f"#{name}"] * (self.separator == "#")))


def read_frame(text: str) -> tuple[str, Place | None] | None:
    """The name and the place in a line of a stack trace."""
    text = unquoted(text)
    matches = (frame.fullmatch(text) for frame in _FRAMES if len(text) <= _LONGEST)
    if not (found := next(filter(None, matches), None)):
        return None
    path = found.groupdict().get("path")
    return found["name"], Place(path, int(found["line"]), None) if path else None


def read_name(text: str) -> WrittenName | None:
    """None if the text is no way of writing a name."""
    text, place = read_frame(text) or (unquoted(text), None)
    if len(text) > _LONGEST:
        return None
    # C#'s doc comments write `M:List{T}.Add(T)`, and its compiler ``List`1``.
    text = re.sub(r"(?<=\w)\{([\w, ]+)\}", r"<\1>", re.sub(r"^[TMPFE]:(?=\w+\.)", "", text))
    text = re.sub(r"`+(\d)", lambda count: f"<{',' * (int(count[1]) - 1)}>", text.rstrip(";{ "))
    if imported := next(filter(None, (each.fullmatch(text) for each in _IMPORTS)), None):
        text = ".".join(filter(None, imported.group("module", "name")))
    if keywords := _KEYWORDS.match(text):
        text = text[keywords.end() :]
    text = _GO_RECEIVER.sub(r"\1.", text.replace(".<locals>", ""), count=1)
    for pattern, replacement in _GENERATED:
        text = pattern.sub(replacement, text)
    text, trait = _without_trait(text)
    arity = None
    if found := re.fullmatch(r"(.+)/(\d{1,3})", text):
        text, arity = found[1], int(found[2])
    written = _read_call(text)
    return written and replace(written, trait=trait, arity=arity, place=place)


def _without_trait(text: str) -> tuple[str, str]:
    """Rust's `<Type as Trait>::name` and `module::<impl Trait for Type>::name`."""
    for start, end in groups(text):
        inside = text[start + 1 : end - 1]
        if text[start] != "<" or not text.startswith("::", end):
            continue
        if inside.startswith("impl "):
            trait, _, owner = inside.removeprefix("impl ").rpartition(" for ")
        elif not start:
            owner, _, trait = without_groups(inside, "<").partition(" as ")
        else:
            continue
        owner = re.sub(r"^(?:&|mut |dyn )+", "", owner)
        return owner + text[end:], without_groups(trait, "<").rpartition("::")[2]
    return text, ""


def _read_call(text: str) -> WrittenName | None:
    last = ""
    if found := _CONSTRUCTOR.search(text):
        head, last, rest = text[: found.start()], CONSTRUCTOR, text[found.end() :]
    elif found := _OPERATOR.fullmatch(text):
        head, last, rest = found["owner"] or "", found["name"], found["rest"] or ""
    else:
        cut = next((start for start, _ in groups(text) if text[start] == "("), len(text))
        head, rest = text[:cut], text[cut:]
    end = next((end for _, end in groups(rest)), 0)
    # In `make().save` the name is not the one before the brackets.
    if (rest and not end) or rest[end:].startswith((".", "::", "?.", "->")):
        return None
    type_arguments = 0 if last else count_type_arguments(head)
    head = without_groups(head, "<[").strip()
    if rest and " " in head:
        # A declaration, which starts with its modifiers and its type.
        head = head.rpartition(" ")[2].lstrip("*&")
    steps = [step for step in _STEP.split(head) if step]
    if not all(map(_NAME.fullmatch, steps)) or not (steps := steps + [last] * bool(last)):
        return None
    *outer, name = steps
    outer = [step.lstrip("@&*") for step in outer]
    is_member = bool(outer) and outer[0] in _RECEIVERS and not head.startswith("self::")
    while outer and outer[0] in _RECEIVERS | _ROOTS:
        outer.pop(0)
    separator = text[len(head) : len(head) + 1] if last else head.removesuffix(name)[-1:]
    return WrittenName(
        (*(step for step in outer if step not in _FILLERS), name),
        parameters=read_parameters(rest[1 : end - 1]) if rest else None,
        is_const=rest[end:].split()[:1] == ["const"],
        type_arguments=type_arguments,
        separator=separator,
        is_member=is_member,
    )


def count_type_arguments(text: str) -> int:
    """In the brackets that a text ends with."""
    inside = (text[start + 1 : end - 1] for start, end in groups(text) if end == len(text))
    return next((len(split_outside(each, ",")) for each in inside), 0)


def read_parameters(text: str) -> tuple[str, ...] | None:
    """What stands between the brackets, one by one. None if that is left out, as in `f(...)`."""
    text = text.strip()
    if text in ("...", "…", ".."):
        return None
    if re.fullmatch(r"(?:\w+:)+", text):
        # Swift's labels.
        return tuple(re.findall(r"\w+:", text))
    parts = (part.strip() for part in split_outside(text, ","))
    return () if text == "void" else tuple(filter(None, parts))
