"""Argument schemas in the small subset of JSON Schema that every model provider accepts."""

from collections.abc import Mapping
from typing import Any

from symscout.operations.framework.registry import Operation

Schema = dict[str, Any]

# Higher bounds only guard against nonsense, and are not worth an agent's tokens.
_LARGEST_BOUND_STATED = 100


def arguments_schema(operation: Operation) -> Schema:
    """A schema without references, unions or nulls.

    Some clients drop defaults and bounds, so those go into the descriptions.
    """
    schema = operation.request.model_json_schema()
    for name, value in operation.text_defaults.items():
        schema["properties"][name]["default"] = value
    return _flattened(schema, schema.get("$defs", {}))


def _flattened(schema: Schema, definitions: Mapping[str, Schema]) -> Schema:
    schema = _resolved(schema, definitions)
    flat: Schema = {"type": schema.get("type", "string")}
    if flat["type"] == "string" and ("enum" in schema or "const" in schema):
        flat["enum"] = schema.get("enum") or [schema["const"]]
    elif flat["type"] == "array":
        item = schema.get("items") or schema.get("prefixItems", [{}])[0]
        flat["items"] = _flattened(item, definitions)
    elif flat["type"] == "object":
        flat["properties"] = {
            name: _flattened(each, definitions) | _described(_resolved(each, definitions))
            for name, each in schema.get("properties", {}).items()
        }
        if required := schema.get("required"):
            flat["required"] = required
    return flat


def _resolved(schema: Schema, definitions: Mapping[str, Schema]) -> Schema:
    """A reference is followed, and a union stands for its first member."""
    if "$ref" in schema:
        inner = definitions[schema["$ref"].rpartition("/")[2]]
    elif members := schema.get("anyOf") or schema.get("oneOf"):
        inner = next(member for member in members if member.get("type") != "null")
    else:
        return schema
    own = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
    return _resolved(inner, definitions) | own


def _described(schema: Schema) -> Schema:
    parts = [schema.get("description", "")]
    if (default := schema.get("default")) and "default" not in parts[0].lower():
        shown = ", ".join(map(str, default)) if isinstance(default, list) else default
        parts.append(f"Default {'true' if default is True else shown}.")
    if (most := schema.get("maximum")) is not None and most <= _LARGEST_BOUND_STATED:
        parts.append(f"At most {most:g}.")
    return {"description": text} if (text := " ".join(parts).strip()) else {}
