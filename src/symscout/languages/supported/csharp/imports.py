"""Which namespace a C# file's types are in, and which projects it can draw on."""

import posixpath
import re
from collections.abc import Iterator

from symscout.languages.imports import joined
from symscout.languages.packages import without_xml_comments
from symscout.languages.projects import ProjectRule
from symscout.languages.supported.csharp.manifests import NUGET

_SHARED_SETTINGS = "Directory.Build.props"
# A linked source file is compiled into the project too.
_REFERENCE = re.compile(r"""<(?:ProjectReference|Compile)\s[^>]*?\bInclude=["']([^"']+)""")
_OWN_FOLDER = re.compile(r"^\$\(MSBuild(?:ThisFile|Project)Directory\)/?")


class CSharpImports(ProjectRule):
    ecosystem = NUGET
    project_files = (".csproj",)
    manifests = ("*.csproj", _SHARED_SETTINGS)

    def local_dependencies(self, manifest: str) -> Iterator[str]:
        for path in (manifest, next(self.layout.above(manifest, _SHARED_SETTINGS), "")):
            for listed in _REFERENCE.findall(without_xml_comments(self.layout.read(path))):
                for written in listed.replace("\\", "/").split(";"):
                    place = joined(posixpath.dirname(path), _OWN_FOLDER.sub("", written.strip()))
                    yield self.project_of(place)

    def are_conflicting(self, one: str, other: str) -> bool:
        """A file that lies in no project may be linked into any, as a part of a partial class."""
        projects = {self.project_of(one), self.project_of(other)}
        return len(projects & self.projects.keys()) == 2

    @staticmethod
    def package(path: str, declared: str) -> str:
        """A file has one namespace here, so of several side by side the first is taken."""
        return declared.removeprefix("namespace.").partition(".namespace.")[0]
