"""What outside programs rely on, as named facts. Run this module to record them."""

import argparse
import json
import math
import re
from functools import partial
from pathlib import Path

import symscout
from symscout.cli import commands
from symscout.cli.arguments import Parser
from symscout.cli.output import Output
from symscout.cli.session import Session
from symscout.core.errors import ErrorCode
from symscout.core.settings import REPOSITORY_KEYS, Settings
from symscout.operations.framework.registry import all_operations
from symscout.server import openapi
from symscout.server.mcp.selection import DEFAULT_TOOLS, RUNNER
from symscout.server.replies import STATUS_OF
from symscout.workspace.repository_cache import RepositoryCache

RECORD = Path(__file__).with_name("contract.json")
# The keys of a fact that hold a type, and a class's name in one.
_TYPED = ("type", "result")
_CLASS = re.compile(r"\b[A-Z]\w*")
_BOUNDS = {
    "least": ("minimum", "exclusiveMinimum", "minLength", "minItems"),
    "most": ("maximum", "maxLength", "maxItems"),
}


def current():
    document = openapi.document()
    parts = _operations(), _commands(), _routes(document), _types(document), _settings(), _names()
    return json.loads(json.dumps({name: fact for part in parts for name, fact in part}))


def recorded():
    return json.loads(RECORD.read_text("utf-8"))


def breaks(old, new):
    """How `new` fails a program that was written for `old`."""
    matched = _matched(old, new)
    arguments = tuple(f"type {fact['request']}." for fact in old.values() if "request" in fact)
    for name, fact in matched:
        if name not in new:
            yield f"{name} is gone"
        elif not _keeps(fact, new[name], is_argument=name.startswith(arguments)):
            yield f"{name} was {fact}, and is {new[name]}"
    known = {name for name, _ in matched}
    for name in sorted(new.keys() - known):
        if new[name].get("required") and name.rpartition(".")[0] in known:
            yield f"{name} is new, and required"


def unrecorded(old, new):
    """The names of the facts in `new` that `old` lacks or states otherwise."""
    same = {name for name, fact in _matched(old, new) if new.get(name) == fact}
    return sorted(new.keys() - same)


def _matched(old, new):
    """The facts of `old`, with each unexported class under the name that it has in `new`.

    No program can name such a class, so its counterpart is whichever now stands in its place.
    """
    used = {name for fact in old.values() for name in _classes_in(fact)}
    private = {name: [] for name in used if f"python {name}" not in old}
    matched = []
    for name, fact in old.items():
        owner = _CLASS.search(name) if name.startswith("type ") else None
        private.get(owner and owner[0], matched).append((name, fact))

    seen = set()
    # The list grows as the walk reaches more classes.
    for position, (name, fact) in enumerate(matched):
        places = zip(_classes_in(fact), _classes_in(new.get(name, {})), strict=False)
        renames = {was: now for was, now in places if was in private}
        matched[position] = name, _renamed(fact, renames)
        for was, now in sorted(renames.items() - seen):
            matched += [(field.replace(was, now, 1), inner) for field, inner in private[was]]
        seen |= renames.items()
    return matched


def _classes_in(fact):
    return [name for key in _TYPED for name in _CLASS.findall(fact.get(key, ""))]


def _renamed(fact, renames):
    return fact | {
        key: _CLASS.sub(lambda found: renames.get(found[0], found[0]), fact[key])
        for key in _TYPED
        if key in fact
    }


def _keeps(old, new, *, is_argument):
    rules = {
        "choices": lambda was, now: set(was or ()) <= set(now or ()),
        "least": lambda was, now: now is None or now <= (-math.inf if was is None else was),
        "most": lambda was, now: now is None or now >= (math.inf if was is None else was),
        "required": lambda was, now: was or not now,
    }
    if is_argument:
        # An argument may come to take a further type. A result may not.
        rules["type"] = lambda was, now: now == was or str(now).startswith(f"{was} or ")
    return all(
        rules[key](old.get(key), new.get(key)) if key in rules else old.get(key) == new.get(key)
        for key in old.keys() | (new.keys() & rules.keys())
    )


def _operations():
    for each in all_operations():
        fact = {"command": each.command, "group": each.group, "writes": each.writes}
        fact |= {"request": each.request.__name__, "result": each.result.__name__}
        optional = {"main": each.main, "second": each.second, "text": each.text_defaults}
        yield f"operation {each.name}", fact | {k: v for k, v in optional.items() if v}
        for name, presets in each.shorthands.items():
            yield f"shorthand {name}", {"operation": each.name, "presets": presets}


def _commands():
    """Every command, verb and flag, and the flags' choices, as the parsers have them."""
    session = Session(Output.standard(), ".", {}, RepositoryCache(watch=False), lambda *_: None)
    parser_of, common = partial(commands._parser_of, session), Parser("", "").flags
    words = {"-": common, "symscout": [*commands._names(), "help"]}
    for name in commands._names():
        verbs = words[f"symscout {name}"] = parser_of([name]).verbs
        for typed in ([name], *([name, verb] for verb in verbs)):
            parser, line = parser_of(typed), " ".join(["symscout", *typed])
            flags = words[f"{line} -"] = {
                flag: action
                for flag, action in parser.flags.items()
                if flag not in common and action.help != argparse.SUPPRESS
            }
            for flag, action in flags.items():
                words[f"{line} {flag}"] = parser.choices.get(flag) or action.choices
    for line, choices in words.items():
        if choices:
            yield f"after {line}", {"choices": sorted(choices)}


def _routes(document):
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            ((kind, content),) = route["responses"]["200"]["content"].items()
            result = content["schema"].get("properties", {}).get("result")
            fact = {"result": _type(result) if result else kind}
            parameters = [parameter["name"] for parameter in route["parameters"]]
            yield f"route {method.upper()} {path}", fact | {"choices": parameters}
    envelope = document["paths"]["/api/query/search"]["post"]["responses"]["200"]
    yield from _fields("type Envelope", envelope["content"]["application/json"]["schema"], False)


def _types(document):
    schemas = document["components"]["schemas"]
    inputs = {each.request.__name__ for each in all_operations()}
    for name, schema in schemas.items():
        yield from _fields(f"type {name}", schema, name in inputs)


def _fields(name, schema, is_input):
    yield name, _described(schema)
    for field, inner in schema.get("properties", {}).items():
        is_required = is_input and field in schema.get("required", ())
        if "properties" in inner:
            yield from _fields(f"{name}.{field}", inner, is_input)
        else:
            yield f"{name}.{field}", _described(inner) | ({"required": True} if is_required else {})


def _described(schema):
    fact = {"type": _type(schema)} | {k: schema[k] for k in ("default", "const") if k in schema}
    for part in (schema, *schema.get("anyOf", ()), schema.get("items", {})):
        fact |= {"choices": part["enum"]} if "enum" in part else {}
        fact |= {name: part[key] for name, keys in _BOUNDS.items() for key in keys if key in part}
    return fact


def _type(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(_type, options))
    if isinstance(inner := schema.get("items") or schema.get("additionalProperties"), dict):
        return f"{schema['type']} of {_type(inner)}"
    return str(schema.get("type", "any"))


def _settings():
    yield from _fields("settings", Settings.model_json_schema(), True)
    yield "settings of a repository", {"choices": sorted(REPOSITORY_KEYS)}


def _names():
    for name in symscout.__all__:
        yield f"python {name}", {}
    for name in ("Repository", "SymscoutError"):
        members = [each for each in vars(getattr(symscout, name)) if not each.startswith("_")]
        yield f"python {name}", {"choices": sorted(members)}
    for name in (*DEFAULT_TOOLS, RUNNER):
        yield f"default tool {name}", {}
    for code in ErrorCode:
        yield f"error {code}", {"exit": code.exit_status, "http": STATUS_OF[code]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--breaking", action="store_true", help="Record removals and changes too.")
    may_break, facts = parser.parse_args().breaking, current()
    if not may_break and (found := list(breaks(recorded(), facts))):
        raise SystemExit("\n".join([*found, "Nothing is recorded. --breaking accepts these."]))
    # A line for each fact, so that a diff reads as a list of changes.
    lines = (f"{json.dumps(name)}: {json.dumps(facts[name])}" for name in sorted(facts))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    main()
