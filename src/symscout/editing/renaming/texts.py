"""Say what a name is in a file that is not parsed as code of the symbol's language."""

import posixpath
import re
from functools import cached_property

from symscout.core.files import FileRecord, Role
from symscout.core.symbols import VALUES, Kind
from symscout.core.words import split_identifier
from symscout.editing.renaming.embedded import Expressions, is_run_in_prose
from symscout.editing.renaming.family import Family
from symscout.editing.renaming.naming import NAMING
from symscout.editing.renaming.sites import NEARBY, Verdict, mention, uncertain
from symscout.languages.registry import TEMPLATE_HOSTS
from symscout.languages.semantics import words

# By family: the extensions of code that is not parsed, and can use that family's symbols.
_SAME_RUNTIME = {
    "bash": words("bats ksh zsh"),
    "c": words("asm cu cuh def i in inc inl ipp l ld ll m mm pxd pyx s swift tpp y yy zig"),
    "csharp": words("asax ascx aspx cake cshtml csx fs fsi fsx ps1 razor tt vb vbhtml"),
    "elixir": words("erl heex hrl livemd"),
    "go": words("s templ y"),
    "javascript": words("astro cljs coffee flow gjs gts jade marko pug res riot"),
    "jvm": words("aj clj cljc drl groovy gsp gvy pro sc vm"),
    "lua": words("fnl luau moon tl"),
    "perl": words("pl psgi xs"),
    "php": words("inc install latte module phtml theme tpl"),
    "python": words("ipynb mako pxd pxi pyw pyx qmd rmd sage"),
    # `NAMESPACE` has no extension.
    "r": words("qmd rd rmd rnw") | {""},
    "ruby": words("arb builder haml jbuilder rabl rbi rbs slim"),
    "rust": words("lalrpop"),
    "swift": words("m mm"),
}
# Nothing looks a name up in these.
_RECORDS = words("crt css csv dat diff less log out patch pem po pot sass scss svg tsv")
# They read like code, but run before the project's own code is compiled.
_BUILD_FILES = (".gradle", ".sbt", "pom.xml")
# A path such as `pkg.cli:main`.
_BEFORE_STEP = re.compile(r"\w(?:\.|::?|[#\\]+|->)$")
_BEFORE_VALUE = re.compile(r"""(?:["'>]\.?|[:=\[,-] *|^\s*)$""")
_END_OF_VALUE = re.compile(r"""(?:[.:]\w+)*\s*(?:$|["',;#<\[\]}])""")
_AFTER_KEY = re.compile(r"""["']?\s*[:=]""")
_KEY_FOR_CODE = re.compile(
    r"""(?i)(?:callback|class|factory|func|function|handler|hook|method|selector)(?:_?name)?"""
    r"""["']?\s*[:=>]\s*["']?$"""
)
_HTML_LABEL = re.compile(r"""(?:\b(?:class|for|href|id|title)=["']|>)$""")
_ELEMENT_TEXT = re.compile(r"""(?:<\w+|["'])>[\w ,.!?]*$""")
_IMPORT = re.compile(r"\bfrom (?:\w+\.)*(\w+) import ")
_COMMENT = re.compile(r"\s*(?:#(?![{!\w])|//|<!--)")
_FOREIGN_CALLS = re.compile(r'(?i)\b(?:c?ffi|ctypes|dllimport|libraryimport|jna)\b|extern "C"')
_FENCED = re.compile(r"(?ms)^ *```.*?(?:^ *```|\Z)")
_MDX_CODE = re.compile(r"^(?:import|export) |(?:</?|\{[^{}]*)$")


def holds_no_code(path: str, role: Role) -> bool:
    """Whether a file in none of the languages that have references is free of code."""
    return _extension(path) in _RECORDS or bool(role & (Role.GENERATED | Role.VENDORED))


def _extension(path: str) -> str:
    return posixpath.splitext(path)[1][1:].lower()


class TextVerdicts:
    def __init__(self, family: Family, file: FileRecord, text: str) -> None:
        self._family, self._file, self._text = family, file, text
        self._extension = _extension(file.path)
        self._is_same_runtime = self._extension in _SAME_RUNTIME.get(family.semantics.family, ())

    def of(self, offset: int, name: str) -> Verdict:
        file, end = self._file, offset + len(name)
        before = self._text[max(offset - NEARBY, 0) : offset].rpartition("\n")[2]
        after = self._text[end : end + NEARBY].partition("\n")[0]
        if file.parse_problem and self._family.is_usable_from(file.language):
            return uncertain(f"the file was not parsed: {file.parse_problem}")
        if self._family.is_local or holds_no_code(file.path, file.role):
            return mention("document")
        if file.role & Role.PROSE:
            return self._in_prose(offset, before)
        if _COMMENT.match(before):
            return mention("comment")
        if file.language in TEMPLATE_HOSTS and _ELEMENT_TEXT.search(before):
            return mention("document")
        if self._is_same_runtime:
            return uncertain("code that is not parsed may use it")
        is_python = self._family.symbol.language == "python"
        if is_python and not self._family.holders.isdisjoint(_IMPORT.findall(before)):
            return uncertain("a command may run it")
        if self._loads_script:
            return uncertain("a command may run it")
        if file.language in NAMING and file.language not in TEMPLATE_HOSTS:
            return self._in_other_language(offset, name, before, after)
        return self._in_markup(offset, name, before, after)

    @cached_property
    def _expressions(self) -> Expressions:
        return Expressions(self._text, with_scripts=self._family.semantics.family == "javascript")

    @cached_property
    def _loads_script(self) -> bool:
        """Whether it sources the shell script that has the symbol."""
        symbol = self._family.symbol
        sourcing = rf"(?:\bsource|(?<![\w.])\.) +\S*\b{re.escape(posixpath.basename(symbol.path))}"
        return symbol.language == "bash" and re.search(sourcing, self._text) is not None

    @cached_property
    def _loads_native_code(self) -> bool:
        return _FOREIGN_CALLS.search(self._text) is not None

    @cached_property
    def _unfenced(self) -> str:
        return _FENCED.sub(lambda block: " " * len(block[0]), self._text)

    def _in_prose(self, offset: int, before: str) -> Verdict:
        if self._family.semantics.family == "python" and is_run_in_prose(before):
            return uncertain("a doc test or Sphinx may use it")
        if self._extension == "mdx" and self._family.semantics.family == "javascript":
            is_code = self._unfenced[offset] != " " and bool(_MDX_CODE.search(before))
        else:
            is_code = "template" in self._file.path.lower() and offset in self._expressions
        return uncertain("a template may use it") if is_code else mention("document")

    def _in_other_language(self, offset: int, name: str, before: str, after: str) -> Verdict:
        symbol, language = self._family.symbol, self._file.language
        owners = symbol.qualified_name.split(".")[:-1] or re.findall(r"\w+", symbol.path)
        if (step := _BEFORE_STEP.search(before)) and before[: step.start() + 1].endswith(
            (*owners, "C")
        ):
            return uncertain("a path in another kind of file may name it")
        is_native = self._family.semantics.family == "c" or "extern" in symbol.signature
        if is_native and (_is_compound(name) or language == "swift" or self._loads_native_code):
            return uncertain("another language may link to it")
        stem = posixpath.splitext(posixpath.basename(symbol.path))[0]
        if language == "bash" and stem in re.findall(r"\w+", f"{before} {after}"):
            return uncertain("a command may run it")
        is_page = language == "php" and self._family.semantics.family == "javascript"
        if is_page and offset in self._expressions:
            return uncertain("a template may use it")
        return mention("another language")

    def _in_markup(self, offset: int, name: str, before: str, after: str) -> Verdict:
        is_build, is_compound = self._file.path.endswith(_BUILD_FILES), _is_compound(name)
        is_data = is_build or bool(self._file.role & Role.DATA)
        # In settings, a plain word such as the last of `${{ matrix.os }}` is the tool's own.
        is_significant = is_compound or not is_data or (self._extension == "xml" and not is_build)
        is_last = bool(_END_OF_VALUE.match(after))
        step, holders = _BEFORE_STEP.search(before), tuple(self._family.holders)
        if step and (is_significant or (is_last and before[: step.start() + 1].endswith(holders))):
            return uncertain("a path in another kind of file may name it")
        if is_significant and after.startswith("("):
            return uncertain("a file that is not parsed may call it")
        if is_significant and offset in self._expressions:
            return uncertain("a template may use it")
        # Android's manifest leaves out the package of a class.
        if self._extension == "xml" and before.endswith('=".'):
            return uncertain("a setting may name it")
        if is_data and is_last and _KEY_FOR_CODE.search(before):
            return uncertain("a setting may name it")
        is_variant = self._family.symbol.kind is Kind.VARIANT
        if is_data and is_last and is_variant and _BEFORE_VALUE.search(before):
            return uncertain("a setting may name it")
        if not is_compound:
            return mention("data")
        if not (is_data or self._file.language in ("angular", "html")):
            return uncertain("a file that is not parsed may use it")
        is_alone = _BEFORE_VALUE.search(before) and (is_data or not _HTML_LABEL.search(before))
        if is_alone and _AFTER_KEY.match(after):
            is_field = self._family.symbol.kind in VALUES and self._family.is_member
            return uncertain("a key that may name it") if is_field else mention("data")
        return uncertain("a setting may name it") if is_alone and is_last else mention("data")


def _is_compound(name: str) -> bool:
    """Whether a name has several words. Such a name is seldom written by chance."""
    return len(split_identifier(name)) > 1
