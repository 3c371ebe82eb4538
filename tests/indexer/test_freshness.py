"""An index that has followed changes equals one that was built afterwards."""

import os
import random
import shutil

import pytest

from symscout import GetDefinition, RefreshIndex
from tests.indexer.asking import found, function
from tests.indexer.dump import dump, dump_once, dump_rebuilt, open_workspace
from tests.support import Project

WORDS = ["heron", "walrus", "otter", "badger", "lynx"]
FOLDERS = ["a", "b", "a/c", "out", "out/d"]


@pytest.mark.parametrize("watch_mode", ["auto", "poll"])
def test_a_function_is_read_as_it_is_now(project, watch_mode):
    repo = project.write({"a.py": function("heron")}).open(watch_mode=watch_mode)
    repo.run(RefreshIndex())
    project.write({"a.py": "import os\n\n" + function("heron")})
    symbol = repo.run(GetDefinition(symbol="heron")).symbol
    assert (symbol.start_line, symbol.source + "\n") == (3, function("heron"))

    before = (project.root / "a.py").stat()
    project.write({"a.py": "import os\n\n" + function("otter")})
    os.utime(project.root / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert repo.run(GetDefinition(symbol="otter")).symbol.source + "\n" == function("otter")


def test_a_change_that_raises_no_event_is_caught_when_the_file_is_read(project, tmp_path):
    project.write({"a.py": function("heron")})
    (tmp_path / "twin.py").hardlink_to(project.root / "a.py")
    project.run(RefreshIndex())
    (tmp_path / "twin.py").write_text("\n" + function("heron"))
    assert project.run(GetDefinition(symbol="heron")).symbol.start_line == 2


class RandomEditor:
    """Changes a tree at random, in the ways that people and their tools do."""

    def __init__(self, project, seed):
        self.project = project
        self.chance = random.Random(seed)

    def act(self):
        actions = [self.create, self.edit, self.edit, self.move, self.delete, self.spoil]
        actions += [self.move_folder, self.delete_folder, self.ignore, self.switch_branch]
        self.chance.choice(actions if self._files() else [self.create])()

    def create(self):
        self.project.write({self._new_path(): self._source()})

    def edit(self):
        file = self.chance.choice(self._files())
        file.write_bytes(self._source().encode() + file.read_bytes())

    def move(self):
        target = self.project.root / self._new_path()
        target.parent.mkdir(parents=True, exist_ok=True)
        self.chance.choice(self._files()).replace(target)

    def delete(self):
        self.chance.choice(self._files()).unlink()

    def spoil(self):
        self.chance.choice(self._files()).write_bytes(self.chance.choice([b"", b"\0", b"def ("]))

    def move_folder(self):
        source, target = (self.project.root / name for name in self.chance.sample(FOLDERS, 2))
        if source.exists() and not target.exists() and source not in target.parents:
            os.renames(source, target)

    def delete_folder(self):
        shutil.rmtree(self.project.root / self.chance.choice(FOLDERS), ignore_errors=True)

    def ignore(self):
        file = self.chance.choice([".gitignore", "a/.gitignore", ".git/info/exclude"])
        self.project.write({file: self.chance.choice(["", "out/\n", "c/\n", "*.txt\n"])})

    def switch_branch(self):
        self.project.commit().git("checkout", "-qf", self.chance.choice(["main", "topic"]))

    def _files(self):
        return sorted(self.project.root.rglob("file*"))

    def _new_path(self):
        folder, suffix = self.chance.choice([".", *FOLDERS]), self.chance.choice(["py", "txt"])
        return f"{folder}/file{self.chance.randrange(3)}.{suffix}"

    def _source(self):
        name, called = self.chance.sample(WORDS, 2)
        return f"def {name}():\n    return {called}()\n"


@pytest.mark.slow
def test_random_changes_leave_the_index_equal_to_a_rebuild(project, tmp_path):
    editor = RandomEditor(project, seed=1)
    # With enough left alone, most updates do not rebuild the keywords.
    project.write({"steady.py": "".join(function(f"steady_{n}") for n in range(80))})
    for _ in range(12):
        editor.create()
    project.commit().git("branch", "topic")
    with (
        open_workspace(project.root, watch=True, home=tmp_path / "watched") as watched,
        open_workspace(project.root, home=tmp_path / "unwatched") as unwatched,
    ):
        for step in range(1, 31):
            editor.act()
            latest = dump(watched, WORDS)
            assert latest == dump(unwatched, WORDS), step
            if step % 15 == 0:
                assert latest == dump_rebuilt(project.root, WORDS), step
    editor.create()
    one_shot = dump_once(project.root, WORDS, home=tmp_path / "unwatched")
    assert one_shot == dump_rebuilt(project.root, WORDS)


@pytest.mark.parametrize("place", ["../second", "trees/second"])
def test_a_second_worktree_parses_only_what_differs(project, place):
    project.write({f"{word}.py": function(word) for word in WORDS}).commit().run(RefreshIndex())
    project.git("worktree", "add", "-q", place)
    with Project((project.root / place).resolve()) as second:
        second.write({"heron.py": function("puffin")})
        assert second.run(RefreshIndex()).parsed == 1
        assert found(second.repo, "puffin") == {"heron.py"}
        assert found(project.repo, "puffin") == set()
        assert found(project.repo, "otter") == found(second.repo, "otter") == {"otter.py"}
        assert dump_once(second.root, WORDS) == dump_rebuilt(second.root, WORDS)
