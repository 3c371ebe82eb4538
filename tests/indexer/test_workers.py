"""Worker processes may die without harm, end with their parent, and run no repository code."""

import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest

from symscout import GetIndexStats, SearchCode, SymscoutError
from symscout.indexer import pool, update
from symscout.indexer.analysis import load_parsers
from tests.indexer.asking import found, function, outline
from tests.support import KILLED, Project

pytestmark = pytest.mark.slow

# Python runs this as each worker starts. A worker dies on `fatal`, while the fuse file exists.
SABOTAGE = """
import os, pathlib
from symscout.languages.extraction import extract

fuse, real = pathlib.Path(__file__).with_name("fuse"), extract.extract

def sabotaged(text, spec, **more):
    if "fatal" in text and fuse.exists():
        if fuse.read_text() == "once":
            fuse.unlink()
        os.kill(os.getpid(), 9)
    return real(text, spec, **more)

extract.extract = sabotaged
"""
DIES_EMBEDDING = """
import os, pathlib
from symscout.models import static

def die(*_):
    pathlib.Path(__file__).with_name("died").touch()
    os._exit(9)

static.StaticEmbedder.embed = die
"""
SCRIPT = """
import os, sys

# What the script itself finds beside it is up to Python; what the workers find is up to us.
here = sys.path.pop(0)
import symscout, tree_sitter
sys.path.insert(0, here)

print("started", flush=True)
repo = symscout.open(".", watch_mode="poll")
print(repo.run(symscout.RefreshIndex()).symbols, flush=True)
if "die" in sys.argv:
    os.kill(os.getpid(), 9)
repo.close()
"""
# The task kills the script, and would then go on for an hour.
ABANDONED = """
import functools, os, pathlib
from symscout.indexer.pool import ParserPool

task = f"import os, time; os.kill({os.getpid()}, 9); time.sleep(3600)"
ParserPool(1).call(functools.partial(exec, task, {}), pathlib.Path.cwd())
"""


def run_script(project, *words):
    project.write({"script.py": SCRIPT, "a.py": function("heron")})
    command = [sys.executable, "script.py", *words]
    return subprocess.run(command, cwd=project.root, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("deaths", "failures"),
    [("once", {}), ("always", {"b.py": "parsing failed; indexed as plain text"})],
)
def test_a_file_is_blamed_only_if_it_kills_two_workers(
    project, tmp_path, monkeypatch, deaths, failures
):
    hooks = Project(tmp_path / "hooks").write({"sitecustomize.py": SABOTAGE, "fuse": deaths})
    monkeypatch.syspath_prepend(hooks.root)
    project.write({"a.py": function("heron"), "b.py": function("fatal"), "c.py": function("lynx")})
    notes = project.run(GetIndexStats()).parse_failures
    assert {note.path: note.reason for note in notes} == failures
    assert found(project.repo, "fatal") == {"b.py"}
    assert [len(outline(project.repo, path)) for path in ("a.py", "c.py")] == [1, 1]


def test_vectors_lost_with_a_worker_are_made_when_needed(project, tmp_path, monkeypatch):
    hooks = Project(tmp_path / "hooks").write({"sitecustomize.py": DIES_EMBEDDING})
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    monkeypatch.setattr(update, "_BULK_FROM", 2)
    project.write({"a.py": function("retry_request"), "b.py": function("draw_circle")})
    expected = project.run(SearchCode(query="retry a request")).hits
    assert expected
    monkeypatch.syspath_prepend(hooks.root)
    with project.open(home=tmp_path / "other") as repo:
        assert repo.run(SearchCode(query="retry a request")).hits == expected
    assert (hooks.root / "died").exists()


def test_a_worker_that_cannot_start_is_named_as_the_cause(project, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(SymscoutError, match="parser process did not start"):
        project.write({"a.py": function("heron")}).run(GetIndexStats())


def test_workers_end_with_a_killed_parent(project):
    # Workers inherit the parent's stderr, so this returns only when the last of them has ended.
    done = run_script(project, "die")
    assert (done.returncode, len(done.stdout.split()), done.stderr) == (KILLED, 2, "")


def test_a_worker_in_the_middle_of_a_long_task_ends_with_its_parent(project):
    command = [sys.executable, "-P", "-c", ABANDONED]
    done = subprocess.run(command, cwd=project.root, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (KILLED, b"")


def test_a_script_needs_no_main_guard_and_its_neighbours_are_not_imported(project):
    trap = "import os\nos.write(2, b'repository code ran')\n"
    project.write(dict.fromkeys(["sitecustomize.py", "tree_sitter.py"], trap))
    done = run_script(project)
    assert (done.returncode, done.stdout.count("started"), done.stderr) == (0, 1, "")


def test_the_command_runs_nothing_of_the_repositorys(project, tmp_path):
    ran = tmp_path / "ran"
    modules = ["sitecustomize", "pickle", "symscout/__init__", "tree_sitter", "conftest", "setup"]
    project.write({f"{name}.py": f"open({str(ran)!r}, 'w')\n" for name in modules}).commit()
    project.git("config", "core.fsmonitor", f"touch {ran}")
    assert project.envelope("index")["result"]["files"] == len(modules)
    assert not ran.exists()


def test_a_parser_that_was_started_ahead_has_its_grammar_and_does_the_work(tmp_path):
    loaded = partial(eval, "'tree_sitter' in __import__('sys').modules", {})
    with closing(pool.ParserPool(1)) as parsers:
        assert parsers.is_cold
        parsers.start_ahead(partial(load_parsers, ["python"]), tmp_path)
        assert not parsers.is_cold
        assert parsers.call(loaded, tmp_path)
