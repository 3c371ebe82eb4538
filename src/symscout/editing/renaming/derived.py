"""The other names that a compiler, a code generator or a framework makes from a symbol's."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from symscout.analysis.liveness.roots import decorators_of
from symscout.core.spellings import Form
from symscout.core.symbols import CALLABLES, TYPES, VALUES, Kind, Symbol
from symscout.core.words import split_identifier
from symscout.editing.renaming import name_forms
from symscout.editing.renaming.family import Family, is_member
from symscout.languages.semantics import words
from symscout.view.context import Context

USES = frozenset({Form.REFERENCE, Form.IMPORT, Form.UNKNOWN, Form.IGNORED, Form.DEFINITION})
ASSOCIATION = re.compile(r"(?:belongs_to|has_(?:one|many|and_belongs_to_many))\b")
_BOOLEAN = re.compile(r"[^=]*\bboolean\s")
_FLUENT = re.compile(r"\bfluent\s*=\s*true")
_ENTITIES = words("Document Entity MappedSuperclass Table Embeddable")


@dataclass(frozen=True)
class Derivation:
    """A name in three parts, of which the middle one is made from the symbol's name."""

    reason: str
    # Gives the middle part, or nothing for a name that has no such form.
    spell: Callable[[str], str] = str
    # Alternative patterns for the other two parts.
    starts: tuple[str, ...] = ("",)
    ends: tuple[str, ...] = ("",)
    # Patterns for what must stand before and after the name.
    lead: str = ""
    trail: str = ""
    # The parsed languages that can use it, if not all that can use the symbol.
    languages: frozenset[str] | None = None
    forms: frozenset[Form] = USES
    # Wherever it is written it is tied to the symbol, even if the repository defines it.
    is_binding: bool = False
    ignores_case: bool = False
    # It is spelt like the symbol's name today, but would not be like every new name.
    hides_word: bool = False

    def pattern(self, word: str) -> re.Pattern[str]:
        starts, ends = "|".join(self.starts), "|".join(self.ends)
        name = rf"(?P<name>(?:{starts})(?P<part>{re.escape(self.spell(word))})(?:{ends}))"
        flags = re.IGNORECASE if self.ignores_case else re.NOFLAG
        return re.compile(rf"{self.lead}(?<!\w){name}(?!\w)(?={self.trail})", flags)

    def names(self, word: str) -> set[str]:
        """The derived names that can be listed in full."""
        affixes = product(self.starts, self.ends)
        return {a + self.spell(word) + b for a, b in affixes if re.fullmatch(r"\w*", a + b)}

    def reaches(self, language: str) -> bool:
        return self.languages is None or language in self.languages


def derivations(context: Context, family: Family) -> list[Derivation]:
    found = (
        derivation
        for member in ([] if family.is_local else family.members.values())
        if (rule := _RULES.get(member.language))
        for derivation in rule(_Subject(context, family, member))
    )
    return [each for each in dict.fromkeys(found) if each.spell(family.word)]


class _Subject:
    def __init__(self, context: Context, family: Family, symbol: Symbol) -> None:
        self.context, self.family, self.symbol, self.word = context, family, symbol, family.word
        self.owner = family.owner(symbol) if is_member(symbol) else None
        self.is_field = symbol.kind is Kind.FIELD
        self.is_type = symbol.kind in TYPES
        # Its own and its type's: any of them may run a generator.
        self.decorators = {
            name
            for each in filter(None, (symbol, self.owner))
            for name in decorators_of(each, context.lines(each.path))
        }

    def accessors(
        self,
        generator_name: str,
        getter: Callable[[str], str],
        stem: Callable[[str], str],
        languages: frozenset[str] | None = None,
    ) -> Iterator[Derivation]:
        """The generated accessors. One that is written by hand is a symbol, and keeps its name."""
        made = partial(Derivation, f"{generator_name} may make this from it", languages=languages)
        if starts := tuple(s for s in ("set", "with") if self._is_generated(s + stem(self.word))):
            yield made(stem, starts)
        if not self._is_generated(getter(self.word)):
            return
        if getter(self.word) != self.word:
            yield made(getter)
        else:
            yield made(getter, trail=r"\s*\(\s*\)", hides_word=True)
            yield made(getter, lead="::", hides_word=True)

    def _is_generated(self, name: str) -> bool:
        home = self.family.home(self.symbol)
        return all(
            other.is_implicit or other.kind not in CALLABLES or self.family.home(other) != home
            for other in self.family.called(name)
        )


def _lombok(subject: _Subject) -> Iterator[Derivation]:
    owner = subject.owner
    if subject.decorators & {"Builder", "SuperBuilder"}:
        yield Derivation("it may be the builder's method", lead=r"\.", trail=r"\((?!\))")
    # These accessors have the field's own name.
    if owner is None or "record" in owner.signature.split():
        return
    if _FLUENT.search(subject.context.source(owner.path, owner.start_line, owner.name_line)):
        return
    if _BOOLEAN.match(subject.symbol.signature):
        yield from subject.accessors("Lombok", name_forms.boolean_getter, name_forms.bean)
    else:
        yield from subject.accessors("Lombok", name_forms.plain_getter, name_forms.capitalised)


def _java(subject: _Subject) -> Iterator[Derivation]:
    if subject.is_field and "lombok" in subject.context.text(subject.symbol.path):
        yield from _lombok(subject)
    if subject.symbol.kind is Kind.METHOD:
        reason = "it may be used as this property"
        yield Derivation(reason, name_forms.property_of, languages=words("kotlin"))
    yield from _jvm(subject)


def _kotlin(subject: _Subject) -> Iterator[Derivation]:
    if subject.symbol.kind in VALUES - {Kind.VARIANT}:
        yield from subject.accessors(
            "Kotlin", name_forms.kotlin_getter, name_forms.bean, words("java scala")
        )
    yield from _jvm(subject)


def _scala(subject: _Subject) -> Iterator[Derivation]:
    if subject.symbol.kind in VALUES | CALLABLES:
        yield Derivation("it may be its setter", ends=("_",), trail="=", is_binding=True)
    if subject.is_field and subject.decorators & {"BeanProperty", "BooleanBeanProperty"}:
        getter = (
            name_forms.plain_getter
            if "BeanProperty" in subject.decorators
            else name_forms.scala_boolean_getter
        )
        yield from subject.accessors("Scala", getter, name_forms.capitalised)
    yield from _jvm(subject)


def _jvm(subject: _Subject) -> Iterator[Derivation]:
    if subject.is_field and subject.decorators & _ENTITIES:
        starts, ends = (r"[a-z]\w*By(?:\w*(?:And|Or|_))?",), ("", r"[A-Z_]\w*")
        reason = "a query may be made from this name"
        yield Derivation(reason, name_forms.capitalised, starts, ends, trail=r"\(", is_binding=True)
    if subject.is_type and subject.decorators:
        reason = "an annotation may make this from it"
        yield Derivation(reason, starts=("AutoValue_", "Dagger", "Hilt_", "Immutable", "Q"))
        yield Derivation(reason, ends=("Builder", "Impl", "_", r"_\w+"))


def _csharp(subject: _Subject) -> Iterator[Derivation]:
    if subject.is_type and subject.word.endswith("Attribute"):
        yield Derivation("it may be the attribute's short name", name_forms.less_attribute)
    if subject.owner and subject.decorators & {"ObservableProperty", "RelayCommand", "Reactive"}:
        reason = "an attribute may make this from it"
        yield Derivation(
            reason, name_forms.mvvm_toolkit_name, ends=("", "Command"), forms=USES | {Form.KEY}
        )
        yield Derivation(reason, name_forms.mvvm_toolkit_name, ("On",), ("Changed", "Changing"))


def _python(subject: _Subject) -> Iterator[Derivation]:
    forms, mangled = USES | {Form.KEY, Form.QUOTED}, "Python makes this private name from it"
    if subject.owner and subject.word.startswith("__"):
        yield Derivation(mangled, starts=(f"_{subject.owner.name.lstrip('_')}",), forms=forms)
    if subject.is_type:
        yield Derivation(mangled, starts=("_",), ends=(r"__\w+",), forms=forms)
    if subject.is_type and "django" in subject.context.text(subject.symbol.path):
        yield Derivation(
            "Django may name a relation after it", str.lower, ends=("_set",), forms=forms
        )
    if subject.is_field and re.search(r"(?:Field|ForeignKey)\(", subject.symbol.signature):
        reason = "a model or form may make this from it"
        yield Derivation(reason, ends=("_id", r"__\w+"), forms=forms)
        yield Derivation(reason, starts=(r"\w+__",), ends=("", r"__\w+"), forms=forms)
        yield Derivation(reason, starts=("get_",), ends=("_display",))
        yield Derivation(reason, starts=("clean_", "validate_", "get_"))


def _ruby(subject: _Subject) -> Iterator[Derivation]:
    if subject.is_field:
        yield Derivation("it may be the attribute's variable", lead="@", languages=words("ruby"))
    if subject.symbol.signature.startswith(("belongs_to", "has_one")):
        reason, forms = "Rails makes this from it", frozenset(Form) - {Form.COMMENT}
        yield Derivation(reason, starts=("build_", "create_", "reload_"), forms=forms)
    if subject.is_type:
        lead = r"\b(?:belongs_to|has_one|has_many|has_and_belongs_to_many|resources?|factory)[ (]:"
        for spell in (name_forms.resource, name_forms.resources):
            reason = "Rails may find the class by this name"
            forms = frozenset(Form) - {Form.COMMENT}
            yield Derivation(reason, spell, lead=lead, forms=forms, is_binding=True)
        yield from _association_uses(subject)


def _association_uses(model: _Subject) -> Iterator[Derivation]:
    """An association that is renamed with its class takes its callers along."""
    made = partial(
        Derivation,
        "it may use an association that is named after the class",
        lead="(?<![@$])",
        forms=USES | {Form.KEY, Form.QUOTED},
        is_binding=True,
    )
    for spell in (name_forms.resource, name_forms.resources):
        heads = (each.signature for each in model.family.called(spell(model.word)))
        if any(ASSOCIATION.match(head) and "class_name" not in head for head in heads):
            yield made(spell, ("", "build_", "create_", "reload_"), ("", "_attributes"))
            yield made(name_forms.resource, ends=("_ids",))


def _php(subject: _Subject) -> Iterator[Derivation]:
    reason = "PHP ignores the case of this name"
    if subject.symbol.kind in CALLABLES:
        yield Derivation(reason, lead=r"(?<!\$)", trail=r"\s*\(", ignores_case=True)
    if subject.is_type:
        lead = r"\b(?:new|extends|implements|instanceof) +"
        yield Derivation(reason, lead=lead, ignores_case=True)
        yield Derivation(reason, lead=r"(?<![$>])", trail="::", ignores_case=True)
    if subject.symbol.kind is Kind.METHOD:
        yield Derivation(
            "a template may use it as this", name_forms.property_of, languages=frozenset()
        )
        yield Derivation(
            "Eloquent may offer it as this", name_forms.eloquent, forms=USES | {Form.QUOTED}
        )


def _javascript(subject: _Subject) -> Iterator[Derivation]:
    if len(split_identifier(subject.word)) > 1:
        lead = r"(?:\s[:@]|\sv-bind:)" if subject.owner else "</?"
        reason, forms = "a template may write it so", frozenset(Form) - {Form.COMMENT}
        spell = name_forms.kebab if subject.owner else name_forms.tag
        yield Derivation(
            reason, spell, lead=lead, trail="(?!-)", languages=words("vue"), forms=forms
        )


def _go(subject: _Subject) -> Iterator[Derivation]:
    start = f"Example{subject.owner.name}_" if subject.owner else "Example"
    reason = "`go vet` ties this example to it"
    yield Derivation(reason, starts=(start,), ends=("", r"_\w+"), lead="func ", is_binding=True)


def _rust(subject: _Subject) -> Iterator[Derivation]:
    if "derive" not in subject.decorators:
        return
    reason = "a derived macro may make this from it"
    if subject.is_type:
        yield Derivation(reason, ends=("Builder", "BuilderError", "Discriminants", "Iter"))
    elif subject.is_field:
        yield Derivation(reason, starts=("get_", "set_", "with_"))
    elif subject.symbol.kind is Kind.VARIANT and subject.owner:
        owner = subject.owner
        head = subject.context.source(owner.path, owner.start_line, owner.name_line)
        if re.search("IsVariant|EnumIs|EnumAsInner|Unwrap", head):
            yield Derivation(reason, name_forms.snake, ("is_", "as_", "into_", "unwrap_"))


def _dart(subject: _Subject) -> Iterator[Derivation]:
    if subject.is_type:
        reason, ends = "a generator may make this from it", ("", r"[A-Z]\w*")
        yield Derivation(reason, starts=(r"_\$+",), ends=ends, is_binding=True)


def _swift(subject: _Subject) -> Iterator[Derivation]:
    if subject.is_field and subject.decorators:
        yield Derivation("it may be its wrapper", starts=("_",))


_RULES: dict[str, Callable[[_Subject], Iterator[Derivation]]] = {
    "csharp": _csharp,
    "dart": _dart,
    "go": _go,
    "java": _java,
    "javascript": _javascript,
    "kotlin": _kotlin,
    "php": _php,
    "python": _python,
    "ruby": _ruby,
    "rust": _rust,
    "scala": _scala,
    "swift": _swift,
    "typescript": _javascript,
    "vue": _javascript,
}
