"""Signals that need no query: what a unit is, where it lives, and how the code leans on it."""

import re

import numpy as np

from symscout.core.files import FileRecord, Role
from symscout.core.symbols import PASSAGES, VALUES, Kind
from symscout.core.units import LONGEST_CITED
from symscout.search.signals.registry import Values, diminishing, prior
from symscout.search.static_features import StaticFeatures

_SIDE_FOLDER = re.compile(
    r"(?i)(?:^|/)(?:(?:scripts?|tools?|docs?|\.\w+)/|_?(?:legacy|compat|deprecated)(?![a-z]))"
)


def _is_in_side_folder(file: FileRecord) -> bool:
    return bool(_SIDE_FOLDER.search(file.path))


def _depth(file: FileRecord) -> int:
    return file.path.count("/")


def _has_role(features: StaticFeatures, role: Role) -> Values:
    return np.asarray(features.catalog.roles & role.value != 0)


def _per_unit(features: StaticFeatures, by_file: Values) -> Values:
    return np.asarray(np.take(by_file, features.catalog.file_rows))


@prior("an example, or generated or vendored code", penalty=True)
def peripheral(features: StaticFeatures) -> Values:
    return _has_role(features, Role.EXAMPLE | Role.GENERATED | Role.VENDORED)


@prior("documentation or data, not code", penalty=True)
def not_code(features: StaticFeatures) -> Values:
    return _has_role(features, Role.PROSE | Role.DATA)


@prior("in a folder of tooling, documentation or legacy code", penalty=True)
def side_folder(features: StaticFeatures) -> Values:
    return _per_unit(features, features.catalog.of_files(_is_in_side_folder, bool))


@prior("deep in the tree", penalty=True)
def depth(features: StaticFeatures) -> Values:
    return diminishing(_per_unit(features, features.catalog.of_files(_depth, int)), 10)


@prior("exported", least=0.15)
def exported(features: StaticFeatures) -> Values:
    return np.asarray(features.catalog.exported)


@prior("much of the code leans on it (PageRank)", least=0.3)
def popularity(features: StaticFeatures) -> Values:
    return diminishing(features.catalog.centrality, 20)


@prior("much of the code leans on its file (PageRank)")
def file_popularity(features: StaticFeatures) -> Values:
    catalog = features.catalog
    ranks = np.bincount(catalog.file_rows, catalog.centrality * catalog.is_head, len(catalog.files))
    return diminishing(_per_unit(features, ranks), 400)


@prior("puts much of the code to work")
def fan_out(features: StaticFeatures) -> Values:
    return diminishing(features.fan_outs, 30)


@prior("long enough to do real work")
def length(features: StaticFeatures) -> Values:
    catalog = features.catalog
    return diminishing(catalog.cited_ends - catalog.cited_starts, LONGEST_CITED)


@prior("a value or a stub, with no logic of its own", penalty=True, least=0.2)
def declaration(features: StaticFeatures) -> Values:
    return np.asarray(features.catalog.is_of(VALUES) | features.catalog.is_stub)


@prior("a section of prose, or lines outside every symbol", penalty=True, least=0.2)
def passage(features: StaticFeatures) -> Values:
    return features.catalog.is_of(PASSAGES | {Kind.SECTION})
