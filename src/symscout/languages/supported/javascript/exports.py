"""Read the `exports` and `imports` of a `package.json`."""

import posixpath
from typing import Any

from symscout.languages.packages import string, table
from symscout.languages.supported.javascript.tsconfig import Config

PLAIN = (".js", ".jsx", ".mjs", ".cjs")
FORMATS = frozenset({"import", "require"})


def split_specifier(module: str) -> tuple[str, str]:
    """A package's name, and the path inside it."""
    parts, size = module.split("/"), 2 if module.startswith("@") else 1
    return "/".join(parts[:size]), "/".join(parts[size:])


def exported_at(manifest: dict[str, Any], subpath: str) -> tuple[object, str]:
    """What a package exports at a path, and what stands for the `*` in that."""
    written = manifest.get("exports")
    is_by_path = isinstance(written, dict) and all(key.startswith(".") for key in written)
    exports = table(written) if is_by_path else {".": written}
    return mapped(exports, f"./{subpath}" if subpath else ".")


def mapped(patterns: dict[str, object], name: str) -> tuple[object, str]:
    """The value of the best pattern for a name, and what stands for the `*` in that."""
    match = best_pattern(patterns, name)
    return (patterns[match[0]], match[1]) if match else (None, "")


def best_pattern(patterns: dict[str, object], name: str) -> tuple[str, str] | None:
    """The name itself, or else the pattern with the longest prefix and what its `*` matches."""
    if name in patterns:
        return name, ""
    fitting = [
        (len(before), len(after), pattern)
        for pattern in patterns
        for before, star, after in [pattern.partition("*")]
        if star and name.startswith(before) and name[len(before) :].endswith(after)
    ]
    if not fitting:
        return None
    start, end, pattern = max(fitting)
    return pattern, name[start : len(name) - end]


def formats_of(importer: str, manifest: dict[str, Any], config: Config) -> frozenset[str]:
    """Whether a file's imports are run as `import`, as `require`, or as either."""
    suffix, output = posixpath.splitext(importer)[1], string(config.value("module")).lower()
    if suffix in (".cjs", ".cts"):
        return frozenset({"require"})
    if suffix in (".mjs", ".mts") or manifest.get("type") == "module":
        return frozenset({"import"})
    if suffix in PLAIN or not output:
        return FORMATS
    return frozenset({"require" if output.startswith(("commonjs", "node")) else "import"})
