"""Find the file that an `#include` names, and the definitions that a file's includes reach."""

import posixpath
import re
from functools import cache

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import folders_from, joined
from symscout.languages.imports import ImportRule, Layout, Target, any_of, guess_at
from symscout.languages.inclusions import LoadedFiles
from symscout.languages.packages import without_hash_comments

UNIT_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")
_BUILD_FILES = ("CMakeLists.txt", "Makefile", "GNUmakefile", "Makefile.am", "meson.build")
_DIRECTORIES = lazy_pattern(r"include_directories\s*\(([^()]*)\)|(?<![\w-])-I\s*(\S+)")
_OWN_FOLDER = lazy_pattern(r"\$[{(](?:CMAKE_CURRENT_(?:SOURCE|LIST)_DIR|CURDIR|srcdir)[})]")
_TOP_FOLDER = lazy_pattern(r"\$[{(](?:(?:CMAKE|PROJECT)_SOURCE_DIR|top_srcdir)[})]")
_USUAL_FOLDERS = ("", "include", "inc", "src")
_STANDARD_HEADERS = frozenset(
    f"{name}.h"
    for name in """
    assert ctype errno fcntl float inttypes limits locale math memory pthread setjmp signal stdarg
    stdbool stddef stdint stdio stdlib string strings time unistd wchar
    """.split()  # noqa: SIM905
)


class Includes(ImportRule):
    manifests = _BUILD_FILES
    reads_inclusions = True
    reopens_modules = True
    defines_types_once = True

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._loaded = LoadedFiles(self)
        self._declared_folders = cache(self._read_folders)
        self._search = cache(self._find)

    def locate(self, module: str, importer: str) -> Target | None:
        found = self._search(module, posixpath.dirname(importer))
        if not found and not {".", "/"} & set(module):
            # A standard header of C++.
            return Target(namespace=module)
        # A header that includes its own name wraps the system's.
        return None if found == Target(importer) else found

    def _find(self, module: str, folder: str) -> Target | None:
        if beside := self.layout.first([joined(folder, module)]):
            return Target(beside)
        above = folders_from(folder)
        for roots in map(self._declared_folders, above):
            if found := any_of(self.layout.existing(joined(root, module) for root in roots)):
                return found
        matches = self.layout.ending_with(module)
        if module in _STANDARD_HEADERS:
            return guess_at(path for path in matches if f"/{path}".endswith(f"/include/{module}"))
        for home in above if len(matches) > 1 else ():
            usual = (joined(home, each, module) for each in _USUAL_FOLDERS)
            if found := any_of(self.layout.existing(usual)):
                return found
        return any_of(matches)

    def _read_folders(self, folder: str) -> list[str]:
        """The include folders that the build files in one folder spell out."""
        found = []
        for path in self.layout.existing(joined(folder, name) for name in _BUILD_FILES):
            *_, top = self.layout.above(path, posixpath.basename(path))
            to_top = posixpath.relpath(f"/{posixpath.dirname(top)}", f"/{folder}")
            text = _OWN_FOLDER.sub(".", without_hash_comments(self.layout.read(path)))
            for listed, flag in _DIRECTORIES.findall(_TOP_FOLDER.sub(to_top, text)):
                words = re.findall(r"[\w./$-]+", listed or flag)
                found += [joined(folder, word) for word in words]
        return [each for each in found if each in self.layout.folders]

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        """A source file counts as included with its own header; one with none may be linked."""
        included = self._loaded.by(user)
        headers = {path: self._headers_of(path) for path in paths}
        reached = {path for path in paths if not included.isdisjoint((path, *headers[path]))}
        unknown = {path for path in paths if path.endswith(UNIT_SUFFIXES) and not headers[path]}
        return [path for path in paths if path in reached or path in unknown] if reached else paths

    def _headers_of(self, path: str) -> list[str]:
        included = self._loaded.directly(path) if path.endswith(UNIT_SUFFIXES) else ()
        return [header for header in included if _stem(header) == _stem(path)]

    def are_conflicting(self, one: str, other: str) -> bool:
        """Headers of one name. Others may hold a type's `typedef` and its body."""
        is_namesake = posixpath.basename(one) == posixpath.basename(other)
        return is_namesake and not one.endswith(UNIT_SUFFIXES)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]
