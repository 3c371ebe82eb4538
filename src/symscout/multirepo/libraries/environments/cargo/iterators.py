"""Carry the type of an iterator's items along a chain of calls.

The standard signatures say it with associated types and adaptors, which the resolver cannot follow.
So an iterator is a value of a type of its own, whose one argument is the item.
"""

from collections.abc import Callable

from symscout.core import expressions as x
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.signatures import signature
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, outside
from symscout.languages.semantics import words
from symscout.multirepo.libraries.environments.cargo.methods import ITERATOR, Methods, is_pointer

_KEEP_ITEMS = words(
    "by_ref chain cloned copied cycle filter fuse inspect into_iter peekable rev skip skip_while "
    "step_by take take_while"
)
_GIVE_AN_ITEM = words(
    "find last max max_by max_by_key min min_by min_by_key next next_back nth peek reduce"
)
_SPLIT_TEXT = words(
    "matches rsplit rsplit_terminator rsplitn split split_inclusive split_terminator splitn"
)
_TAKE_TWO_ITEMS = words("max_by min_by reduce")
_FOLD = words("fold try_fold")


class Iterators:
    def __init__(
        self, resolver: Resolver, methods: Methods, made: Callable[[Module, str, Value], Value]
    ) -> None:
        """`made` gives a value of one of the prelude's types, with an argument."""
        self._resolver, self._methods, self._made = resolver, methods, made

    def item_of(self, asker: Module, collection: Value) -> Value:
        if collection.shape is Shape.GENERIC:
            collection = collection.parts[0]
        if is_pointer(collection) and collection.parts:
            return self.item_of(asker, collection.parts[0])
        if collection.shape is Shape.INSTANCE:
            if collection.entities[0].name.endswith("Map") and collection.parts[1:]:
                return outside(x.TUPLE, collection.parts[:2])
            if not collection.parts or collection.entities[0].name not in ("Vec", "Option"):
                item = self._methods.associated(asker, collection, "Item")
                if item and item.shape is not Shape.UNKNOWN:
                    return item
        is_known = collection.shape in (Shape.INSTANCE, Shape.OUTSIDE) and collection.parts
        return collection.parts[0] if is_known else UNKNOWN

    def result(self, asker: Module, call: x.Expr, method: Value, fuel: int) -> Value | None:
        """What a standard method gives, if it makes an iterator or is one's."""
        name, owner = method.entities[0].name, _owner(method)
        receiver = self._resolver.value(asker, x.unapplied(call[1])[1], fuel)
        if owner == "str" and name in _SPLIT_TEXT:
            return _iterator(outside("str"))
        if owner not in (ITERATOR, "DoubleEndedIterator") and name != "into_iter":
            return None
        item = self.item_of(asker, receiver)
        if name in _KEEP_ITEMS:
            return _iterator(item)
        if name in _GIVE_AN_ITEM:
            return self._made(asker, "Option", item)
        if name == "enumerate":
            return _iterator(outside(x.TUPLE, (outside("usize"), item)))
        if name == "flatten":
            return _iterator(self.item_of(asker, item))
        if name == "collect":
            return self._collected(asker, call, item, fuel)
        given = self._resolver.value(asker, x.given(call, 0), fuel) if call[2] else UNKNOWN
        if name == "zip":
            return _iterator(outside(x.TUPLE, (item, self.item_of(asker, given))))
        returned = given.parts[x.RETURNED] if given.name == x.FUNCTION and given.parts else UNKNOWN
        if name == "find_map":
            return self._made(asker, "Option", self.item_of(asker, returned))
        if name in ("filter_map", "flat_map", "map_while"):
            return _iterator(self.item_of(asker, returned))
        return _iterator(returned) if name == "map" else None

    def _collected(self, asker: Module, call: x.Expr, item: Value, fuel: int) -> Value:
        if call[1][0] != x.APPLIED or not call[1][2]:
            return UNKNOWN
        made = self._resolver.value(asker, call[1][2][0], fuel)
        is_open = len(made.parts) == 1 and not (made.parts[0].entities or made.parts[0].parts)
        return made.with_parts((item,)) if is_open and item != UNKNOWN else made

    def callback(self, asker: Module, call: x.Expr, method: Value, fuel: int) -> Value | None:
        """The signature of the closure that an iterator's method takes."""
        if _owner(method) != ITERATOR:
            return None
        name = method.entities[0].name
        item = self.item_of(asker, self._resolver.value(asker, x.unapplied(call[1])[1], fuel))
        before = [UNKNOWN] if name in _FOLD else [item] if name in _TAKE_TWO_ITEMS else []
        return signature(UNKNOWN, UNKNOWN, [*before, item])


def _owner(method: Value) -> str:
    return method.entities[0].container.rpartition(":")[2]


def _iterator(item: Value) -> Value:
    return outside(ITERATOR, (item,))
