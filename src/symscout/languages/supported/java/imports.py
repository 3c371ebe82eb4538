"""Which Maven and Gradle projects a file of any JVM language can draw on."""

import posixpath
import re
from collections.abc import Iterator

from symscout.core.lazy_patterns import lazy_pattern
from symscout.core.paths import joined
from symscout.languages.packages import first, without, without_xml_comments
from symscout.languages.projects import ProjectRule
from symscout.languages.supported.java.manifests import MAVEN

_SETTINGS = ("settings.gradle", "settings.gradle.kts")
_PROJECT = lazy_pattern(
    r"""\bproject\(\s*(?:path\s*[:=]\s*)?["']([\w:.-]+)["']\s*[,)](?!\s*[{.])"""
)
_ACCESSOR = lazy_pattern(r"\bprojects\.([\w.]+)")
_MOVED = r"""project\(\s*["']:?{}["']\s*\)\.projectDir\s*=[^"'\n]*["'](?:\$\w+/)?([^"']+)"""


class JvmImports(ProjectRule):
    ecosystem = MAVEN
    project_files = ("pom.xml", "build.gradle", "build.gradle.kts")
    manifests = (*project_files, *_SETTINGS, "gradle.properties")

    def reachable(self, user: str, paths: list[str], name: str) -> list[str]:
        return self.nearest_in_project(user, super().reachable(user, paths, name))

    def are_conflicting(self, one: str, other: str) -> bool:
        """Files of one name are those of two source sets, such as flavours or platforms."""
        is_namesake = posixpath.basename(one) == posixpath.basename(other)
        return is_namesake or super().are_conflicting(one, other)

    def local_dependencies(self, manifest: str) -> Iterator[str]:
        if manifest.endswith(".xml"):
            yield from self._parent(manifest)
            return
        text = without(r"(?<!\S)//.*", self.layout.read(manifest))
        settings = next(self.layout.above(manifest, *_SETTINGS), "")
        root = posixpath.dirname(settings)
        for name in _PROJECT.findall(text):
            moved = first(_MOVED.format(re.escape(name.lstrip(":"))), self.layout.read(settings))
            yield joined(root, moved or name.strip(":").replace(":", "/"))
        # `projects.coreUi` stands for the folder `core-ui`.
        if wanted := {_letters(root + name) for name in _ACCESSOR.findall(text)}:
            yield from (f for f in self.projects if _letters(f) in wanted)

    def _parent(self, pom: str) -> Iterator[str]:
        """A POM inherits its parent's dependencies."""
        parent = first(r"(?s)<parent>(.*?)</parent>", without_xml_comments(self.layout.read(pom)))
        if parent:
            path = first(r"<relativePath>(.*?)<", parent) or ".."
            yield joined(posixpath.dirname(pom), path.removesuffix("pom.xml"))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).lower()
