"""Registering, listing and removing repositories."""

import shutil

from symscout import ListRepos
from tests.support import Project


def test_repositories_come_and_go(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_HOME", str(tmp_path / "own"))
    one, other = (Project(tmp_path / side / "app").write({"a.py": "x = 1\n"}) for side in "ab")

    def states():
        return [row["state"] for row in cli("repos", "--json").json["result"]["repos"]]

    assert cli("repos").out == "No registered repositories.\n"
    cli("stats", "--repo", str(one.root))
    assert cli("repos", "add", str(other.root)).out == f"Registered {other.root}\n"
    assert states() == ["indexed", "not indexed"]

    ambiguous = cli("repos", "remove", "app")
    assert (ambiguous.status, str(other.root) in ambiguous.err) == (2, True)
    assert cli("repos", "add", str(tmp_path / "user")).status == 4

    shutil.rmtree(one.root)
    assert states() == ["missing", "not indexed"]
    assert cli("repos", "prune").out == f"Removed {one.root}\n"
    assert not list((tmp_path / "own" / "indexes").glob("app-*"))
    assert cli("repos", "remove", "app").status == 0
    assert states() == []


def test_a_setting_registers_folders_and_python_does_not(project, tmp_path):
    assert project.run(ListRepos()).repos == []
    (listed,) = project.open(repo_roots=[str(tmp_path)]).run(ListRepos()).repos
    assert listed.path == str(tmp_path)


def test_a_folder_that_a_setting_names_is_not_said_to_be_removed(cli, project, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_REPO_ROOTS", str(project.write({"a.py": "x = 1\n"}).root))
    refused = cli("repos", "remove", str(project.root))
    assert (refused.status, "repo_roots" in refused.err) == (2, True)
