"""What no query captures about one word: whether it is text, a key, or shorthand for a pair.

This is read from the node names and punctuation that grammars share.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from tree_sitter import Node

from symscout.core.spellings import Shorthand
from symscout.languages.parsing.source import Source

_COMMENT = re.compile(r"comment|^pod$|shebang|hash_bang")
_TEXT = re.compile(
    r"string|heredoc|nowdoc|regex|sigil|quoted|atom|_symbol$|char(?:acter)?_literal|^word$"
    r"|^(?:jsx_|line_str_|multi_line_str_)?text$|attribute_value|escape_sequence"
)
_MARKUP = re.compile(r"(?:jsx_)?text")
_CODE = re.compile(r"identifier|interpolat(?:ion|ed_expression)$|substitution|^(?:name|constant)$")
_KEYED = re.compile(
    r"^(?:pair|pair_pattern|keyed_element|field|field_pattern|property_signature|method_signature"
    r"|subpattern|keyword_pattern|label|element_value_pair|(?:shorthand_)?field_initializer)$"
    r"|argument(?:_label)?$"
)
_LIST = re.compile(r"argument|_list$|_suffix$|^(?:literal_value|selector)$")
_SHORTHANDS = re.compile(r"^shorthand_(?:property_identifier|field_)")
_PATH = re.compile(r"[\w$@?!=]+(?:(?:\.|::?|[#@\\]+|->)[\w$?!=]+)*")
_ANONYMOUS_CLASSES = ("given_definition", "instance_expression", "object_literal")
_QUOTES = "\"'`:"
_AFTER_KEY = (":", "=", "?", "type_annotation", "formal_parameters")
_DEEPEST = 4


def leaf_at(roots: Sequence[Node], start: int, end: int) -> Node:
    """In the innermost tree that covers these bytes."""
    covering = (root for root in reversed(roots) if root.start_byte <= start < root.end_byte)
    root = next(covering, roots[0])
    return root.descendant_for_byte_range(start, end) or root


def outward(node: Node | None) -> Iterator[Node]:
    """The node and its ancestors, innermost first."""
    while node:
        yield node
        node = node.parent


def is_comment(leaf: Node) -> bool:
    return any(_COMMENT.search(node.type) for node in islice(outward(leaf), _DEEPEST))


def is_in_anonymous_class(name: Node) -> bool:
    """Whether the definition of this name stands directly in the body of one."""
    bodies = (node for node in islice(outward(name), _DEEPEST) if node.type.endswith("_body"))
    body = next(bodies, None)
    return bool(body and body.parent and body.parent.type in _ANONYMOUS_CLASSES)


def is_text(leaf: Node) -> bool:
    for node in islice(outward(leaf), 2):
        if _CODE.search(node.type):
            return False
        if _TEXT.search(node.type):
            return True
    return False


def is_naming(leaf: Node, word: str, source: Source) -> bool:
    """Whether a string could be looked up as code: `name`, `module.name`, or a quoted type."""
    around = [node.type for node in islice(outward(leaf), _DEEPEST)]
    if "type" in around or "quoted_word_list" in around:
        return True
    text = source.text_of(leaf).lstrip("@").strip(_QUOTES)
    if _MARKUP.fullmatch(leaf.type) or not _PATH.fullmatch(text.removeprefix(".")):
        return False
    # `name.txt` is a file, but `Name.method` is a path.
    return text == word or word[0].isupper() or not text.startswith(f"{word}.")


def is_bare_field(name: Node) -> bool:
    """Go lets a literal inside another leave out its type, and then a field reads as a variable."""
    element = name.parent
    entry = element.parent if element and element.type == "literal_element" else None
    literal = entry.parent.parent if entry and entry.parent else None
    if not (entry and literal and entry.type == "keyed_element" and entry.child(0) == element):
        return False
    written = literal.child_by_field_name("type")
    return written is None or written.type in ("struct_type", "generic_type")


def may_be_field_in_macro(name: Node) -> bool:
    """A macro's tokens have no syntax, so a field after `.` or in `S { a: 1, b }` looks bare."""
    before, after = name.prev_sibling, name.next_sibling
    if not (name.parent and name.parent.type.startswith("token_") and before):
        return False
    opening = name.parent.child(0)
    is_entry = before.type in ("{", ",") and after is not None and after.type in (":", ",", "}")
    return before.type == "." or (is_entry and opening is not None and opening.type == "{")


def holder_of_key(leaf: Node) -> Node | None:
    """The type or callee before a key's list, or else the key itself. None if it is no key."""
    entry = next((n for n in islice(outward(leaf.parent), 2) if _KEYED.search(n.type)), None)
    if leaf.type in ("hash_key_symbol", "keyword") or _SHORTHANDS.search(leaf.type):
        entry = entry if entry and entry == leaf.parent else leaf
    elif not (entry and entry.start_byte == leaf.start_byte and _has_value(entry, leaf)):
        return None
    while entry.parent and _LIST.search(entry.parent.type) and not entry.parent.prev_named_sibling:
        entry = entry.parent
    group = entry.parent
    if group and group.type == "struct_pattern":
        return group.child_by_field_name("type") or leaf
    return (group.prev_named_sibling if group and _LIST.search(group.type) else None) or leaf


def _has_value(entry: Node, key: Node) -> bool:
    after = key.next_sibling or (key.parent.next_sibling if key.parent else None)
    return bool(_SHORTHANDS.search(entry.type) or (after and after.type in _AFTER_KEY))


def shorthand(leaf: Node, root: Node, source: Source) -> Shorthand | None:
    parent = leaf.parent
    if parent is None:
        return None
    if _SHORTHANDS.search(leaf.type) or _SHORTHANDS.search(parent.type):
        start = parent.start_byte if parent.type == "field_pattern" else leaf.start_byte
        return Shorthand(len(source.text(start, leaf.start_byte)), 0, ": ")
    if leaf.type == "hash_key_symbol" and parent.child_by_field_name("value") is None:
        return Shorthand(0, 1, ": ")
    entry = parent if parent.type == "member_access_expression" else leaf
    if entry.parent and entry.parent.type == "anonymous_object_creation_expression":
        sides = entry.prev_sibling, entry.next_sibling
        if entry.end_byte == leaf.end_byte and all(side and side.type != "=" for side in sides):
            return Shorthand(len(source.text(entry.start_byte, leaf.start_byte)), 0, " = ")
    # Svelte's `<Card {title} />`, whose word belongs to the script's tree.
    outer = root.descendant_for_byte_range(*leaf.byte_range)
    attribute = outer.parent if outer and outer.byte_range == leaf.byte_range else None
    if attribute and attribute.type == "attribute_name":
        return Shorthand(len(source.text(attribute.start_byte, leaf.start_byte)), 0, "=")
    return None
