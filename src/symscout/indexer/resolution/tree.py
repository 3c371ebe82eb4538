"""The files of a repository, and the import rules that follow from them."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from symscout.core.facts import Interface
from symscout.core.files import FileRecord
from symscout.core.memory import Memo
from symscout.indexer.resolution.modules import RuleOf
from symscout.languages.imports import ImportRule, Layout


def import_rules(layout: Layout) -> RuleOf:
    """The rules of one repository. Each language's is made when it is first needed."""
    rules = Memo[type[ImportRule], ImportRule](lambda kind: kind(layout))
    return lambda module: rules[module.semantics.imports]


class Tree(NamedTuple):
    """What the files are, in a form that can be sent to another process."""

    root_name: str
    paths: set[str]
    # Gives a manifest's text.
    read: Callable[[str], str]

    @classmethod
    def of(cls, root_name: str, files: Iterable[FileRecord], read: Callable[[str], str]) -> "Tree":
        return cls(root_name, {file.path for file in files if not file.skipped}, read)

    def layout(self) -> Layout:
        """It reads no file outside the tree."""
        name, paths, read = self
        return Layout(name, paths, lambda path: read(path) if path in paths else "")


class TreeRules:
    """They hold until a path, a manifest that they have read or a file's heading changes."""

    def __init__(self, tree: Tree, heading: Callable[[str], Interface]) -> None:
        self.tree = tree
        self.manifests: dict[str, str] = {}
        self.rule_of = import_rules(Layout(tree.root_name, tree.paths, self._read, heading))

    def _read(self, path: str) -> str:
        if path not in self.manifests:
            self.manifests[path] = self.tree.read(path) if path in self.tree.paths else ""
        return self.manifests[path]
