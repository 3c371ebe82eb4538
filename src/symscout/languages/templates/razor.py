"""A Razor view or component as the C# class that it is compiled to."""

import re

from symscout.core.facts import Inclusion
from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.templates.razor_markup import Markup
from symscout.languages.templates.translation import Translation, pattern

# What `RazorImports` locates: the file's own namespace, which may be followed by how many levels
# to go up; that of its code-behind; and the nearest imports file above it.
NAMESPACE, CODE_BEHIND, IMPORTS_FILE = "_Namespace", "_CodeBehind", "_ImportsFile"
IMPORTS_FILES = {"razor": "_Imports", "cshtml": "_ViewImports"}

_DIRECTIVE = pattern(
    r"(?:^|(?<=\n))[ \t]*+@(?P<key>using(?!\s*+\()|model|inherits|implements|namespace|layout"
    r"|attribute|typeparam|inject|page|addTagHelper|removeTagHelper|tagHelperPrefix|rendermode"
    r"|preservewhitespace)\b[ \t]*+(?P<value>[^\r\n;@]*+)"
)
_COMMENT = pattern(r"@\*.*?(?:\*@|\Z)")
# A view's class is named after its path from one of these on.
_VIEW_ROOT = lazy_pattern(r"(?:^|/)((?:Areas|Pages|Views)/.*)")


def write_razor(out: Translation) -> None:
    uncommented = _COMMENT.sub(lambda comment: " " * len(comment[0]), out.text)
    directives = list(_DIRECTIVE.finditer(uncommented))
    values: dict[str, list[tuple[int, int]]] = {}
    for directive in directives:
        if directive["value"].strip():
            values.setdefault(directive["key"], []).append(directive.span("value"))
    stem, _, extension = out.path.rpartition(".")
    is_component = extension.lower() == "razor"
    name = _class_name(stem, is_component)

    def spelt(key: str) -> list[str]:
        return [out.spelling(*span).strip() for span in values.get(key, ())]

    generics = ", ".join(written.split()[0] for written in spelt("typeparam"))
    out.stand_in(f"public partial class {name}", 0, 0)
    out.write(f"<{generics}>" if generics else "")
    out.write(
        f" : {', '.join(['CodeBehind'] * is_component + spelt('inherits') or ['object'])} {{ "
    )
    model = "".join(f"{written} Model; " for written in spelt("model")[:1])
    Markup(out, {each.end("key"): each for each in directives}, model, is_component).write()
    end = len(out.text.rstrip())
    out.stand_in("}", end, end)

    _write_types(out, values)
    _write_usings(out, values.get("using", []), name, is_component)
    out.inclusions += [Inclusion("", NAMESPACE, written) for written in spelt("namespace")[:1]]


def _class_name(stem: str, is_component: bool) -> str:
    name = stem.rpartition("/")[2]
    if not (is_component or name in IMPORTS_FILES.values()):
        name = root[1] if (root := _VIEW_ROOT.search(stem)) else f"View_{name}"
    return re.sub(r"\W|^(?=\d)|^$", "_", name)


def _write_types(out: Translation, values: dict[str, list[tuple[int, int]]]) -> None:
    """The uses in directives, apart from the class so that their order does not move its lines."""
    for key in ("model", "inherits", "implements", "layout"):
        for span in values.get(key, ()):
            out.write("_ = typeof(")
            out.copy(*span)
            out.write(");")
    for span in values.get("attribute", ()):
        out.copy(*span)
        out.write(" void _Marked() {}")


def _write_usings(
    out: Translation, own: list[tuple[int, int]], name: str, is_component: bool
) -> None:
    out.write(f" using CodeBehind = {CODE_BEHIND}.{name};" * is_component)
    for span in own:
        out.write(" using ")
        out.keep(*span)
        out.write(";")
    for level in range(out.path.count("/") + 2):
        out.write(f" using {NAMESPACE}{level};")
    injected = IMPORTS_FILES["razor" if is_component else "cshtml"]
    out.write(f" using {IMPORTS_FILE}; using static {injected};")
