"""The ecosystems whose installed libraries are followed."""

from symscout.multirepo.libraries.environments.base import Environment
from symscout.multirepo.libraries.environments.npm.environment import NpmEnvironment
from symscout.multirepo.libraries.environments.python import PythonEnvironment

ENVIRONMENTS: tuple[type[Environment], ...] = (NpmEnvironment, PythonEnvironment)
