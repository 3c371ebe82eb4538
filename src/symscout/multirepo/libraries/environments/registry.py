"""The ecosystems whose installed libraries are followed."""

from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.environments.cargo.environment import CargoEnvironment
from symscout.multirepo.libraries.environments.go.environment import GoEnvironment
from symscout.multirepo.libraries.environments.maven.environment import MavenEnvironment
from symscout.multirepo.libraries.environments.npm.environment import NpmEnvironment
from symscout.multirepo.libraries.environments.python.environment import PythonEnvironment

ENVIRONMENTS: tuple[type[Environment], ...] = (
    CargoEnvironment,
    GoEnvironment,
    MavenEnvironment,
    NpmEnvironment,
    PythonEnvironment,
)
