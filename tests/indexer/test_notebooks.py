"""A notebook is read as a script whose lines are those of its file."""

import json

import pytest

import symscout as s
from symscout.core.errors import SymscoutError
from symscout.languages.notebooks.script import Script

OUTPUT = {"output_type": "stream", "text": ["walrus\n"] * 30}
TOKEN = "ghp_" + "a1B2" * 9


def notebook(*sources, language="python", indent=1, output=OUTPUT):
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": [source[3:]]}
        if source.startswith("md:")
        else {"cell_type": "code", "outputs": [output], "source": source.splitlines(keepends=True)}
        for source in sources
    ]
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": cells, "metadata": metadata}, indent=indent, ensure_ascii=False)


STUDY = notebook(
    "md:# Herons",
    "%matplotlib inline\nfrom cleaning import tidy\n!pip install pandas",
    'def churn(rows):\n    return tidy(rows, "é\\n")',
    "%time churn([])",
)
CLEANING = "def tidy(rows, end):\n    return rows\n"


@pytest.fixture
def repo(project):
    project.write({"study.ipynb": STUDY, "cleaning.py": CLEANING})
    return project.open(embeddings_backend="none")


def line_of(text, word):
    return next(number for number, line in enumerate(text.split("\n"), 1) if word in line)


def test_a_function_is_cited_by_its_line_in_the_file_and_its_cell(repo):
    found = repo.run(s.GetDefinition(symbol="churn"))
    line = line_of(STUDY, "def churn")
    assert (found.symbol.path, found.symbol.start_line) == ("study.ipynb", line)
    assert found.warnings == [f"In study.ipynb, line {line} is in cell 3."]


def test_prose_is_read_and_outputs_and_secrets_are_not(project, repo):
    project.write({"env.ipynb": notebook("md:Herons", f"key = '{TOKEN}'")})
    shown = repo.run(s.GetFileContent(path="env.ipynb"))
    assert list(filter(None, shown.source.split("\n"))) == [
        "# %% cell 1 [markdown]",
        "# Herons",
        "# %% cell 2 [python]",
        "key = 'ghp_REDACTED'",
    ]
    assert shown.total == 4


def test_outputs_do_not_count_towards_the_size_limit(project):
    image = {"data": {"image/png": "A" * 9000}}
    project.write({"a.ipynb": notebook("def kept(): ...", output=image)})
    project.write({"b.ipynb": notebook("def lost(): ...\n" * 200)})
    repo = project.open(max_file_bytes=1000, embeddings_backend="none")
    assert repo.run(s.GetDefinition(symbol="kept")).symbol.path == "a.ipynb"
    with pytest.raises(SymscoutError, match="larger than"):
        repo.run(s.GetFileContent(path="b.ipynb"))


@pytest.mark.parametrize(
    ("kernel", "source", "language"),
    [("R", "area <- function(x) x", "r"), ("C++17", "int area() { return 1; }", "cpp")],
)
def test_the_kernel_gives_the_language(project, repo, kernel, source, language):
    project.write({"other.ipynb": notebook("md:Intro", source, language=kernel)})
    assert repo.run(s.GetFileContent(symbol="area")).language == language


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("if ready:\n    !ls \\\n  -l", ["if ready:", "    pass  # !ls \\", "#%   -l"]),
        ("files = !ls\nlen?", ["files = ...  # !ls", "# len?"]),
        ("%%bash\ndef no(", ["#% %%bash", "#% def no("]),
        ("%%time\n%timeit -n 3 f()", ["# %%time", "f()  # %timeit -n 3"]),
        ("pip install x\ncd = 1", ["# pip install x", "cd = 1"]),
        ("s = '''\n%d\n'''\n(a\n % b\n != c)", ["s = '''", "%d", "'''", "(a", " % b", " != c)"]),
    ],
)
def test_magics_become_comments(source, shown):
    assert list(filter(None, Script(notebook(source)).text.split("\n")))[1:] == shown


def test_a_merge_conflict_hides_no_cell_and_shows_no_output():
    conflict = '<<<<<<< ours\n"execution_count": 1,\n=======\n"execution_count": 2,\n>>>>>>> b\n'
    text = Script(STUDY.replace('   "outputs"', conflict + '"outputs"')).text
    assert "def churn" in text
    assert "walrus" not in text


@pytest.mark.parametrize("flat", [False, True])
def test_a_rename_changes_only_the_name_in_the_json(project, repo, flat):
    before = json.dumps(json.loads(STUDY)) if flat else STUDY.replace("\n", "\r\n")
    project.write({"study.ipynb": before})
    repo.run(s.BatchRename(symbol="tidy", new_name="neaten"))
    repo.run(s.BatchRename(symbol="churn", new_name="loss"))
    after = before.replace("tidy", "neaten").replace("churn", "loss")
    assert (project.root / "study.ipynb").read_bytes().decode() == after


def test_a_name_in_a_magic_stops_a_rename(project, repo):
    project.write({"b.ipynb": notebook("from cleaning import tidy\n!echo {tidy([], 1)}")})
    with pytest.raises(SymscoutError) as refusal:
        repo.run(s.BatchRename(symbol="tidy", new_name="neaten"))
    assert "magic" in refusal.value.candidates[0]


def test_an_edit_that_adds_or_removes_lines_is_refused(project, repo):
    with pytest.raises(SymscoutError, match="is a notebook"):
        repo.run(s.DeleteSymbol(symbol="churn"))
    assert (project.root / "study.ipynb").read_text("utf-8") == STUDY


def test_blame_is_right_or_refused(project, repo):
    project.commit().write({"study.ipynb": STUDY.replace("return tidy", "return not tidy")})
    project.commit()
    assert len(repo.run(s.GetBlame(symbol="churn")).commits) == 2
    project.write({"study.ipynb": json.dumps(json.loads(STUDY))}).commit()
    with pytest.raises(SymscoutError, match="cannot blame"):
        repo.run(s.GetBlame(symbol="churn"))
