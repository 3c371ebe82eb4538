"""The OpenAPI document, derived from the operations and the daemon's own routes."""

import inspect
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from symscout import __version__
from symscout.core.errors import ErrorCode
from symscout.operations.framework.registry import all_operations
from symscout.server.admin import ROUTES

Schema = dict[str, Any]

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_REPO_ARGUMENT = _TEXT | {"description": "The id, path or name of a registered repository."}
_QUERY_PARAMETERS = [
    {
        "name": "repo",
        "in": "query",
        "schema": _TEXT,
        "description": "The absolute path of a folder, which this registers. The body's wins.",
    },
    {
        "name": "timeout",
        "in": "query",
        "schema": {"type": "number", "exclusiveMinimum": 0},
        "description": "Give up after this many seconds.",
    },
]


@cache
def document() -> Schema:
    results = {handler: get_type_hints(handler)["return"] for *_, handler in ROUTES}
    replies = [*(o.result for o in all_operations()), *results.values()]
    models: list[tuple[type[BaseModel], JsonSchemaMode]]
    models = [(model, "serialization") for model in replies if issubclass(model, BaseModel)]
    models += [(operation.request, "validation") for operation in all_operations()]
    references, definitions = models_json_schema(
        models, ref_template="#/components/schemas/{model}"
    )
    schemas = definitions["$defs"] | {"Failure": _failure()}

    paths: dict[str, Schema] = {}
    for operation in all_operations():
        body = references[operation.request, "validation"]
        schemas[body["$ref"].rpartition("/")[2]]["properties"]["repo"] = _REPO_ARGUMENT
        route = {
            "operationId": operation.name,
            "summary": operation.description,
            "tags": [operation.group],
            "parameters": _QUERY_PARAMETERS,
            "requestBody": {"required": True} | _json(body),
            "responses": _responses(_json(_success(references[operation.result, "serialization"]))),
        }
        paths[f"/api/query/{operation.command}"] = {"post": route}
    for method, path, handler in ROUTES:
        result = references.get((results[handler], "serialization"))
        events = {"content": {"text/event-stream": {"schema": _TEXT}}}
        identifier = {"name": "id", "in": "path", "required": True, "schema": _TEXT}
        paths.setdefault(path, {})[method.lower()] = {
            "operationId": f"daemon_{handler.__name__}",
            "summary": inspect.getdoc(handler),
            "tags": ["daemon"],
            "parameters": [identifier] * ("{id}" in path),
            "responses": _responses(_json(_success(result)) if result else events),
        }
    return {
        "openapi": "3.1.0",
        "info": {"title": "symscout", "version": __version__},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _responses(success: Schema) -> Schema:
    failure = _json({"$ref": "#/components/schemas/Failure"})
    return {
        "200": {"description": "Success"} | success,
        "default": {"description": "Failure"} | failure,
    }


def _object(required: Schema, **optional: Schema) -> Schema:
    return {"type": "object", "properties": required | optional, "required": list(required)}


def _success(result: Schema) -> Schema:
    return _object(
        {"ok": {"const": True}, "command": _TEXT, "warnings": _TEXTS, "result": result},
        repo=_object({"path": _TEXT, "id": _TEXT}) | {"type": ["object", "null"]},
        index=_object({"generation": {"type": ["integer", "null"]}, "fresh": {"type": "boolean"}}),
    )


def _failure() -> Schema:
    code = {"enum": [code.value for code in ErrorCode]}
    lines = {name: {"type": "integer"} for name in ("start_line", "end_line")}
    match = _object({"id": _TEXT, "kind": _TEXT, **lines, "signature": _TEXT})
    error = _object(
        {"code": code, "message": _TEXT, "hint": _TEXT},
        candidates=_TEXTS,
        matches={"type": "array", "items": match},
    )
    return _object(
        {"ok": {"const": False}, "command": {"type": ["string", "null"]}, "error": error}
    )
