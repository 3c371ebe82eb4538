"""What text replies add and leave out, so that no second call is needed."""

import pytest

from symscout import FindReferences, GetCallHierarchy, GetFileContent
from symscout.core.errors import SymscoutError
from symscout.operations.framework.registry import all_operations
from symscout.operations.framework.text import to_text
from tests.support import Project

FILES = """
    #- src/Box.java
    class Box {
        int size(String text) { return size(text, 1); }
        int size(String string, int times) {
            int found =
                count(text);
            return found;
        }
        // The count is never negative.
        int count(String text) { return 0; }
    }
    #- app/steps.py
    def last(): ...
    def fourth(): last()
    def third(): fourth()
    def second(): third()
    def first(): second()
    def shadowed(): ...
    def other(shadowed): return shadowed
    first()
    #- tests/test_steps.py
    from app.steps import first
    def test_a(): first()
    def test_b(): first()
    def test_c(): first()
    def test_d(): first()
    def test_e(): first()
    def test_f(): first()
    #- broken.sh
    fi ) done ) esac }
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replies")
    with Project(folder / "tree").write(FILES) as project:
        (folder / "tree/large.txt").write_text("haystack\n" * 1000)
        repo = project.open(home=folder / "data", embeddings_backend="none", max_file_bytes=4000)

        def run(command, as_text=True, **arguments):
            operation = next(each for each in all_operations() if command in each.names)
            return repo.run(operation.request_for(command, arguments, as_text=as_text))

        yield run


def text(result):
    return to_text(result.lines()).splitlines()


def test_few_tests_with_short_routes(run):
    lines = text(run("tests", symbol="last"))
    assert lines[1].endswith("test_a: via first > … > third > fourth")
    assert lines[2].endswith("test_b: likewise")
    assert lines[6].startswith("1-5 of 6 tests")
    assert len(run("tests", as_text=False, symbol="last").tests) == 6


def test_callers_are_not_complete_if_a_listed_one_also_makes_an_unsure_call(tmp_path):
    source = "".join(f"class {name}:\n    def fold(self): ...\n" for name in "AB")
    files = {"a.py": f"{source}def use(thing):\n    A().fold()\n    thing.fold()\n"}
    request = GetCallHierarchy(symbol="A.fold", direction="callers", depth=1, notes=True)
    with Project(tmp_path / "project").write(files) as project:
        repo = project.open(home=tmp_path / "home", embeddings_backend="none", workers=1)
        assert repo.run(request).completeness.unexplained == ["a.py:7"]


def test_a_list_says_when_it_is_complete(run):
    assert text(run("references", symbol="Box.count"))[2:] == [
        "  5 call in Box.size(String, int): int found = ↵ count(text);",
        "Complete. The name is on 1 other line: namesakes, comments or strings.",
    ]
    assert text(run("callers", symbol="last"))[-1] == "Complete: no other line spells the name."
    assert run("references", symbol="shadowed").completeness.unexplained == ["app/steps.py:7"]
    assert run("references", symbol="first", limit=1).completeness is None
    assert run("references", symbol="first", path="app").completeness is None


def test_references_name_a_test_if_they_list_none(run):
    assert "test_a: via first" in text(run("references", symbol="second"))[-2]
    assert run("references", symbol="first").nearest_test is None


@pytest.mark.parametrize(
    ("label", "line"), [("Box.size#2", 3), ("size#1", 2), ("Box.size(String, int)", 3)]
)
def test_a_label_is_a_name(run, label, line):
    assert run("definition", as_text=False, symbol=label).symbol.start_line == line


@pytest.mark.parametrize(
    ("command", "argument"), [("definition", "symbol"), ("context", "symbol"), ("hydrate", "ids")]
)
def test_text_shows_all_overloads(run, command, argument):
    shown = "\n".join(text(run(command, **{argument: "Box.size"})))
    assert "return size(text, 1)" in shown
    assert "return found" in shown
    with pytest.raises(SymscoutError, match="2 overloads"):
        run(command, as_text=False, **{argument: "Box.size"})


def test_only_warnings_that_bear_on_the_reply(run):
    assert run("grep", query=r"last\(").warnings == []
    assert "bash files" in run("stats").warnings[0]
    parsing, skipped = run("grep", query="haystack").warnings
    assert "bash files" in parsing
    assert "large.txt" in skipped


def test_grep_labels(run):
    assert text(run("grep", query="return found", before=1))[1] == "[Box.size(String, int)]"
    assert text(run("grep", regex="^first"))[1] == "8:[top level] first()"


def test_a_test_files_many_uses_are_given_by_line_and_a_few_guesses_are_shown(project):
    asserts = "".join(f"    assert Cart().total() == {n}\n" for n in range(4))
    others = "".join(f"class Kind{n}:\n    def total(self): ...\n" for n in range(4))
    project.write(
        {
            "cart.py": "class Cart:\n    def total(self): ...\ndef pay(): Cart().total()\n",
            "others.py": f"{others}def guess(thing): thing.inner.total()\n",
            "tests/test_cart.py": f"from cart import Cart\ndef test_total():\n{asserts}",
        }
    )
    result = project.run(FindReferences(symbol="Cart.total", notes=True))
    lines = to_text(result.lines()).splitlines()
    assert lines[lines.index("  also 5, 6") + 1 :][:2] == [
        "Possible, but not resolved",
        "others.py",
    ]
    assert (len(result.references), result.possible) == (5, 1)


def test_several_ranges_to_read_are_pointed_to_the_call_that_takes_them(project):
    project.write({"a.py": "A = 1\nB = 2\nC = 3\nD = 4\n"})
    with pytest.raises(SymscoutError, match="One range") as caught:
        project.run(GetFileContent(path="a.py:1-2 a.py:3-4"))
    assert 'hydrate_symbols(ids=["a.py:1-2", "a.py:3-4"])' in caught.value.hint
