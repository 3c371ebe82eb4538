"""Field types and error wording shared by settings and requests."""

import json
import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, TypeAdapter, ValidationError

from symscout.core import hints
from symscout.core.errors import SymscoutError, invalid_argument, unknown_name
from symscout.core.globs import mistake_in

# Among the steps to a field, pydantic names the member of a union that it tried.
_UNION_MEMBER = re.compile(r"str|int|float|bool|.+\[.+\]")


def decode_list(value: Any) -> Any:
    """Accept a list sent as a JSON string; any other string is one item."""
    if not isinstance(value, str):
        return value
    try:
        decoded = json.loads(value)
    except (ValueError, RecursionError):
        return [value]
    is_texts = isinstance(decoded, list) and all(isinstance(item, str) for item in decoded)
    return decoded if is_texts else [value]


def split_names(value: Any) -> Any:
    """As `decode_list`, but a plain string holds comma-separated items."""
    decoded = decode_list(value)
    if isinstance(value, str) and decoded == [value]:
        return [name.strip() for name in value.split(",") if name.strip()]
    return decoded


def read_switch(value: object, name: str) -> bool:
    """True or false, in any form that a request's own switches take."""
    try:
        return TypeAdapter(bool).validate_python(value or False)
    except ValidationError:
        message = f"Bad value {value!r:.80} for {name!r}."
        raise invalid_argument(message, "Give true or false.") from None


def _decode_texts(value: Any) -> Any:
    """As `decode_list`, but the string `[]` is text: code is full of it."""
    return [value] if value == "[]" else decode_list(value)


def _valid_patterns(patterns: list[str]) -> list[str]:
    for pattern in patterns:
        if not pattern.startswith("#") and (mistake := mistake_in(pattern)):
            raise ValueError(f"the pattern {pattern!r:.80} is malformed: {mistake}")
    return patterns


def _inner_folder(written: str) -> str:
    steps = [step for step in written.split("/") if step not in ("", ".")]
    if written.startswith(("/", "~")) or "\\" in written or ".." in steps:
        raise ValueError("give a path from the repository's top, with no `..` or backslash")
    if any(step.lower() in (".git", ".hg", ".svn") for step in steps):
        raise ValueError("version control's own folder is never indexed")
    # A repository is not trusted to bring in all that its user has kept out of git.
    if not steps or "**" in written or "\0" in written or set("*?[") & set(steps[-1]):
        raise ValueError("name a folder; `*` may stand only for a folder on the way to it")
    return "/".join(steps)


def _decode_pairs(value: Any) -> Any:
    """Accept `a=b,c=d`, as an environment variable gives it."""
    if isinstance(value, str) and all("=" in pair for pair in split_names(value)):
        pairs = (pair.rpartition("=") for pair in split_names(value))
        return {key.strip(): item.strip() for key, _, item in pairs}
    return value


def _valid_keys(table: dict[str, str]) -> dict[str, str]:
    for key in table:
        if not key.strip() or key.startswith(("!", "#")):
            raise ValueError(f"{key!r:.80} is no extension, name or pattern")
    _valid_patterns(list(table))
    return table


Names = Annotated[list[str], BeforeValidator(split_names)]
Texts = Annotated[list[str], BeforeValidator(_decode_texts)]
Patterns = Annotated[Names, AfterValidator(_valid_patterns)]
ByPattern = Annotated[dict[str, str], BeforeValidator(_decode_pairs), AfterValidator(_valid_keys)]
InnerFolders = Annotated[
    list[Annotated[str, AfterValidator(_inner_folder)]], BeforeValidator(split_names)
]


def explain_invalid(
    error: ValidationError, what: str, where: str = "", model: type[BaseModel] | None = None
) -> SymscoutError:
    """Turn pydantic's first error into a sentence that names the field.

    Given a request's `model`, it spells the field as the front end does, and suggests the nearest
    name for a misspelt field of a nested object.
    """
    first = error.errors(include_url=False)[0]
    reason = first["msg"].removeprefix("Value error, ")
    if not (steps := first["loc"]):
        return invalid_argument(f"{reason}.")
    if first["type"] == "extra_forbidden" and model and len(steps) > 1:
        nested = model.model_json_schema()["$defs"].values()
        known = {name for schema in nested for name in schema.get("properties", ())}
        return unknown_name(what, str(steps[-1]), known, f" in {_location(steps[:-1])!r}{where}")
    name = hints.argument(str(steps[0])) if model and len(steps) == 1 else _location(steps)
    if first["type"] == "missing":
        return invalid_argument(f"Missing {what} {name!r}{where}.")
    return invalid_argument(f"Bad value {first['input']!r:.80} for {name!r}{where}: {reason}.")


def _location(steps: Sequence[int | str]) -> str:
    """As in `edits[1].position`."""
    inner = (step for step in steps[1:] if not _UNION_MEMBER.fullmatch(str(step)))
    return str(steps[0]) + "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in inner)
