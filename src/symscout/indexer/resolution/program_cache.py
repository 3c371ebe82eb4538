"""The program that an index's files make up, kept from one update to the next."""

from collections.abc import Callable, Iterable, Mapping

from symscout.core.files import FileRecord, Role
from symscout.core.symbols import POSITION_BITS
from symscout.indexer.resolution.modules import Module, Unpacked
from symscout.indexer.resolution.program import Program
from symscout.indexer.resolution.resolver import Resolver
from symscout.indexer.resolution.tree import Tree, TreeRules
from symscout.languages.registry import SEMANTICS

# Gives what is stored for those of some file ids that have a part in the graph.
PackedInterfaces = Callable[[Iterable[int]], Mapping[int, bytes]]
Mentions = Callable[[Iterable[int]], Mapping[int, str]]
# What a module is made from: its file's id, path and language, whether it is a test, and its
# packed interface. It is quick to send to another process.
ModuleSource = tuple[int, str, str, bool, bytes]


def module_sources(
    files: Mapping[int, FileRecord], packed: Mapping[int, bytes]
) -> list[ModuleSource]:
    pairs = ((file_id, files[file_id], data) for file_id, data in packed.items())
    return [(i, file.path, file.language, Role.TEST in file.role, data) for i, file, data in pairs]


class ProgramCache:
    """It compares file records to find changes, so a rolled-back update does not mislead it."""

    def __init__(self) -> None:
        self.program = Program([], Unpacked())
        # By file id.
        self.modules: dict[int, Module] = {}
        self._files: Mapping[int, FileRecord] = {}
        self._mentions: dict[int, str] = {}
        self._rules: TreeRules | None = None

    def resolver(self, tree: Tree) -> Resolver:
        if self._rules is None or self._rules.tree.paths != tree.paths:
            self._rules = TreeRules(tree, lambda path: self.program.heading(path))
        return Resolver(self.program, self._rules.rule_of)

    def catch_up(self, files: Mapping[int, FileRecord], read: PackedInterfaces) -> None:
        known = self._files
        # Nearly all are the very same record, which is much quicker to tell than an equal one.
        changed = [
            file_id
            for file_id, file in files.items()
            if (old := known.get(file_id)) is not file and old != file
        ]
        if self._rules and any(files[i].path in self._rules.manifests for i in changed):
            self._rules = None
        self.replace({*changed, *known.keys() - files.keys()}, module_sources(files, read(changed)))
        self._files = files

    def replace(self, stale: set[int], sources: list[ModuleSource]) -> None:
        """Take out some files and put in others. If that fails, nothing has changed."""
        modules = {i: module for i, module in self.modules.items() if i not in stale}
        for module in modules.values():
            # Its imports may have led to the others.
            module.located.clear()
        unpacked = self.program.unpacked
        for file_id, path, language, is_test, packed in sources:
            key = file_id << POSITION_BITS
            modules[file_id] = Module(key, path, SEMANTICS[language], is_test, packed, unpacked)
        in_order = sorted(modules.values(), key=lambda module: module.path)
        before = self.modules
        self.program, self.modules = Program(in_order, unpacked, self.program), modules
        for file_id in stale:
            if _heading(before.get(file_id)) != _heading(modules.get(file_id)):
                self._rules = None
            self._mentions.pop(file_id, None)

    def mentions(self, read: Mentions) -> Mapping[int, str]:
        """By file id, every name that it looks up, with a line break on either side."""
        for file_id, names in read(self.modules.keys() - self._mentions.keys()).items():
            self._mentions[file_id] = f"\n{names}\n"
        return self._mentions


def _heading(module: Module | None) -> list[str] | None:
    return module.packed.heading if module else None
