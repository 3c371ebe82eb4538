"""Which enum or union each match or switch is over, and which of its variants it handles."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from symscout.analysis.sum_types import Files, SumType
from symscout.core.edges import Reason
from symscout.core.files import FileRecord
from symscout.core.relations import grouped
from symscout.core.switches import Form, Label, Switch
from symscout.languages.registry import SPECS, family_of

_LANGUAGES = frozenset(spec.name for spec in SPECS if spec.switch_queries)
_WORD = re.compile(r"\w+")
_OWN_TYPE = ("", "Self", "self")


class Grade(NamedTuple):
    confidence: float
    reason: str


_NAMES_AND_USE = Grade(0.7, "its labels fit this type, which the file uses")
_NAMES_ALONE = Grade(0.5, "its labels fit only this type")
_MEMBERS = Grade(0.5, "it tests for members of this union")


class Site(NamedTuple):
    path: str
    switch: Switch
    sum_type: SumType
    subject: str
    grade: Grade
    handled: list[str]
    # The handled variants that are named only by arms with a guard.
    guarded: list[str]
    has_default: bool
    # The variants stand inside other patterns, as in `Some(State::Idle)`.
    is_nested: bool


class _Reading(NamedTuple):
    sum_type: SumType
    grade: Grade
    # The labels that are its variants, with those that each stands for.
    labels: dict[Label, list[str]]


class SiteFinder:
    def __init__(self, files: Files, choices: Iterable[SumType]) -> None:
        self._files = files
        self._by_key: defaultdict[int, list[SumType]] = defaultdict(list)
        self._by_name: defaultdict[tuple[str, str], list[SumType]] = defaultdict(list)
        for sum_type in choices:
            for key in sum_type.covered:
                self._by_key[key].append(sum_type)
            for name in sum_type.variants:
                self._by_name[family_of(sum_type.symbol.language), name].append(sum_type)
        # Switches whose labels fit several types equally well: path, line and those types.
        self.undecided: list[tuple[str, int, list[SumType]]] = []

    def sites(self, wanted: Collection[SumType], files: Iterable[FileRecord]) -> Iterator[Site]:
        """Find the sites, parsing only the files that contain the name of a variant."""
        index, words = self._files.graph.index, defaultdict[str, set[str]](set)
        for sum_type in wanted:
            names = (s.name for s in index.symbols_by_key(sum_type.covered).values())
            own = _WORD.findall(" ".join((*sum_type.variants, *names)))
            words[family_of(sum_type.symbol.language)].update(own)
        for file in files:
            sought = words.get(family_of(file.language)) if file.language in _LANGUAGES else None
            if sought and not sought.isdisjoint(_WORD.findall(self._files.text_of(file.path))):
                for switch in self._files.branching(file.path).switches:
                    yield from (s for s in self._sites(file, switch) if s.sum_type in wanted)

    def _sites(self, file: FileRecord, switch: Switch) -> Iterator[Site]:
        tests = (label for label in switch.labels if label.form in (Form.NAME, Form.LITERAL))
        by_part = grouped((label.part, label) for label in tests)
        readings: dict[tuple[SumType, str], _Reading] = {}
        for part, labels in by_part.items():
            # A single test is a condition, and not a dispatch.
            if switch.is_chain and (not part or len({label.arm for label in labels}) < 2):
                continue
            subject = part[0] if switch.is_chain else switch.subject
            reading = self._by_edges(file, labels) or self._by_names(file, switch, subject, labels)
            if reading:
                first = readings.setdefault((reading.sum_type, subject), reading)
                first.labels.update(reading.labels)
        for (sum_type, subject), (_, grade, named) in readings.items():
            handled = {name for names in named.values() for name in names}
            always = {n for label, names in named.items() if not label.is_guarded for n in names}
            parts = {label.part for label in named}
            has_default = any(
                part[: len(label.part)] == label.part
                for label in switch.labels
                if label.form is Form.WILDCARD and not label.is_guarded
                for part in parts
            )
            yield Site(
                file.path,
                switch,
                sum_type,
                subject,
                grade,
                handled=[name for name in sum_type.variants if name in handled],
                guarded=[name for name in sum_type.variants if name in handled - always],
                has_default=has_default,
                is_nested=min(map(len, parts)) > switch.is_chain,
            )

    def _by_edges(self, file: FileRecord, labels: list[Label]) -> _Reading | None:
        """The type that has most of the labels; of several, the smallest."""
        edges = self._files.edges(file.path)
        found: defaultdict[SumType, dict[Label, list[str]]] = defaultdict(dict)
        reasons: dict[SumType, Reason] = {}
        for label in labels:
            for edge in edges.get(label.position, ()):
                for sum_type in self._by_key.get(edge.target or 0, ()):
                    if edge.target and edge.reason < Reason.ONLY_NAME:
                        found[sum_type][label] = sum_type.covered[edge.target]
                        reasons[sum_type] = min(edge.reason, reasons.get(sum_type, edge.reason))
        # A class may be tested for with no thought of a union that happens to hold it.
        fitting = [
            sum_type
            for sum_type in found
            if sum_type.kind != "union" or all(label.name in sum_type.variants for label in labels)
        ]
        if not fitting:
            return None
        best = min(fitting, key=lambda c: (-len(found[c]), len(c.variants), c.symbol.id))
        named = {label: [label.name] for label in labels if label.name in best.variants}
        grade = Grade(reasons[best].confidence, reasons[best].text)
        return _Reading(best, _MEMBERS if best.kind == "union" else grade, named | found[best])

    def _by_names(
        self, file: FileRecord, switch: Switch, subject: str, labels: list[Label]
    ) -> _Reading | None:
        """Match by name, for literals and for labels that only the subject's type would resolve."""
        edges, names = self._files.edges(file.path), {label.name for label in labels}
        is_literal = all(label.form is Form.LITERAL for label in labels)
        is_known = any(
            edge.reason < Reason.ONLY_NAME for at in labels for edge in edges.get(at.position, ())
        )
        if is_known or not (len(names) > 1 if is_literal else switch.has_bare_labels):
            return None
        used = {edge.target for group in edges.values() for edge in group}
        scores = {
            sum_type: (
                sum_type.symbol.path == file.path or sum_type.symbol.key in used,
                len(names) == len(sum_type.variants),
            )
            for sum_type in self._by_name.get((family_of(file.language), labels[0].name), ())
            if names.issubset(sum_type.variants)
            and all(label.qualifier in (*_OWN_TYPE, sum_type.symbol.name) for label in labels)
            and (not sum_type.tag or _WORD.findall(subject)[-1:] == [sum_type.tag])
        }
        best = max(scores.values(), default=None)
        # Strings are too common to go by, unless something else speaks for the union.
        if best is None or (is_literal and not any(best)):
            return None
        sum_type, *others = [sum_type for sum_type in scores if scores[sum_type] == best]
        if others:
            self.undecided.append((file.path, switch.start_line, [sum_type, *others]))
            return None
        grade = _NAMES_AND_USE if best[0] else _NAMES_ALONE
        return _Reading(sum_type, grade, {label: [label.name] for label in labels})
