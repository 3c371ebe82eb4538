"""Which projects a C# file can draw on, and what its project imports for it."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import folders_above, joined
from symscout.core.relations import breadth_first, grouped
from symscout.languages.imports import ProjectImport, Target, digest
from symscout.languages.packages import without_xml_comments
from symscout.languages.projects import ProjectRule
from symscout.languages.supported.csharp.manifests import NUGET
from symscout.languages.supported.csharp.usings import address, declared_usings

_IMPORT = lazy_pattern(r"""<Import\s[^<>]*?\bProject=(?:"([^"]+)|'([^']+))""")
# A linked source file is compiled into the project too.
_REFERENCE = lazy_pattern(r"""<(?:ProjectReference|Compile)\s[^>]*?\bInclude=["']([^"']+)""")
_OWN_FOLDER = lazy_pattern(r"^\$\(MSBuild(?:ThisFile|Project)Directory\)/?")


class CSharpImports(ProjectRule):
    ecosystem = NUGET
    project_files = (".csproj",)
    manifests = ("*.csproj", "*.props", "*.targets")

    def locate(self, module: str, importer: str) -> Target | None:
        return Target(namespace=address(module))

    def local_dependencies(self, manifest: str) -> Iterator[str]:
        for path in self._build_files(manifest):
            for listed in _REFERENCE.findall(self._text(path)):
                for written in listed.split(";"):
                    yield self.project_of(_place(path, written))

    def project_imports(self, path: str) -> Sequence[ProjectImport]:
        return self._usings.get(self._compiled_in(path)[0], ())

    def project_aliases(self) -> Iterator[ProjectImport]:
        return (each for usings in self._usings.values() for each in usings if each.alias)

    @cached_property
    def _configuration(self) -> str:
        return digest((super()._configuration, self._linked, self._usings))

    def _compiled_in(self, path: str) -> list[str]:
        """The project above a file, then those that link it. With neither, it is the root's."""
        above = [folder for folder in folders_above(path) if folder in self.projects][:1]
        return [*above, *self._linked.get(path, ())] or [""]

    @cached_property
    def _linked(self) -> dict[str, list[str]]:
        return grouped(
            (_place(path, written), folder)
            for folder, manifests in self.projects.items()
            for manifest in manifests
            for path in self._build_files(manifest)
            for written in _REFERENCE.findall(self._text(path))
        )

    @cached_property
    def _usings(self) -> dict[str, list[ProjectImport]]:
        """By project: those of its build files, then each `global using` of its sources."""
        found: dict[str, list[ProjectImport]] = {}
        for folder, manifests in self.projects.items():
            paths = [path for manifest in manifests for path in self._build_files(manifest)]
            found[folder] = declared_usings(map(self._text, paths))
        for path in self.layout.with_suffix(".cs"):
            for each in self.layout.interface(path).inclusions:
                using = ProjectImport(address(each.path or each.module), each.path and each.module)
                for folder in self._compiled_in(path):
                    found.setdefault(folder, []).append(using)
        return found

    def _build_files(self, manifest: str) -> list[str]:
        """A project file and those that MSBuild reads around it, each after what it imports."""
        before = next(self.layout.above(manifest, "Directory.Build.props"), "")
        after = next(self.layout.above(manifest, "Directory.Build.targets"), "")
        starts = filter(None, (before, manifest, after))
        return [path for start in starts for path in breadth_first(start, self._imported)[::-1]]

    def _imported(self, path: str) -> Iterator[str]:
        for written in map("".join, _IMPORT.findall(self._text(path))):
            if "OfFileAbove" in written:
                name = posixpath.basename(path)
                yield from [each for each in self.layout.above(path, name) if each != path][:1]
            elif written.endswith((".props", ".targets")):
                yield from self.layout.existing([_place(path, written)])

    def _text(self, path: str) -> str:
        return without_xml_comments(self.layout.read(path))

    def are_conflicting(self, one: str, other: str) -> bool:
        """A file that lies in no project may be linked into any, as a part of a partial class."""
        projects = {self.project_of(one), self.project_of(other)}
        return len(projects & self.projects.keys()) == 2


def _place(manifest: str, written: str) -> str:
    relative = _OWN_FOLDER.sub("", written.strip().replace("\\", "/"))
    return joined(posixpath.dirname(manifest), relative)
