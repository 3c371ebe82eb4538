"""The ways in which one name is made from another."""

import re

from inflection import pluralize

from symscout.core.words import split_identifier

_ACCESSOR = re.compile(r"(?:get|set|is)(?=[A-Z])")
_ELOQUENT = re.compile(r"scope([A-Z]\w*)|[gs]et([A-Z]\w*)Attribute")


def snake(name: str) -> str:
    return "_".join(split_identifier(name))


def property_of(accessor: str) -> str:
    """`getURLPath` reads `urlPath`."""
    start = _ACCESSOR.match(accessor)
    rest = accessor[start.end() :] if start else ""
    return re.sub(r"^[A-Z](?:[A-Z]*(?![a-z]))?", lambda capitals: capitals[0].lower(), rest)


def kebab(name: str) -> str:
    return "-".join(split_identifier(name))


def tag(name: str) -> str:
    """One word in lower case might be an HTML element."""
    return kebab(name) if len(split_identifier(name)) > 1 else name


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def bean(field: str) -> str:
    """The setter of `isOpen` is `setOpen`."""
    return capitalised(re.sub(r"^is(?=[A-Z])", "", field))


def plain_getter(field: str) -> str:
    return f"get{capitalised(field)}"


def boolean_getter(field: str) -> str:
    return f"is{bean(field)}"


def kotlin_getter(field: str) -> str:
    return field if boolean_getter(field) == field else plain_getter(field)


def scala_boolean_getter(field: str) -> str:
    return f"is{capitalised(field)}"


def less_attribute(name: str) -> str:
    return name.removesuffix("Attribute")


def mvvm_toolkit_name(member: str) -> str:
    return capitalised(re.sub(r"^(?:m?_|On(?=[A-Z]))|Async$", "", member))


def resource(name: str) -> str:
    return snake(name.removesuffix("Controller"))


def resources(name: str) -> str:
    return pluralize(resource(name))


def eloquent(method: str) -> str:
    found = _ELOQUENT.fullmatch(method)
    return "" if not found else property_of(f"get{found[1]}") if found[1] else snake(found[2])
