"""What the operations that stay in the repository make of a library's symbol or file."""

import pytest

from symscout import SymscoutError
from symscout.operations.framework.registry import find_operation
from symscout.operations.framework.text import to_text
from tests.multirepo.libraries.installing import SITE, install

SOURCE = 'def send(url):\n    """Send it."""\n    return url\n'
APP = """
    #- app.py
    import web

    def load():
        return web.send("/a")
    #- test_app.py
    from app import load

    def test_load():
        load()
"""
FILE, SEND = "web@1.0/web.py", "web@1.0/web.py::send"


@pytest.fixture
def app(project):
    return install(project, "web", "1.0", {"web.py": SOURCE}).write(APP)


def run(project, command, **arguments):
    return project.run(find_operation(command).request_for(command, arguments, as_text=True))


@pytest.mark.parametrize("symbol", [SEND, "web.send", f"{FILE}:1", f"{SITE}/web.py::send"])
def test_no_edit_touches_a_library(app, symbol):
    edit = {"symbol": symbol, "find": "url", "replace": "uri"}
    for command, arguments in {
        "edit": edit,
        "batch-edit": {"edits": [{"op": "edit", **edit}]},
        "replace": {"symbol": symbol, "source": "def send(): ..."},
        "insert": {"symbol": symbol, "source": "def more(): ..."},
        "delete": {"symbol": symbol},
        "rename": {"symbol": symbol, "new_name": "post"},
    }.items():
        with pytest.raises(SymscoutError, match="libraries are read-only"):
            run(app, command, **arguments)
    assert (app.root / SITE / "web.py").read_text() == SOURCE


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("blame", {"symbol": "web.send"}),
        ("flow", {"symbol": SEND}),
        ("summary", {"path": FILE}),
        ("todos", {"path": "web@1.0/"}),
        ("path", {"source": "load", "target": SEND}),
    ],
)
def test_an_operation_that_does_not_go_into_libraries_says_so(app, command, arguments):
    with pytest.raises(SymscoutError, match="is in an installed library, where"):
        run(app.commit(), command, **arguments)


@pytest.mark.parametrize("symbol", [SEND, "web.send"])
@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("impact", "test_load"),
        ("tests", "test_load"),
        ("examples", 'web.send("/a")'),
        ("references", "Complete for this repository"),
        ("callers", "Complete for this repository"),
    ],
)
def test_the_uses_of_a_library_are_said_to_be_the_repositorys(app, command, shown, symbol):
    result = run(app, command, symbol=symbol)
    assert shown in to_text(result.lines())
    assert result.warnings[0].startswith("Only this repository's uses are counted.")


def test_a_card_sums_up_a_librarys_symbol(app):
    result = run(app.commit(), "card", symbol="web.send")
    assert (result.cards[0].summary, result.cards[0].fan_in) == ("Send it.", 1)
    assert result.warnings[0].startswith("Only this repository's uses are counted.")


@pytest.mark.parametrize("question", ["where do we use web.send?", "who calls `web.send()`"])
def test_a_question_about_uses_needs_no_flag(app, question):
    answer = to_text(run(app, "ask", question=question).lines())
    assert f"({FILE}:1-3) has 1 resolved call site" in answer


@pytest.mark.parametrize(
    "name", ["kit.Client.get", "from kit import Client", "from kit import Client as C"]
)
def test_a_name_is_found_without_a_word_about_the_ways_that_failed(project, name):
    install(project, "kit", "2", {"kit.py": "class Client:\n    def get(self): ...\n"})
    result = run(project.write({"app.py": "import kit\n"}), "definition", symbol=name)
    assert (result.symbol.path, result.warnings) == ("kit@2/kit.py", [])


@pytest.mark.parametrize(
    ("command", "arguments", "wanted"),
    [
        ("references", {"symbol": "web"}, f"a library's module.*{FILE}"),
        ("definition", {"symbol": "import web"}, f"a library's module.*{FILE}"),
        ("outline", {"path": "web"}, f"Did you mean '{FILE}'"),
        ("outline", {"path": "web@1.0"}, "is a library, not a file"),
    ],
)
def test_a_librarys_own_name_gets_a_way_on(app, command, arguments, wanted):
    with pytest.raises(SymscoutError, match=wanted):
        run(app, command, **arguments)


def test_a_real_path_stands_for_a_citation(app):
    real = app.root / SITE / "web.py"
    for place in f'File "{real}", line 3, in send', f"{real}:3", f"{SITE}/web.py::send":
        assert run(app, "hydrate", ids=[place]).symbols[0].id == SEND
    assert run(app, "read", path=f'File "{real}", line 3').path == FILE
    assert run(app, "outline", path=str(real)).total == 1


def test_a_real_path_reaches_nothing_but_libraries(app, tmp_path):
    (tmp_path / "private.py").write_text("secret = 1\n")
    app.write({f"{SITE}/stray.py": "secret = 1\n"})
    install(app, "linked", "1", {"link.py": ""})
    (link := app.root / SITE / "link.py").unlink()
    link.symlink_to(tmp_path / "private.py")
    for path in tmp_path / "private.py", app.root / SITE / "stray.py", link:
        with pytest.raises(SymscoutError, match=r"No file|outside"):
            run(app, "read", path=str(path))


@pytest.mark.parametrize("path", ["web@0.9/web.py", "web@1.0/wep.py"])
def test_an_outdated_or_misspelt_citation_gets_the_right_one(app, path):
    with pytest.raises(SymscoutError, match=f"Did you mean '{FILE}'"):
        run(app, "read", path=path)


def test_a_namesake_in_another_library_leaves_the_list_complete(app):
    install(app, "mail", "1", {"mail.py": "class Box:\n    def send(self): ...\n"})
    app.write({"post.py": "import mail\nbox = mail.Box()\nbox.send()\n"})
    assert run(app, "references", symbol="web.send").completeness.unexplained == []


def test_a_search_of_one_library_says_nothing_of_other_ecosystems(app):
    app.write({"package.json": "{}", "a.js": "run();\n"})
    assert run(app, "grep", query=["send"], library=["web"]).warnings == []
