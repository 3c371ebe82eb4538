"""The capture names that queries may use. `docs/languages.md` says what each one means.

A pattern has one *subject* capture, which says what was found, and any of that subject's *parts*.
"""

from symscout.core.symbols import PASSAGES, Kind

DEFINITIONS = {f"definition.{kind}": kind for kind in Kind if kind not in PASSAGES}
MARKS = ("doc", "public", "private", "test", "stub")

SUBJECTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(DEFINITIONS, ("name", "body", "container")),
    "extension": ("name", "container"),
    "wrapper": ("wrapped",),
    "injection": (),
    "scope": (),
    "comment": (),
    "decorator": (),
    "export": (),
    **dict.fromkeys(MARKS, ()),
}
