"""The keys under which an interface's declarations and extensions can be found.

They are stored beside it, so that a program can index every file's names without unpacking any.
"""

from array import array
from typing import Final

from symscout.core.expressions import LIST
from symscout.core.facts import Declaration, Extension, Interface
from symscout.core.symbols import Kind

# The tables in which something is looked up. The keys of these three go after the file's prefix.
BY_FULL_NAME: Final = 0
CONSTRUCTORS_OF: Final = 1
EXTENSIONS_AT: Final = 2
# These go by a bare name.
BY_NAME: Final = 3
MACROS: Final = 4
RECEIVER_METHODS: Final = 5
EXTENSIONS_OF: Final = 6

# A posting is two 64-bit numbers: the key, and the row in the interface followed by the table.
POSTING_BYTES: Final = 16
TABLE_BITS: Final = 3

# A key is the text's bytes as one number, modulo a prime. So the key of a full name follows from
# those of its two parts, and with this prime the product fits in 64 bits.
SHORT_PRIME: Final = 2_147_483_629
# With this one, no two names of a program have the same key in practice.
_LONG_PRIME: Final = 3_260_954_456_333_195_593


def full_key(text: str) -> int:
    return int.from_bytes(text.encode("utf-8", "replace"), "little") % SHORT_PRIME


def name_key(name: str) -> int:
    return int.from_bytes(name.encode("utf-8", "replace"), "little") % _LONG_PRIME


def weight_after(prefix: str) -> int:
    """`full_key(prefix + rest)` is `full_key(prefix) + weight_after(prefix) * full_key(rest)`."""
    return pow(256, len(prefix.encode("utf-8", "replace")), SHORT_PRIME)


def postings_of(interface: Interface) -> bytes:
    """They hold for any language. Whoever finds one checks whether it counts in the file's own."""
    found: list[int] = []
    for row, declaration in enumerate(interface.declarations):
        name, qualified_name = declaration.name, declaration.name_in_package
        key, place = name_key(name), row << TABLE_BITS
        found.extend((key, place | BY_NAME, full_key(qualified_name), place | BY_FULL_NAME))
        if leaked := leaked_name(declaration):
            found.extend((full_key(leaked), place | BY_FULL_NAME))
        if declaration.kind is Kind.CONSTRUCTOR:
            container = qualified_name[: -len(name) - 1]
            found.extend((full_key(container and f"{container}."), place | CONSTRUCTORS_OF))
        if declaration.kind is Kind.MACRO:
            found.extend((key, place | MACROS))
        if declaration.receiver or (
            declaration.parameters and declaration.parameters[0].is_receiver
        ):
            found.extend((key, place | RECEIVER_METHODS))
    for row, extension in enumerate(interface.extensions):
        found.extend((full_key(extension.prefix), row << TABLE_BITS | EXTENSIONS_AT))
        found.extend((name_key(_extended_name(extension)), row << TABLE_BITS | EXTENSIONS_OF))
    return array("q", found).tobytes()


def leaked_name(declaration: Declaration) -> str | None:
    """Its second qualified name, in a language that `leaks_names`."""
    kind = declaration.kind
    if kind is Kind.MODULE and declaration.is_stub:
        return declaration.name
    if kind is not Kind.VARIANT and kind is not Kind.MACRO:
        return None
    *outer, name = declaration.qualified_name.split(".")
    if not outer:
        return None
    return name if kind is Kind.MACRO else ".".join((*outer[:-1], name))


def _extended_name(extension: Extension) -> str:
    return LIST if extension.prefix.endswith("]") else extension.prefix.rpartition(".")[2]
