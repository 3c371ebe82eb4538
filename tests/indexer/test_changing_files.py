"""A file that is written without pause is left out and named; the rest answers."""

from contextlib import contextmanager

import pytest

from symscout import (
    BatchRename,
    FindDeadCode,
    FindReferences,
    SearchCode,
    SearchText,
    SymscoutError,
)
from symscout.core.deadline import Deadline
from symscout.indexer import reading, retries
from tests.indexer.asking import function, skipped
from tests.indexer.dump import dump_once, dump_rebuilt, open_workspace

FILES = {"a.py": function("heron") + function("otter") + "heron()\n"}
NOTICE = "Left out while still being written: {}."


def commits(project):
    with open_workspace(project.root) as workspace:
        return workspace.answer_without_refresh(
            lambda context: context.index.version.generation, Deadline()
        )


@contextmanager
def growing(project, paths, line):
    """The files grow before each read of one, as under a writer that no reader can outrun."""

    def after_growth(real):
        def call(*arguments):
            for path in paths:
                with (project.root / path).open("a") as file:
                    file.write(line)
            return real(*arguments)

        return call

    project.write(dict.fromkeys(paths, line))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reading, "read_bytes", after_growth(reading.read_bytes))
        patch.setattr(retries, "_last_change", after_growth(retries._last_change))
        yield


@pytest.mark.parametrize("watch_mode", ["auto", "poll"])
def test_a_growing_log_is_left_out_until_it_stops_changing(project, watch_mode):
    repo = project.write(FILES).open(watch_mode=watch_mode)
    with growing(project, ["app.log"], "heron served a request\n"):
        found = repo.run(SearchText(query="heron"))
        assert [(match.path, match.line) for match in found.matches] == [("a.py", 1), ("a.py", 5)]
        assert found.warnings == [NOTICE.format("app.log")]
        assert commits(project) == 3
        assert skipped(repo) == {"app.log": retries.CHANGING}

        for request in (SearchCode(query="heron"), FindDeadCode()):
            assert NOTICE.format("app.log") in repo.run(request).warnings
        assert project.open().run(SearchText(query="heron")) == found
        assert commits(project) == 3

        repo.run(BatchRename(symbol="otter", new_name="stoat"))
        assert "def stoat" in (project.root / "a.py").read_text()
    found = repo.run(SearchText(query="served", limit=1))
    assert (found.matches[0].path, found.warnings) == ("app.log", [])
    assert dump_once(project.root) == dump_rebuilt(project.root)


def test_many_logs_cost_no_more_restarts_than_one(project):
    logs = [f"{number:02}.log" for number in range(25)]
    with growing(project.write(FILES), logs, "served\n"):
        found = project.run(SearchText(query="heron"))
        assert found.total == 2
        named = f"{', '.join(logs[:5])} and 20 more (see `get_index_stats`)"
        assert found.warnings == [NOTICE.format(named)]
        assert commits(project) == 3


def test_source_that_is_being_written_is_not_taken_to_be_absent(project):
    with growing(project.write(FILES), ["b.py"], "from a import heron\nlynx = heron()\n"):
        with pytest.raises(SymscoutError) as refusal:
            project.run(BatchRename(symbol="a.py::heron", new_name="egret"))
        assert "b.py" in f"{refusal.value} {refusal.value.candidates}"
        assert (project.root / "a.py").read_text() == FILES["a.py"]
        references = project.run(FindReferences(symbol="heron"))
        assert [file.path for file in references.unanalysed.files] == ["b.py"]
        with pytest.raises(SymscoutError, match=NOTICE.format("b.py")):
            project.run(FindReferences(symbol="lynx"))
