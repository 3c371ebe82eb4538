"""Which namespace a C# file's types are in."""

from symscout.languages.imports import ImportRule


class Namespaces(ImportRule):
    @staticmethod
    def package(path: str, declared: str) -> str:
        """A file has one namespace here, so of several side by side the first is taken."""
        return declared.removeprefix("namespace.").partition(".namespace.")[0]
