"""Which Mix projects an Elixir file can draw on."""

import posixpath
import re
from collections.abc import Iterator

from symscout.core.paths import joined
from symscout.languages.packages import without_hash_comments
from symscout.languages.projects import ProjectRule
from symscout.languages.supported.elixir.manifests import MIX


class ElixirImports(ProjectRule):
    ecosystem = MIX
    manifests = project_files = ("mix.exs",)

    def local_dependencies(self, manifest: str) -> Iterator[str]:
        paths = re.findall(
            r'\bpath:\s*"([^"]+)"', without_hash_comments(self.layout.read(manifest))
        )
        return (joined(posixpath.dirname(manifest), path) for path in paths)
