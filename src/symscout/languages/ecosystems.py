"""The package ecosystems whose manifests are read."""

from symscout.core.globs import matches_glob
from symscout.languages.packages import Ecosystem
from symscout.languages.supported.csharp.manifests import NUGET
from symscout.languages.supported.dart.manifests import PUB
from symscout.languages.supported.elixir.manifests import MIX
from symscout.languages.supported.go.manifests import GO_MODULES
from symscout.languages.supported.java.manifests import MAVEN
from symscout.languages.supported.javascript.manifests import NPM
from symscout.languages.supported.php.manifests import COMPOSER
from symscout.languages.supported.python.manifests import PYTHON
from symscout.languages.supported.ruby.manifests import RUBYGEMS
from symscout.languages.supported.rust.manifests import CARGO

ECOSYSTEMS = (PYTHON, NPM, GO_MODULES, CARGO, MAVEN, COMPOSER, RUBYGEMS, MIX, PUB, NUGET)
_ENDINGS = tuple(glob.rpartition("*")[2] for each in ECOSYSTEMS for glob in each.globs)


def ecosystem_of(path: str) -> Ecosystem | None:
    """None unless the file is a manifest."""
    if not path.endswith(_ENDINGS):
        return None
    steps = path.split("/")
    for ecosystem in ECOSYSTEMS:
        for glob in ecosystem.globs:
            if matches_glob("/".join(steps[-1 - glob.count("/") :]), glob):
                return ecosystem
    return None
