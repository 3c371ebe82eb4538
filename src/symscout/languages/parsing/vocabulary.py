"""The captures that queries may use. `docs/adding-a-language.md` says what each one means.

A pattern has one *subject* capture, which says what was found, and any of that subject's *parts*.
"""

from symscout.core.symbols import PASSAGES, Kind

DEFINITIONS = {f"definition.{kind}": kind for kind in Kind if kind not in PASSAGES}
MARKS = ("doc", "public", "private", "test", "stub", "property", "member")
BINDINGS = (
    "variable",
    "parameter",
    "assignment",
    "attribute",
    "generic",
    "export",
    "property",
    "injected",
    "outer",
    "narrowed",
    "alias",
    "delegate",
    "result",
)

Subjects = dict[str, tuple[str, ...]]

SUBJECTS: Subjects = {
    **dict.fromkeys(
        DEFINITIONS, ("name", "body", "container", "parameters", "declarator", "target")
    ),
    "extension": ("name", "container", "path"),
    "wrapper": ("wrapped",),
    "continuation": ("name",),
    "injection": (),
    "scope": (),
    "scope.block": (),
    "comment": (),
    "decorator": (),
    "heredoc": (),
    "heredoc.body": (),
    "export": (),
    **dict.fromkeys(MARKS, ()),
    **dict.fromkeys(("side.class", "side.both"), ()),
    "reference.call": ("name", "receiver", "generics", "arguments", "argument", "holder"),
    "reference.read": ("name", "receiver", "generics"),
    "reference.write": ("name", "receiver"),
    "reference.value": ("name", "receiver", "arity"),
    "reference.type": ("name", "receiver", "generics"),
    "implied": ("receiver", "arguments", "argument"),
    "ignore": (),
    "expression.same": ("value",),
    "expression.cast": ("type",),
    "expression.new": ("type", "arguments", "generics"),
    "expression.generic": ("type", "arguments"),
    "expression.element": ("value",),
    "expression.content": ("value",),
    "expression.either": ("value",),
    "expression.typeof": ("value", "type", "key"),
    "expression.tuple": (),
    "expression.struct": ("body",),
    "expression.field": ("type",),
    "expression.super": (),
    "expression.own": (),
    "expression.returned": (),
    "expression.argument": ("value", "type", "arguments"),
    "expression.class": ("value",),
    "expression.result": ("name", "receiver"),
    "expression.builtin": ("type", "value"),
    "expression.module": ("module",),
    "expression.function": ("parameters", "value"),
    "expression.signature": ("parameters", "receiver", "type"),
    "expression.operator": ("name", "receiver", "arguments", "argument"),
    "expected": ("type", "value", "within", "key"),
    **{
        f"binding.{form}": (
            "name",
            "receiver",
            "type",
            "value",
            "key",
            "items",
            "optional",
            "rest",
            "pointer",
            "body",
            "destructuring",
        )
        for form in BINDINGS
    },
    "readonly": (),
    "accessor": ("name", "type"),
    "returns": (),
    "result": (),
    "callable": (),
    "extends": (),
    "base": (),
    "mixin": (),
    "implements": (),
    "package": ("body",),
    "import.module": ("module", "alias"),
    "import.name": ("module", "name", "alias"),
    "import.all": ("module",),
    "import.only": ("module", "value"),
    "import.group": ("module",),
    "import.list": ("module",),
}

# For each language's `switches.scm`, which `docs/adding-a-language.md` describes.
SWITCH_SUBJECTS: Subjects = {
    "switch": ("value",),
    **dict.fromkeys(("case", "default", "guarded", "pattern.any"), ()),
    **dict.fromkeys(("pattern.either", "pattern.both"), ("part",)),
    "pattern.nested": ("name", "part"),
    "pattern.test": ("value", "part"),
    "union": ("name", "pattern"),
    "tag": ("name", "value"),
    "constant": ("name", "type", "value"),
}
