"""Reading history runs no configured program, shows no secret, and stops on time."""

import os
import shutil

import pytest

from symscout import AnalyzeChangeImpact, DiffSymbols, GetBlame, GetChurn, SymscoutError
from symscout.core.deadline import Deadline
from symscout.history.process import run_git
from tests.support import not_on_windows

KEY_LINE = "Qk9HVVM" * 9


def test_configured_programs_do_not_run_and_the_index_is_not_written(project, tmp_path):
    attributes = "* filter=a=b diff=shown\n"
    project.write({"a.py": "def f():\n    return 1\n", ".gitattributes": attributes}).commit()
    ran = tmp_path / "ran"
    programs = "filter.a=b.clean filter.a=b.process diff.shown.textconv diff.shown.command"
    for key in *programs.split(), "diff.external", "core.fsmonitor":
        project.git("config", key, f"touch '{ran}'; false")
    project.git("config", "filter.a=b.required", "true")
    project.write({"a.py": "def f():\n    return 2\n", ".gitattributes": attributes})
    index = (project.root / ".git/index").read_bytes()

    assert project.run(AnalyzeChangeImpact()).total_changed == 1
    assert project.run(GetBlame(symbol="f")).uncommitted_lines == 1
    assert project.run(GetChurn()).commits == 1
    assert not ran.exists()
    assert (project.root / ".git/index").read_bytes() == index


def test_old_secrets_stay_out(project):
    key = f"-----BEGIN PRIVATE KEY-----\\n{KEY_LINE}\\n-----END PRIVATE KEY-----"
    settings = "".join(f"NAME_{number}=value\n" for number in range(9))
    old = {".env": "TOKEN=hunter2\n", "k.py": f'KEY = "{key}"\n'}
    project.write(old | {"set.sh": f"{settings}PASS=hunter2\n"}).commit()
    project.git("mv", "set.sh", "prod.env")
    project.write({".env": "OTHER=hunter2\n", "k.py": "KEY = None\n", "prod.env": settings})
    project.commit()

    for ref in "HEAD~1", "HEAD..HEAD~1":
        result = project.run(DiffSymbols(ref=ref))
        assert {symbol.name for symbol in result.symbols} == {"TOKEN", "OTHER", "KEY"}
        assert "hunter2" not in result.model_dump_json()
        assert KEY_LINE[:14] not in result.model_dump_json()


def test_a_missing_git_is_named_and_none_is_taken_from_the_current_folder(tmp_path, monkeypatch):
    shutil.copy(shutil.which("git"), tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join(["", ".", str(tmp_path / "user")]))
    with pytest.raises(SymscoutError, match="Cannot run git"):
        run_git(tmp_path, ["log"], Deadline())


@not_on_windows("The slow git is a shell script.")
def test_a_slow_git_is_ended(tmp_path, monkeypatch):
    path = os.environ["PATH"]
    (tmp_path / "git").write_text("#!/bin/sh\nexec sleep 600\n")
    (tmp_path / "git").chmod(0o700)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{path}")
    with pytest.raises(SymscoutError, match="No answer within"):
        run_git(tmp_path, ["log"], Deadline(0.05))
