"""A failure lasts no longer than its cause, and a lasting cause is not paid for at each request."""

import subprocess
import sys
import time

from symscout import GetIndexStats, RefreshIndex
from symscout.indexer import retries
from tests.indexer.asking import function, outline, skipped
from tests.indexer.dump import dump_once, dump_rebuilt
from tests.support import Project

# Python runs this as each worker starts. Its faults last while the file `trouble` exists.
TROUBLES = """
import errno, os, pathlib
from symscout.languages.extraction import extract
from symscout.indexer import reading

trouble = pathlib.Path(__file__).with_name("trouble")
real_extract, real_open = extract.extract, reading.open_plain_file

def extract_or_die(text, spec, **options):
    if "fatal" in text and trouble.exists():
        os.kill(os.getpid(), 9)
    return real_extract(text, spec, **options)

def open_or_fail(path, *rest, **options):
    if str(path).endswith("remote.py") and trouble.exists():
        raise OSError(errno.EIO, os.strerror(errno.EIO))
    return real_open(path, *rest, **options)

extract.extract, reading.open_plain_file = extract_or_die, open_or_fail
"""


def troubled(tmp_path, monkeypatch):
    hooks = Project(tmp_path / "hooks").write({"sitecustomize.py": TROUBLES, "trouble": ""})
    monkeypatch.syspath_prepend(hooks.root)
    return hooks.root / "trouble"


def test_time_spent_off_the_processor_does_not_count():
    script = (
        "import time; from symscout.system.time_limit import cpu_time_limit\n"
        "with cpu_time_limit(0.05): time.sleep(0.2)"
    )
    assert subprocess.run([sys.executable, "-P", "-c", script], timeout=60).returncode == 0


def test_a_timeout_is_retried_only_under_a_higher_limit(project):
    project.write({"a.py": function("heron") + "x = [heron(), (3, 4)]\n" * 3000})
    hasty = project.open(parse_timeout_seconds=0.001)
    assert outline(hasty, "a.py") == []
    assert hasty.run(RefreshIndex()).parsed == 0
    assert project.open(parse_timeout_seconds=0.0005).run(RefreshIndex()).parsed == 0
    assert outline(project.repo, "a.py")[0] == ("heron", 1, 2)
    assert dump_once(project.root) == dump_rebuilt(project.root)


def test_a_file_that_killed_its_workers_is_retried_ever_more_seldom(project, tmp_path, monkeypatch):
    trouble = troubled(tmp_path, monkeypatch)
    project.write({"a.py": function("fatal")})
    assert [project.run(RefreshIndex()).parsed for _ in range(4)] == [1, 1, 0, 0]
    trouble.unlink()
    now = time.time
    monkeypatch.setattr(retries.time, "time", lambda: now() + 11)
    assert outline(project.repo, "a.py") == [("fatal", 1, 2)]
    assert project.run(GetIndexStats()).parse_failures == []


def test_a_file_that_could_not_be_read_is_read_as_soon_as_it_can(project, tmp_path, monkeypatch):
    trouble = troubled(tmp_path, monkeypatch)
    project.write({"remote.py": function("heron")})
    for _ in range(2):
        assert skipped(project.repo) == {"remote.py": "unreadable: Input/output error"}
    trouble.unlink()
    assert outline(project.repo, "remote.py") == [("heron", 1, 2)]
