"""The repository map, the summaries of files and modules, and the count of what is served."""

import random
from contextlib import closing

import pytest

from symscout import (
    GetDefinition,
    GetFileContent,
    GetIndexStats,
    GetModuleSummary,
    GetRepoMap,
    SearchCode,
    SummarizeFile,
    SymscoutError,
)
from symscout.core.preferences import Preferences
from symscout.multirepo.request_scope import RequestScope
from symscout.operations.framework.dispatch import dispatch
from symscout.operations.framework.text import CHARS_PER_TOKEN, to_text
from symscout.server.mcp.selection import select
from symscout.server.mcp.tools import Call, list_tools
from symscout.workspace.repository_cache import RepositoryCache
from tests.support import ON_WINDOWS, Project

FILES = '''
    #- bank/ledger.py
    import decimal
    from os import path
    from bank.money import rounded

    class Ledger:
        """Holds entries. Nothing is ever removed."""
        def __init__(self): ...
        def post(self, amount):
            def local(): ...
            return rounded(amount)
        def _check(self): ...

    class _Cache:
        def clear(self): ...
    #- bank/money.py
    def rounded(amount): ...
    #- bank/web/views.py
    from flask import Flask
    from bank.ledger import Ledger
    app = Flask(__name__)
    @app.post("/deposits")
    def deposit():
        Ledger().post(1)
    #- bank/test_ledger.py
    from bank.ledger import Ledger
    def test_post():
        Ledger().post(2)
    #- mail/queue.go
    package mail
    import "fmt"
    func (q *Queue) Send() { fmt.Println() }
    func NewQueue() *Queue { return nil }
    type Queue struct{}
    func drain() {}
'''
REPORT = "from bank.ledger import Ledger\ndef report_{0}():\n    Ledger().post({0})\n"


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("overviews")
    with Project(folder / "bank") as project:
        # A name that grows when it is escaped must fit the budget too. Windows forbids a tab.
        name = "reports/é\x7f" if ON_WINDOWS else "reports/é\t"
        project.write(FILES).write({f"{name}{n}.py": REPORT.format(n) for n in range(40)})
        yield project.commit().open(home=folder / "data", embeddings_backend="none")


@pytest.fixture(autouse=True)
def _without_vectors(monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")


def text_of(result):
    return to_text(result.lines()).split("\n")


def test_a_map_starts_with_the_most_used_code(bank):
    result = bank.run(GetRepoMap(budget=120))
    assert text_of(result)[:3] == [
        "45 files: 44 python, 1 go",
        "Folders: reports/ 40, bank/ 4, mail/ 1",
        "bank/ledger.py: Ledger{post}",
    ]
    assert "  4 POST /deposits -> deposit" in text_of(result)
    assert result.truncated
    assert text_of(result)[-1].startswith(f"{len(result.files)} of 44 files of code")


def test_a_large_budget_shows_all_but_tests_and_locals(bank):
    result = bank.run(GetRepoMap(budget=10_000))
    names = {row.name for file in result.files for row in file.symbols}
    assert not result.truncated
    assert len(result.files) == result.total == 44
    assert "drain" in names
    assert not names & {"test_post", "local", "__init__"}


@pytest.mark.parametrize(
    ("focus", "kind", "paths"),
    [
        ("bank/web", "path", ["bank/web/views.py", "bank/ledger.py"]),
        ("*.go", "path", ["mail/queue.go"]),
        ("bank/test_ledger.py", "path", ["bank/test_ledger.py", "bank/ledger.py"]),
        ("money.rounded", "symbol", ["bank/money.py", "bank/ledger.py"]),
    ],
)
def test_a_focus_comes_first_and_brings_its_neighbours(bank, focus, kind, paths):
    result = bank.run(GetRepoMap(focus=focus))
    assert (result.focus, [file.path for file in result.files]) == (kind, paths)


def test_any_other_focus_is_searched_for(bank):
    assert bank.run(GetRepoMap(focus="send the queue")).files[0].path == "mail/queue.go"
    assert "No symbol 'Legder'" in bank.run(GetRepoMap(focus="Legder")).warnings[0]


def test_the_views(bank):
    assert text_of(bank.run(GetRepoMap(focus="bank/web", view="tree")))[1:3] == [
        "bank/ (4) ledger.py",
        "  web/ (1) views.py",
    ]
    assert text_of(bank.run(GetRepoMap(focus="money.rounded", view="full")))[1:] == [
        "bank/money.py",
        "  1 def rounded(amount)",
        "bank/ledger.py",
        "  5 class Ledger",
        "    8 def post(self, amount)",
    ]


def test_no_map_exceeds_its_budget(bank):
    draw, repository_cache = random.Random(1), RepositoryCache(watch=True)
    preferences = Preferences({"home": bank.path.parent / "data"})
    for _ in range(120):
        request = GetRepoMap(
            budget=draw.choice([50, draw.randint(50, 150), draw.randint(50, 900)]),
            view=draw.choice(["overview", "tree", "full"]),
            focus=draw.choice(["", "bank", "reports", "Ledger", "post entries", "Q\x1bq" * 90]),
        )
        warnings = ["A \x07 warning. " * draw.randint(1, 30)] * draw.choice([0, 0, 1, 3])
        reply = dispatch(
            RequestScope(repository_cache, preferences, warnings=warnings), request, bank.path
        )
        assert len(Call("get_repo_map").success(reply)) < request.budget * CHARS_PER_TOKEN
        assert reply.result.warnings or not warnings
        assert reply.result.truncated or len(reply.result.files) == reply.result.total
    repository_cache.close()


def test_the_map_is_cheap_to_list():
    (tool,) = list_tools(select("get_repo_map"))
    assert len(tool.model_dump_json(by_alias=True, exclude_none=True)) / CHARS_PER_TOKEN <= 200


def test_a_repository_without_code_has_a_map_of_folders(project):
    result = project.write({"notes/a.txt": "a", "b.txt": "b"}).run(GetRepoMap())
    assert text_of(result) == ["2 files: 2 text", "Folders: notes/ 1"]
    assert project.run(SummarizeFile(path="b.txt")).commits_90d is None


def test_the_tree_joins_folders_with_a_single_child(project):
    project.write({"src/main/a/one.py": "def one(): ...", "src/main/b/c/two.py": "def two(): ..."})
    assert text_of(project.run(GetRepoMap(view="tree")))[1:] == [
        "src/main/ (2)",
        "  a/ (1) one.py",
        "  b/c/ (1) two.py",
    ]


def test_a_file_summary(bank):
    result = bank.run(SummarizeFile(path="bank/ledger.py"))
    assert [(row.name, row.summary, row.methods) for row in result.outline] == [
        ("Ledger", "Holds entries.", ["__init__", "post", "_check"]),
        ("_Cache", "", ["clear"]),
    ]
    assert result.exports == ["Ledger"]
    assert [file.path for file in result.imports] == ["bank/money.py"]
    assert result.outside_imports == ["decimal", "os"]
    assert (len(result.consumers), result.totals["consumers"], result.truncated) == (10, 42, True)
    assert (result.commits_90d, [c.subject for c in result.latest_commits]) == (1, ["change"])
    whole = bank.run(SummarizeFile(path="bank/ledger.py", limit=50))
    assert (whole.consumers[-1].path, whole.truncated) == ("bank/test_ledger.py", False)


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ({"path": "bank/ledger.py"}, ["Ledger", "__init__", "post"]),
        ({"path": "bank/ledger.py", "members": False}, ["Ledger"]),
        ({"path": "bank/"}, ["Ledger", "rounded", "app", "deposit"]),
        ({"path": "mail"}, ["NewQueue", "Queue", "Send"]),
        ({"path": "bank/test_ledger.py"}, ["test_post"]),
    ],
)
def test_a_module_summary_lists_what_can_be_reached(bank, arguments, names):
    assert [row.name for row in bank.run(GetModuleSummary(**arguments)).symbols] == names


def test_a_missing_module_suggests_a_near_one(bank):
    with pytest.raises(SymscoutError, match=r"Did you mean bank/money\.py"):
        bank.run(GetModuleSummary(path="bank/monet.py"))


def test_source_served_is_counted_against_its_files_and_survives_the_process(project):
    function = "def pay():\n    return 12"
    project.write({"a.py": f"{function}\n".ljust(399, "#") + "\n"})
    first = project.open()
    first.run(GetDefinition(symbol="pay"))
    first.run(SearchCode(query="pay"))
    stats = first.run(GetIndexStats())
    assert stats.served.model_dump() == {"replies": 1, "tokens": 6, "file_tokens": 100}

    second = project.open()
    second.run(GetFileContent(path="a.py:1-2"))
    first.close()
    second.close()
    (stored,) = project.root.parent.glob("data/indexes/*/served.json")
    written = stored.stat().st_mtime_ns
    with project.open() as third:
        served = third.run(GetIndexStats()).served
    assert served.model_dump() == {"replies": 2, "tokens": 12, "file_tokens": 200}
    assert stored.stat().st_mtime_ns == written

    stored.write_text("[")
    assert project.run(GetIndexStats()).served.replies == 0


def test_a_quiet_daemon_saves_the_count_once(project):
    project.write({"a.py": "def pay(): ...\n"})
    with closing(RepositoryCache(watch=True)) as repository_cache:
        dispatch(
            RequestScope(repository_cache, Preferences({})),
            GetDefinition(symbol="pay"),
            project.root,
        )
        open_repo = repository_cache.get(project.root)
        stored = open_repo.workspace.store.folder / "served.json"
        assert not stored.exists()
        open_repo.used_at -= 60
        repository_cache.maintain(ttl_seconds=600)
        stored.unlink()
        repository_cache.maintain(ttl_seconds=600)
    assert not stored.exists()
