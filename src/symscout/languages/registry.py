"""The supported languages, and which of them a file is written in."""

import posixpath
import re
from importlib import import_module
from pathlib import Path
from typing import Protocol

from symscout.languages import supported
from symscout.languages.notebooks.script import is_notebook, kernel_language
from symscout.languages.spec import LanguageSpec

_FOLDERS = sorted(
    path.parent.name for path in Path(supported.__file__).parent.glob("*/__init__.py")
)
SPECS: tuple[LanguageSpec, ...] = tuple(
    spec for folder in _FOLDERS for spec in import_module(f"{supported.__name__}.{folder}").SPECS
)
PLAIN_TEXT = "text"
ENV = "env"
LANGUAGE_NAMES = frozenset({spec.name for spec in SPECS} | {PLAIN_TEXT, ENV})

SEMANTICS = {spec.name: spec.semantics for spec in SPECS if spec.semantics}
BY_GRAMMAR = {spec.grammar: spec for spec in SPECS if spec.grammar and not spec.is_template}
# The languages of templates, each with that of its code.
TEMPLATE_HOSTS = {spec.name: BY_GRAMMAR[spec.grammar].name for spec in SPECS if spec.is_template}
_BY_EXTENSION = {extension: spec for spec in SPECS for extension in spec.extensions}
_BY_FILENAME = {name: spec for spec in SPECS for name in spec.filenames}
_BY_INTERPRETER = {program: spec for spec in SPECS for program in spec.interpreters}
# A dialect does not stand for its language.
_BY_NAME = {spec.name: spec for spec in sorted(SPECS, key=lambda spec: spec.grammar == spec.name)}
# An Objective-C header may hold C++, but not the reverse.
_SHARING = sorted((spec for spec in SPECS if spec.shared_extension), key=lambda s: s.name == "cpp")
_PATTERNED = [(spec.name_pattern, spec) for spec in SPECS if spec.name_pattern]
_SHEBANG = re.compile(r"#![ \t]*(?:\S*/)?(?:env[ \t]+(?:(?:-|\w+=)\S* +)*(?:\S*/)?)?([A-Za-z-]+)")
# None at all, a version's last number, or one that says only how a script is started.
_SCRIPT_EXTENSION = re.compile(r"(?:\.(?:\d+|f?cgi|command|run|wsgi))?")
_OTHER_TEXT = (".diff", ".orig", ".patch", ".rst", ".txt")


def spec_for(path: str, text: str = "") -> LanguageSpec | None:
    if is_notebook(path):
        return _BY_NAME.get(kernel_language(text))
    name = posixpath.basename(path)
    extension = posixpath.splitext(name)[1].lower()
    for other_spec in _SHARING:
        shared = other_spec.shared_extension
        if shared and shared[0] == extension and shared[1].search(text):
            return other_spec
    # Such as `.component.html`.
    double = name[name.rfind(".", 0, -len(extension)) :]
    if spec := _BY_FILENAME.get(name) or _BY_EXTENSION.get(double) or _BY_EXTENSION.get(extension):
        ambiguous = spec.ambiguous_extensions
        is_other = (
            ambiguous and text and extension in ambiguous[0] and not ambiguous[1].search(text)
        )
        return None if is_other else spec
    for pattern, spec in _PATTERNED:
        if pattern.fullmatch(name) and extension not in _OTHER_TEXT:
            return spec
    shebang = _SHEBANG.match(text) if _SCRIPT_EXTENSION.fullmatch(extension) else None
    return _BY_INTERPRETER.get(shebang[1]) if shebang else None


def parsing_name(path: str, language: str, text: str = "") -> str:
    """A name for which `spec_for` gives this language, whatever the file's own name says."""
    own = spec_for(path, text)
    if language in ("", ENV, own.name if own else PLAIN_TEXT):
        return path
    return path + (_BY_NAME[language].extensions[0] if language in _BY_NAME else ".txt")


class _InFile(Protocol):
    path: str
    language: str


def spec_of(known: _InFile, text: str = "") -> LanguageSpec | None:
    """For a file or a symbol of the index, whose language a setting may have chosen."""
    return spec_for(parsing_name(known.path, known.language, text), text)


def family_of(language: str) -> str:
    """Languages of one family can refer to one another's symbols."""
    return SEMANTICS[language].family if language in SEMANTICS else language
