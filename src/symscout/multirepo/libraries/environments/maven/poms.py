"""Read a POM, and complete it from its parents and the bills of materials that it imports."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from xml.etree import ElementTree

from symscout.multirepo.libraries.environments.maven.caches import Artifact

_MOST_ANCESTORS = 30
_MOST_EXPANSIONS = 8
_LONGEST_VALUE = 300
# Old POMs use HTML's entities. No coordinate has one, and without them nothing can expand.
_ENTITY = re.compile(r"&\w+;")
_PROPERTY = re.compile(r"\$\{([^${}]+)}")

Module = tuple[str, str]


class Dependency(NamedTuple):
    artifact: Artifact
    scope: str = ""
    is_optional: bool = False
    exclusions: frozenset[Module] = frozenset()


@dataclass(frozen=True)
class Pom:
    artifact: Artifact = field(default=Artifact("", "", ""))
    parent: Artifact | None = None
    properties: Mapping[str, str] = field(default_factory=dict)
    dependencies: tuple[Dependency, ...] = ()
    managed: tuple[Dependency, ...] = ()


class Model(NamedTuple):
    """What Maven calls the effective POM."""

    dependencies: list[Dependency]
    managed: dict[Module, Dependency]


def read_pom(text: str) -> Pom:
    """A half-edited one declares nothing."""
    try:
        root = ElementTree.fromstring(_ENTITY.sub("", text).lstrip())
    except (ElementTree.ParseError, ValueError):
        return Pom()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    parent = next(map(_artifact, root.findall("parent")), None)
    own, inherited = _artifact(root), parent or Artifact("", "", "")
    artifact = Artifact(own.group or inherited.group, own.name, own.version or inherited.version)
    parts = [root, *filter(_is_active, root.findall("profiles/profile"))]

    def found(path: str) -> list[ElementTree.Element]:
        return [element for part in parts for element in part.findall(path)]

    moves = map(_artifact, found("distributionManagement/relocation"))
    moved = (Artifact(*(a or b for a, b in zip(to, artifact, strict=True))) for to in moves)
    return Pom(
        artifact,
        parent,
        {each.tag: (each.text or "").strip() for each in found("properties/*")},
        (*map(_dependency, found("dependencies/dependency")), *map(Dependency, moved)),
        tuple(map(_dependency, found("dependencyManagement/dependencies/dependency"))),
    )


class Models:
    def __init__(self, pom_of: Callable[[Artifact], Pom | None]) -> None:
        self._pom_of = pom_of
        self._known: dict[Artifact, Model] = {}
        self._depth = 0

    def of(self, artifact: Artifact, overrides: Mapping[str, str] | None = None) -> Model:
        if overrides:
            pom = self._pom_of(artifact) or Pom()
            return self.completed(replace(pom, properties={**pom.properties, **overrides}))
        if artifact not in self._known:
            # Bills of materials may import each other.
            self._known[artifact] = Model([], {})
            if self._depth < _MOST_ANCESTORS and (found := self._pom_of(artifact)):
                self._depth += 1
                self._known[artifact] = self.completed(found)
                self._depth -= 1
        return self._known[artifact]

    def completed(self, pom: Pom) -> Model:
        lineage = [pom]
        while len(lineage) < _MOST_ANCESTORS and (parent := lineage[-1].parent):
            lineage.append(self._pom_of(parent) or Pom())
        values = {name: value for each in lineage[::-1] for name, value in each.properties.items()}
        for start, artifact in ("", pom.artifact), ("parent.", pom.parent or ("", "", "")):
            for key, value in zip(("groupId", "artifactId", "version"), artifact, strict=True):
                values |= {f"{whose}{start}{key}": value for whose in ("project.", "pom.")}

        def expanded(lists: Iterable[Iterable[Dependency]]) -> list[Dependency]:
            return [_expanded(each, values) for listed in lists for each in listed]

        declared = expanded(each.managed for each in lineage)
        managed = by_module(each for each in declared if each.scope != "import")
        for bill in (each.artifact for each in declared if each.scope == "import"):
            managed = self.of(bill).managed | managed
        needed = by_module(expanded(each.dependencies for each in lineage))
        return Model([with_defaults(each, managed) for each in needed.values()], managed)


def by_module(dependencies: Iterable[Dependency]) -> dict[Module, Dependency]:
    """The first of each counts."""
    found: dict[Module, Dependency] = {}
    for each in dependencies:
        found.setdefault(each.artifact.module, each)
    return found


def with_defaults(own: Dependency, managed: Mapping[Module, Dependency]) -> Dependency:
    if not (default := managed.get(own.artifact.module)):
        return own
    artifact = own.artifact if own.artifact.version else default.artifact
    exclusions = own.exclusions or default.exclusions
    return Dependency(artifact, own.scope or default.scope, own.is_optional, exclusions)


def _expanded(dependency: Dependency, values: Mapping[str, str]) -> Dependency:
    def expand(text: str) -> str:
        for _ in range(_MOST_EXPANSIONS):
            if "$" not in text or len(text) > _LONGEST_VALUE:
                break
            text = _PROPERTY.sub(lambda name: values.get(name[1], name[0])[:_LONGEST_VALUE], text)
        return text

    artifact = Artifact(*map(expand, dependency.artifact))
    return dependency._replace(artifact=artifact, scope=expand(dependency.scope))


def _is_active(profile: ElementTree.Element) -> bool:
    """Unless the build is told otherwise, and on a recent JDK."""
    jdk, unset = _text(profile, "activation/jdk"), _text(profile, "activation/property/name")
    is_default = _text(profile, "activation/activeByDefault") == "true"
    return is_default or jdk.endswith(",)") or unset.startswith("!")


def _dependency(element: ElementTree.Element) -> Dependency:
    excluded = frozenset(_artifact(each).module for each in element.findall("exclusions/exclusion"))
    is_optional = _text(element, "optional") == "true"
    return Dependency(_artifact(element), _text(element, "scope"), is_optional, excluded)


def _artifact(element: ElementTree.Element) -> Artifact:
    return Artifact(*(_text(element, tag) for tag in ("groupId", "artifactId", "version")))


def _text(element: ElementTree.Element, path: str) -> str:
    return element.findtext(path, "").strip()
