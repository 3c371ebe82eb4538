"""Protocol Buffers. A message is a struct, a service an interface, and an rpc its method.

Limits: options are not references, and the fields of an `extend` block are not symbols. A proto2
group is read as a message.
"""

import re

from symscout.core.lazy_patterns import lazy_pattern
from symscout.languages.semantics import Semantics
from symscout.languages.spec import LanguageSpec
from symscout.languages.supported.protobuf.imports import ProtobufImports

_UNREADABLE = lazy_pattern(
    rb"""//.*|/\*(?s:.*?)(?:\*/|\Z)|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
    # What stands around a group's name.
    rb"|\b(?P<group>(?:(?:optional|required|repeated)\s+)?group\s+)(?P<name>\w+)"
    rb"(?P<number>\s*=\s*\d+\s*(?:\[[^\][]*\]\s*)?)(?=\{)"
    rb"|\b(?P<ranges>extensions\s+\d[\w\s,]*+)(?P<options>\[[^\][]*\])"
    # The dot before a full name.
    rb"|(?<=[\s(,<{;])(?P<dot>\.)(?=[A-Za-z_])"
)


def _readable(found: re.Match[bytes]) -> bytes:
    if found["group"] and len(found["group"]) > len(b"message"):
        keyword = b"message".ljust(len(found["group"]))
        return keyword + found["name"] + b" " * len(found["number"])
    if found["ranges"]:
        return found["ranges"] + b" " * len(found["options"])
    return b" " if found["dot"] else found[0]


def _preprocess(source: bytes) -> bytes:
    return _UNREADABLE.sub(_readable, source)


SPECS = (
    LanguageSpec(
        name="protobuf",
        grammar="proto",
        queries=("protobuf/symbols.scm", "protobuf/references.scm"),
        semantics=Semantics(
            family="protobuf", imports=ProtobufImports, global_names=True, implicit_self=True
        ),
        extensions=(".proto",),
        repairable=False,
        preprocess=_preprocess,
    ),
)
