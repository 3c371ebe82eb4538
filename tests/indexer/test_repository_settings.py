"""A repository may choose its files' languages, and bring ignored folders into the index."""

import pytest

import symscout as s
from symscout.core.errors import SymscoutError


@pytest.fixture
def repo(project):
    project.write({".gitignore": "build/\n.env\n", "app.py": "def main(): ...\n"}).commit()
    return project.open(embeddings_backend="none")


def paths(repo, name="made"):
    return {row.path for row in repo.run(s.SearchSymbols(query=name)).symbols}


def test_a_language_is_chosen_by_extension_name_or_pattern(project, repo):
    project.write(dict.fromkeys(("a.tac", "SConstruct", "old/b.py", "c.py"), "def made(): ...\n"))
    assert paths(repo) == {"old/b.py", "c.py"}
    table = '[languages]\n".tac" = "python"\nSConstruct = "python"\n"old/*.py" = "text"\n'
    project.write({".symscout.toml": table})
    assert paths(repo) == {"a.tac", "SConstruct", "c.py"}
    repo.run(s.BatchRename(symbol="a.tac::made", new_name="built", exclude=["old/"]))
    assert (project.root / "a.tac").read_text() == "def built(): ...\n"
    project.write({".symscout.toml": ""})
    assert paths(repo) == {"old/b.py", "c.py"}


def test_a_chosen_language_shows_no_secret(project, repo):
    project.write({"prod.env": "KEY=opal\n", ".symscout.toml": '[languages]\n"*.env" = "bash"\n'})
    assert repo.run(s.GetFileContent(path="prod.env")).source == "KEY="


def test_an_ignored_folder_is_indexed_and_watched(project, repo):
    made = "def made(): ...\n"
    assert paths(repo) == set()
    project.write({".symscout.toml": 'include_ignored = ["build/*/gen/"]', "build/x.py": made})
    assert paths(repo) == set()
    expected = set()
    for path in "build/web/gen/a.py", "build/web/gen/b.py", "build/web/gen/deep/c.py":
        project.write({path: made})
        assert paths(repo) == (expected := expected | {path})
    project.write({"build/web/gen/a.py": "def other(): ...\n"})
    assert paths(repo, "other") == {"build/web/gen/a.py"}
    project.write({".symscout.toml": ""})
    assert paths(repo) == set()


def test_an_included_folder_brings_no_credentials_links_or_repositories(project, repo, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside" / "a.py").write_text("def made(): ...\n")
    names = (".env", "id_rsa", ".npmrc", ".aws/credentials", "inner/.git/config", "inner/a.txt")
    project.write({f"build/gen/{name}": "made=1\n" for name in (*names, "kept.txt")})
    for link in "build/link", "build/gen/link":
        (project.root / link).symlink_to(tmp_path / "outside")
    project.write({".symscout.toml": 'include_ignored = ["build/gen", "build/link"]'})
    assert repo.run(s.GetFileContent(path="build/gen/kept.txt")).source == "made=1"
    for name in *names, "link/a.py", "../link/a.py":
        with pytest.raises(SymscoutError):
            repo.run(s.GetFileContent(path=f"build/gen/{name}"))
    assert paths(repo) == set()


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('include_ignored = ["../other"]', "no `..`"),
        ('include_ignored = ["/srv"]', "from the repository's top"),
        ('include_ignored = ["a/.git/hooks"]', "never indexed"),
        ('include_ignored = ["."]', "name a folder"),
        ('include_ignored = ["*"]', "name a folder"),
        ('languages = {".tac" = "pyton"}', "Unknown language 'pyton'"),
        ('languages = {"" = "python"}', "no extension"),
        ("languages = 3", "Bad value 3"),
    ],
)
def test_a_bad_value_is_explained(project, repo, setting, message):
    project.write({".symscout.toml": setting})
    with pytest.raises(SymscoutError, match=message):
        paths(repo)
