"""What Rust's expressions mean once its libraries are in view: the prelude, macros and traits."""

from symscout.core import expressions as x
from symscout.core.edges import Reason
from symscout.core.symbols import CALLABLES, TYPES, Kind
from symscout.indexer.resolution.evaluator import FUEL
from symscout.indexer.resolution.modules import Module
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.standard import item_of
from symscout.indexer.resolution.type_hierarchy import expanded, substitute, with_types
from symscout.indexer.resolution.values import UNKNOWN, Shape, Value, outside, symbols
from symscout.languages.semantics import words
from symscout.multirepo.libraries.environments.cargo.crate import Crate, Crates
from symscout.multirepo.libraries.environments.cargo.iterators import Iterators
from symscout.multirepo.libraries.environments.cargo.methods import PRIMITIVES, Methods

_PRELUDE = "std/src/prelude/v1.rs"
_WRAPPERS = words("Option Result")
_UNRESOLVED = (Shape.OUTSIDE, Shape.NAMESPACE)


class RustRefiner:
    def __init__(self, resolver: Resolver, environment: Crates) -> None:
        self._resolver, self._environment = resolver, environment
        self._methods = Methods(resolver, environment)
        self._iterators = Iterators(resolver, self._methods, self._made)

    def refined(self, module: Module, expr: x.Expr, plain: Value, fuel: int) -> Value | None:
        tag = expr[0]
        if tag == x.NAME:
            return self._name(module, expr[1], expr[2], plain)
        if tag == x.MEMBER:
            return self._member(module, expr, plain, fuel)
        if tag == x.CALL:
            return self._result(module, expr, plain, fuel)
        if tag == x.INSTANCE:
            return self._instance(plain)
        if tag == x.OUTSIDE:
            return self._literal(module, plain)
        if tag == x.CONTENT:
            whole = self._resolver.held(plain, fuel)
            is_wrapped = whole.shape is Shape.INSTANCE and whole.entities[0].name in _WRAPPERS
            return (*whole.parts, UNKNOWN)[0] if is_wrapped else None
        if tag == x.ELEMENT:
            collection = self._resolver.value(module, expr[1], fuel)
            return self._iterators.item_of(module, collection).because(Reason.INFERRED_TYPE)
        if tag == x.EXPECTED and (method := self._standard_method(module, expr[1], fuel)):
            return self._iterators.callback(module, expr[1], method, fuel)
        return None

    def _name(self, module: Module, name: str, want: int, plain: Value) -> Value | None:
        home = self._environment.crate_of(module.path) if plain.shape is Shape.MODULE else None
        if home and name in home.renamed:
            # `extern crate alloc as other` means the crate, though a module has its name.
            return self._resolver.denote(module, (x.MODULE, name))
        # A macro may have the name of a crate or a module, as `vec` has.
        if want == x.WANT_CALLABLE and plain.shape in (*_UNRESOLVED, Shape.MODULE):
            crates = self._environment.macro_crates(name, module.path) if name.islower() else []
            if macro := self._macro(crates, name):
                return macro
        is_open = plain.shape in _UNRESOLVED and plain.name == name
        is_in_prelude = name[:1].isupper() or want == x.WANT_CALLABLE
        return self._in_prelude(module, name, want) if is_open and is_in_prelude else None

    def _in_prelude(self, asker: Module, name: str, want: int) -> Value | None:
        for crate in self._environment.standard_crates()[:1]:
            if prelude := self._resolver.program.module(crate.library.cite(_PRELUDE)):
                start = Value(Shape.MODULE, module=prelude)
                found = self._resolver.members.lookup(asker, start, name, want, FUEL)
                return found.with_reason(Reason.IMPORTED) if found.entities else None
        return None

    def _macro(self, crates: list[Crate], name: str) -> Value | None:
        """An exported macro belongs to its crate's root, whichever file it is written in."""
        paths = (c.library.cite(path) for c in crates for path in c.contents.macros.get(name, ()))
        for module in filter(None, map(self._resolver.program.module, paths)):
            for each in module.entities():
                if each.kind is Kind.MACRO and each.name == name:
                    return symbols([each], Reason.IMPORTED)
        return None

    def _made(self, asker: Module, name: str, *arguments: Value) -> Value:
        """A value of one of the prelude's types."""
        found = self._in_prelude(asker, name, x.WANT_TYPE)
        entities = found.entities[:1] if found else ()
        made = Value(Shape.INSTANCE, Reason.INFERRED_TYPE, entities, "", arguments)
        return made if entities else UNKNOWN

    def _literal(self, module: Module, plain: Value) -> Value | None:
        if plain.name in ("String", "Vec") and self._environment.standard_crates():
            return self._made(module, plain.name)
        if plain.name == x.LIST and len(plain.parts) == 2:
            # A range of something. That of a text is a text.
            whole = plain.parts[0]
            name = whole.entities[0].name if whole.entities else whole.name
            if name in ("str", "String"):
                return outside("str")
            is_known = whole.shape in (Shape.INSTANCE, Shape.OUTSIDE)
            return (
                outside(x.LIST, (self._iterators.item_of(module, whole),)) if is_known else UNKNOWN
            )
        return None

    def _instance(self, plain: Value) -> Value | None:
        if plain.shape is not Shape.INSTANCE:
            return None
        # Lifetimes come first among the arguments, and are no type parameters.
        extra = len(plain.parts) - len(plain.entities[0].declaration.generics)
        value = plain.with_parts(plain.parts[extra:]) if extra > 0 else plain
        meant = expanded(self._resolver, value)
        return value if meant.shape is Shape.UNKNOWN else meant.because(plain.reason)

    def _member(self, module: Module, expr: x.Expr, plain: Value, fuel: int) -> Value | None:
        _, written, name, want = expr
        receiver = self._resolver.value(module, written, fuel)
        is_sure = plain.shape is Shape.SYMBOLS and plain.reason < Reason.NARROWED_TYPE
        if receiver.shape is Shape.MODULE:
            crate = self._environment.crate_of(receiver.module.path) if receiver.module else None
            is_macro = want == x.WANT_CALLABLE and not is_sure
            return self._macro([crate], name) if crate and is_macro else None
        if name.isdigit():
            return self._numbered_field(receiver, int(name), fuel)
        if want == x.WANT_TYPE or not name.islower():
            return None
        if want != x.WANT_CALLABLE and receiver.shape is not Shape.SYMBOLS:
            return None if is_sure else self._methods.field(module, receiver, name)
        if receiver.shape is Shape.NAMESPACE and receiver.name not in PRIMITIVES:
            return None
        if receiver.shape is Shape.SYMBOLS and receiver.entities[0].kind not in TYPES:
            return None
        if is_sure and not self._environment.crate_of(plain.entities[0].module.path):
            return None
        found = self._methods.lookup(module, receiver, name)
        if found and len(found.entities) > 1:
            return self._methods.declaration_of(module, found) or found
        is_weaker = found and found.reason >= Reason.EXTENSION_IN_SCOPE and is_sure
        return None if is_weaker else found

    def _numbered_field(self, whole: Value, number: int, fuel: int) -> Value:
        if (
            whole.shape is Shape.INSTANCE
            and fuel
            and (written := whole.entities[0].declaration.type)
        ):
            fields = substitute(
                self._resolver.value(whole.entities[0].module, written, fuel - 1), whole
            )
            # A field's `pub` has been read as one more field.
            whole = fields.with_parts(tuple(each for each in fields.parts if each.name != "pub"))
        return item_of(whole, number).because(Reason.DECLARED_TYPE)

    def _standard_method(self, module: Module, call: x.Expr, fuel: int) -> Value | None:
        if call[0] != x.CALL or x.unapplied(call[1])[0] != x.MEMBER:
            return None
        callee = self._resolver.callee(module, call, fuel)
        if callee.shape is not Shape.SYMBOLS or callee.entities[0].kind not in CALLABLES:
            return None
        crate = self._environment.crate_of(callee.entities[0].module.path)
        return callee if crate and crate.library.is_standard else None

    def _result(self, module: Module, call: x.Expr, plain: Value, fuel: int) -> Value | None:
        named = x.unapplied(call[1])
        if named[0] == x.NAME and named[1] in ("Some", "Ok") and call[2] and plain.entities:
            is_wrapped = plain.entities[0].name in _WRAPPERS and not plain.parts
            inner = self._resolver.value(module, call[2][0], fuel)
            return plain.with_parts((inner,)) if is_wrapped else None
        callee = self._resolver.callee(module, call, fuel)
        if named[0] != x.MEMBER or callee.shape is not Shape.SYMBOLS:
            return None
        method = self._standard_method(module, call, fuel)
        if method and (known := self._iterators.result(module, call, method, fuel)):
            return known.because(callee.reason)
        receiver = self._resolver.value(module, named[1], fuel)
        if receiver.shape is Shape.SYMBOLS and receiver.entities[0].kind in TYPES:
            receiver = Value(Shape.INSTANCE, receiver.reason, receiver.entities[:1])
        if method and named[2] == "to_owned" and receiver.shape is not Shape.UNKNOWN:
            owned = {"str": "String", x.LIST: "Vec"}.get(receiver.name)
            return self._made(module, owned, *receiver.parts) if owned else receiver
        if self._gives_self(callee, plain):
            return receiver.because(callee.reason)
        # A slice has no definition that could name its parameter.
        is_slice = method and callee.entities[0].container.endswith("[T]")
        item = self._iterators.item_of(module, receiver) if is_slice else None
        return with_types(plain, {"T": item}) if item else None

    def _gives_self(self, callee: Value, result: Value) -> bool:
        """`Self` has been read as the trait, or as the type without its arguments."""
        method = callee.entities[0]
        if result.shape is not Shape.INSTANCE or result.parts or method.kind not in CALLABLES:
            return False
        owner = self._resolver.hierarchies.owner(method)
        receiver = callee.parts[0].entities if callee.parts else ()
        return owner is result.entities[0] and (owner.kind is Kind.TRAIT or owner in receiver)
