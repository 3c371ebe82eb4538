"""How names are looked up in a language, as far as the shared resolver must be told."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from symscout.languages.doc_tags import TagReader
from symscout.languages.imports import ImportRule
from symscout.languages.standard_calls import FunctionType, StandardCall


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True, eq=False)
class Semantics:
    # Languages of one family can refer to one another's symbols.
    family: str
    imports: type[ImportRule] = ImportRule
    # Names live in namespaces that span files, instead of each file being a module.
    global_names: bool = False
    # Each namespace around a name is searched with its own imports, before the next one out.
    nested_namespaces: bool = False
    # A module's dotted name is one word, and `A.B` is no more in scope inside `A` than elsewhere.
    flat_modules: bool = False
    # A global name is only sure to be defined if its file is loaded by a wildcard import.
    loads_files: bool = False
    # An import is a path of names looked up like any other, not a module's address.
    lexical_imports: bool = False
    # Only one that starts with a capital is: it names a type, where others name a package.
    relative_type_imports: bool = False
    # An import with no alias binds the name that its package declares, whatever its path.
    packages_name_themselves: bool = False
    # In a lexical import, the word for the enclosing module.
    parent_module: str = ""
    # Other files see what a file has imported by wildcard.
    passes_on_wildcards: bool = False
    # A bare name may be a member of the enclosing type.
    implicit_self: bool = False
    # A method and a variable may share a name.
    separate_calls: bool = False
    # A variable is visible in its whole scope, also before it is bound.
    hoists: bool = False
    # A class's body is code that runs, and sees the members defined above it.
    class_scope: bool = False
    overloads: bool = False
    # Declarations of one name are one symbol, unless they are functions with code. A module's
    # exports are named apart from its definitions.
    merges_declarations: bool = False
    # An alias may have the members of its type argument, and a map's keys are its members.
    computed_types: bool = False
    # Overloads are ranked by the conversions that their arguments need, and a function is also
    # sought beside the types of its arguments.
    ranks_conversions: bool = False
    # The constraints on a type parameter that are understood, each with the types that pass.
    type_tests: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # A pointer, an array and an iterator are each read as what they point to. These methods of a
    # standard collection give an iterator or an element.
    iterator_methods: frozenset[str] = frozenset()
    # A call that fits no overload means another function, such as one of an outside type.
    strict_arguments: bool = False
    # Type arguments are part of what a name means: `Foo` and `Foo<T>` are two types, and a call
    # writes all of a function's, unless its arguments give every one.
    reified_generics: bool = False
    # A bare name or member that turns out to be a function calls it.
    bare_calls: bool = False
    # A class is an object, whose methods are not those of its instances. A bare name is then a
    # member of `self` alone, unless its capital makes it a constant.
    class_side: bool = False
    # By custom a variable is named after its class, which helps where its value is not followed.
    names_suggest_types: bool = False
    # A module of this name in a mixin holds the methods that it gives to the class side.
    class_side_module: str = ""
    # The repository can add members to types from outside it.
    extends_outside_types: bool = False
    # But it cannot give them its traits.
    fixed_bases: bool = False
    # A method written outside its type overrides nothing.
    static_extensions: bool = False
    # A lambda can have a `this` of its own, so a bare call may be of any type's method.
    lambda_receivers: bool = False
    # The body of an anonymous class sees the members of its `@extends`.
    anonymous_classes: bool = False
    # A type's `@returns` names the types that it must be mixed with, whose members it sees.
    self_types: bool = False
    # Calling a type without `new` runs its `call_operator`, if it has one that fits.
    calls_companions: bool = False
    # A type implements an interface by having its methods.
    structural_interfaces: bool = False
    # It has no enums: the constants of a named type serve as one.
    constants_as_enums: bool = False
    # Files that end so are compiled alone: others see only their exported functions and variables.
    unit_suffixes: tuple[str, ...] = ()
    # A macro's name is global wherever it is defined, and a variant's is known outside its enum.
    leaks_names: bool = False
    # Where constructors have names: that of the one which a call of the type runs.
    default_constructor: str = ""
    self_names: frozenset[str] = frozenset()
    self_type_names: frozenset[str] = frozenset()
    super_names: frozenset[str] = frozenset()
    # The module in which a test runner finds the functions behind injected parameters.
    injected_from: str = ""
    # Generic types that behave as their first argument does: pointers, optionals, promises.
    transparent_types: frozenset[str] = frozenset()
    # Others, of which only a `content` expression gives the first argument.
    content_types: frozenset[str] = frozenset()
    # The method that is called in place of reading an attribute that holds one of its type.
    descriptor_getter: str = ""
    # Built-in types with no subtypes, each mapped to those that it converts to by itself.
    final_types: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # Standard types, each mapped to those that it derives from.
    standard_bases: Mapping[str, frozenset[str]] = field(default_factory=dict)
    # Only `new` makes an instance, so a call with a capital does not name its result's type.
    constructs_with_new: bool = False
    # What standard methods return, where that helps to tell overloads apart.
    result_types: Mapping[str, str] = field(default_factory=dict)
    # Types flow through calls: to a callback's parameters, and to a function's type parameters.
    infers_from_calls: bool = False
    # For that, the signatures of standard functions, and the generic types that are functions.
    standard_calls: Mapping[str, StandardCall] = field(default_factory=dict)
    function_types: Mapping[str, FunctionType] = field(default_factory=dict)
    # Reads the types that a doc comment states.
    doc_tags: TagReader | None = None
    # The method that runs when a value is called like a function.
    call_operator: str = ""
    # Standard types that have no such method.
    uncallable_types: frozenset[str] = frozenset()
    # Global names of the language itself.
    builtins: frozenset[str] = frozenset()
    # Members that every object has, so that using one says nothing of its type.
    universal_members: frozenset[str] = frozenset()
    # Members of standard types. On an unknown receiver, such a name proves nothing.
    common_members: frozenset[str] = frozenset()
