"""Read manifests written in JSON with comments and trailing commas."""

import json
import re
from typing import Any

_STRING = r'("(?:\\.|[^"\\])*+")'
COMMENT = re.compile(rf"{_STRING}|//.*|/\*(?s:.*?)(?:\*/|\Z)")
TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[]}}])")


def read_object(text: str) -> dict[str, Any]:
    """A half-edited manifest declares nothing."""
    try:
        value = json.loads(TRAILING_COMMA.sub(r"\1", COMMENT.sub(r"\1", text)))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
