"""An ERB template as Ruby, with what a Rails view has in scope."""

import posixpath
import re

from symscout.languages.semantics import words
from symscout.languages.templates.translation import Translation, pattern

# What `ErbImports` locates, from the nearest to the furthest. A partial's path follows `PARTIAL`.
OWN_HELPER, MAIN_HELPER, CONTROLLER, HELPERS = _SCOPES = ("@own", "@main", "@controller", "@all")
PARTIAL = "@partial/"

_KEYWORDS = words("alias begin break case class end for if in module next redo retry return then")
_TAG = pattern(r"<%(?:%|(?P<mark>#|[=-]*+)(?P<code>.*?)(?:-?%>|\Z))")
_STRICT_LOCALS = pattern(r"\s*+locals:\s*+(\(.*\))")
_RENDER = pattern(r"""\brender\b[ (]*+(?:partial: *+|:partial *+=> *+)?["']([\w/]++)["']""")


def write_erb(out: Translation) -> None:
    for scope in _SCOPES:
        out.write(f'import_all "{scope}"; ')
    stem = posixpath.basename(out.path).partition(".")[0]
    out.has_hidden_variables = stem.startswith("_")
    out.write("proc do ")
    if re.fullmatch(r"_[a-z]\w*", stem):
        # A partial's object is a variable that is named after it.
        out.write(f"{stem[1:]} = nil; " if stem[1:] not in _KEYWORDS else "")
    partials: list[re.Match[str]] = []
    for tag in _TAG.finditer(out.text):
        start, end = tag.span("code")
        if tag["mark"] == "#":
            if declared := _STRICT_LOCALS.match(out.text, start, end):
                out.has_hidden_variables = False
                for name in re.findall(r"[(,]\s*([a-z_]\w*):", declared[1]):
                    out.write(f"{name} = nil; " if name not in _KEYWORDS else "")
        elif tag["code"]:
            out.copy(start, end)
            # A comment may end the tag.
            out.write("\n")
            partials += _RENDER.finditer(out.text, start, end)
    out.write("\nend\n")
    for partial in partials:
        out.write('require "')
        out.stand_in(PARTIAL + partial[1], *partial.span(1))
        out.write('"\n')
