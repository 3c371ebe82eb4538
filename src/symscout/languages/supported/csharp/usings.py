"""The namespaces that a project file imports for every source file."""

import re
from collections.abc import Iterable

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.imports import ProjectImport
from symscout.languages.packages import first
from symscout.languages.semantics import words

_USING = lazy_pattern(r"<Using\s[^<>]*>(?:(?<!/>)(?:\s*<(\w+)>[^<]*</\1>)*)?")
_TYPE_ARGUMENTS = lazy_pattern(r"(?s)(?:<|&lt;).*")
_BASE = words(
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading "
    "System.Threading.Tasks"
)
_HOSTING = words(
    "Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection "
    "Microsoft.Extensions.Hosting Microsoft.Extensions.Logging"
)
_WEB = words(
    "Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting Microsoft.AspNetCore.Http "
    "Microsoft.AspNetCore.Routing System.Net.Http.Json"
)
# What `ImplicitUsings` adds for each SDK. Applications put their own extensions in these.
_IMPLICIT = {
    "Microsoft.NET.Sdk.Web": _HOSTING | _WEB,
    "Microsoft.NET.Sdk.Worker": _HOSTING,
    "Microsoft.NET.Sdk.BlazorWebAssembly": _HOSTING - {"Microsoft.Extensions.Hosting"},
}


def address(written: str) -> str:
    """The dotted name in a `using`, without `global::` or type arguments."""
    return _TYPE_ARGUMENTS.sub("", written).strip().rpartition("::")[2]


def declared_usings(manifests: Iterable[str]) -> list[ProjectImport]:
    """From the texts of a project's files, in the order of reading. Conditions count as true."""
    text = "\n".join(manifests)
    found: dict[ProjectImport, None] = {}
    switches = re.findall(r"<ImplicitUsings\b[^<>]*>\s*(\w*)", text)
    if switches and switches[-1].lower() in ("enable", "true"):
        sdks = re.findall(r"""\bSdk\s*=\s*["']([\w.]+)""", text)
        implicit = _BASE.union(*(_IMPLICIT.get(sdk, ()) for sdk in sdks))
        found = dict.fromkeys(map(ProjectImport, sorted(implicit)))
    for match in _USING.finditer(text):
        alias = _setting("Alias", match[0])
        for name in filter(None, map(address, _items("Include", match[0]))):
            found[ProjectImport(name, alias)] = None
        for name in map(address, _items("Remove", match[0])):
            found.pop(ProjectImport(name), None)
    return list(found)


def _items(name: str, element: str) -> list[str]:
    return _TYPE_ARGUMENTS.sub("", _setting(name, element)).split(";")


def _setting(name: str, element: str) -> str:
    """It may be an attribute or a child."""
    return first(rf"""\b{name}(?:\s*=\s*["']|>)([^"'<]*)""", element)
