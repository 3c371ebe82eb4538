"""Find an artifact's files in Maven's local repository and in Gradle's cache."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from symscout.languages.packages import first, without_xml_comments
from symscout.multirepo.libraries.environments.folders import UserFolders, metadata_text, names_in
from symscout.system.files import file_version

# A manifest's words become folders' names, so they must not climb out.
_STEP = re.compile(r"\w[\w.+-]*")
_RANGE = re.compile(r"([\[(])([^,\])]*)(,?)([^\])]*)([\])])")
_RELEASES = ("", "final", "ga", "release")


class Artifact(NamedTuple):
    group: str
    name: str
    version: str

    @property
    def module(self) -> tuple[str, str]:
        return self.group, self.name


class Roots(NamedTuple):
    maven: Path
    gradle: Path

    @classmethod
    def of(cls, user: UserFolders) -> "Roots":
        """The repository's own `.mvn` folder has no say."""
        settings = without_xml_comments(metadata_text((user.home / ".m2/settings.xml").resolve()))
        written = first(r"-Dmaven\.repo\.local=(\S+)", user.variables.get("MAVEN_OPTS", ""))
        written = written.strip("\"'") or first(r"<localRepository>([^<]*)", settings)
        maven = user.at(written.replace("${user.home}", str(user.home)))
        gradle = user.named("GRADLE_USER_HOME") or user.home / ".gradle"
        return cls(maven or user.home / ".m2/repository", gradle / "caches/modules-2/files-2.1")


class Caches:
    """It notes all that it looks at, so that what was worked out from it can be kept."""

    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self._seen: dict[Path, object] = {}

    @property
    def is_unchanged(self) -> bool:
        return all(file_version(path) == version for path, version in self._seen.items())

    def file(self, artifact: Artifact, ending: str) -> Path | None:
        if not _STEP.fullmatch(artifact.version) or not (homes := self._homes(artifact)):
            return None
        in_maven, in_gradle = (home / artifact.version for home in homes)
        name = f"{artifact.name}-{artifact.version}{ending}"
        if self._exists(in_maven / name):
            return in_maven / name
        # Gradle keeps each file in a folder that is named for its hash.
        hashed = (in_gradle / each / name for each in self._names(in_gradle))
        return next(filter(self._exists, hashed), None)

    def with_exact_version(self, artifact: Artifact) -> Artifact:
        """A range means the newest that is here. An unknown version means the only one here."""
        if _STEP.fullmatch(wanted := artifact.version) and not _is_dynamic(wanted):
            return artifact
        present = {
            version
            for home in self._homes(artifact)
            for version in self._names(home)
            if self.file(artifact._replace(version=version), ".pom")
        }
        fitting = [each for each in present if _admits(wanted, each)]
        if fitting or len(present) == 1:
            return artifact._replace(version=max(fitting or present, key=version_order))
        return artifact._replace(version="")

    def _homes(self, artifact: Artifact) -> list[Path]:
        (group, name, _), steps = artifact, artifact.group.split(".")
        if not all(map(_STEP.fullmatch, (*steps, name))):
            return []
        return [self._roots.maven.joinpath(*steps, name), self._roots.gradle / group / name]

    def _exists(self, path: Path) -> bool:
        return self._seen.setdefault(path, file_version(path)) is not None

    def _names(self, folder: Path) -> Iterator[str]:
        return iter(names_in(folder) if self._exists(folder) else ())


def version_order(version: str) -> tuple[list[int], bool, list[int]]:
    """A release follows its milestones and candidates."""
    number, qualifier = re.split(r"(?=[^\d.])|$", version, maxsplit=1)
    numbers = [int(each) for each in re.findall(r"\d{1,18}", number)]
    while numbers and not numbers[-1]:
        numbers.pop()
    is_release = qualifier.strip("-").lower() in _RELEASES
    return numbers, is_release, [int(each) for each in re.findall(r"\d{1,18}", qualifier)]


def _is_dynamic(version: str) -> bool:
    return version.endswith("+") or version in ("LATEST", "RELEASE", "latest.release")


def _admits(wanted: str, version: str) -> bool:
    if _is_dynamic(wanted):
        return not wanted.endswith("+") or version.startswith(wanted[:-1])
    if not (bounds := _RANGE.fullmatch(wanted.replace(" ", ""))):
        return False
    opening, low, comma, high, closing = bounds.groups()
    own, least, most = map(version_order, (version, low, high if comma else low))
    is_above = not low or own > least or (own == least and opening == "[")
    return is_above and (bool(comma and not high) or own < most or (own == most and closing == "]"))
