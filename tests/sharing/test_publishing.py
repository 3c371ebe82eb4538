"""What a publish holds, what it uploads, and that it is whole or invisible."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import symscout as s
from symscout.core.errors import SymscoutError
from symscout.core.files import digest_of
from symscout.sharing.lay_out import lay_out
from symscout.sharing.packs import Packs
from tests.sharing.team import head_of
from tests.support import not_on_windows

TOKEN = "ghp_" + "Zq3x" * 9


def test_the_store_holds_committed_content_only(team, monkeypatch):
    notebook = {"cells": [{"source": ["x = 1"], "outputs": [{"text": ["zzoutput"]}]}]}
    with_secrets = {
        "keys.py": f'def sign_in(token="{TOKEN}"):\n    "Use {TOKEN}."\n',
        "prod.env": "PASSWORD=zzpassword\n",
        "id_rsa": "zzprivate\n",
        "plots.ipynb": json.dumps(notebook, indent=1),
    }
    origin = team.origin.write({**with_secrets, ".gitignore": "build/\n", "own.py": "zzown = 1\n"})
    origin.write({"gone.py": "zzhistory = 1\n"}).commit().git("rm", "-q", "gone.py")
    origin.commit().git("remote", "add", "origin", "https://me:zzlogin@example.invalid/o/shop.git")
    origin.write({"shop/tax.py": "zzstaged = 1\n"}).git("add", "shop/tax.py")
    origin.write({"shop/cart.py": "zzedited = 1\n", "new.py": "zzuntracked = 1\n"})
    origin.write({"build/out.py": "zzignored = 1\n"})
    home = team.settings().home
    with s.open(origin.root, home=home, learning_enabled=True, include_ignored=["build"]) as repo:
        repo.run(s.SearchCode(query="zzquery"))
        repo.run(s.ReportSelection(query="zzfeedback", symbol="Price"))
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "zzcredential")

    team.publish(settings={"include_ignored": ["build"], "exclude_patterns": ["own.py"]})

    stored = team.every_byte()
    assert b"def sign_in" in stored
    assert b"What a customer is about to buy" in stored
    words = "output password private own history login staged edited untracked ignored query"
    hidden = [f"zz{word}" for word in (*words.split(), "feedback", "credential")]
    hidden += [TOKEN, TOKEN.lower()[4:12], team.folder.name, "example.invalid"]
    hidden += [digest_of(text.encode()) for text in with_secrets.values()]
    assert [text for text in hidden if text.encode() in stored] == []
    assert not list((home / "publishing").glob("*/"))


def test_no_filter_attribute_or_replacement_changes_what_is_published(team):
    origin = team.origin.write({".gitattributes": "*.py export-ignore filter=shout\n"})
    origin.write({".gitignore": "tax.py\n"}).commit()
    ran = team.folder / "ran"
    origin.git("config", "filter.shout.smudge", f"touch '{ran.as_posix()}'")
    blobs = origin.git("rev-parse", "HEAD:shop/tax.py", "HEAD:README.md").decode().split()
    origin.git("replace", *blobs)
    team.publish()
    assert not ran.exists()
    assert team.first_index(team.clone().root).parsed == 0


def test_a_link_is_not_followed(team):
    (team.folder / "outside.py").write_text("zzoutside = 1\n")
    (team.origin.root / "link.py").symlink_to(team.folder / "outside.py")
    team.origin.commit()
    team.publish()
    assert b"outside" not in team.every_byte()
    assert team.first_index(team.clone().root).parsed == 0


def filler(count):
    return {
        f"lib/part{n}.py": "".join(f"def step_{n}_{i}(): return {i}\n" for i in range(12))
        for n in range(count)
    }


def test_a_later_commit_uploads_only_what_is_new(team):
    team.origin.write(filler(40)).commit()
    first = team.publish()
    again = team.publish()
    assert (again.was_there, again.uploaded_bytes) == (True, 0)
    team.origin.write({"lib/part0.py": "def other(): ...\n", "a.py": "def a(): ...\n"}).commit()
    second = team.publish()
    assert second.base == first.commit
    (summary,) = team.store.glob("summaries-*/*/*/*")
    assert second.uploaded_bytes - summary.stat().st_size < first.uploaded_bytes / 15
    assert team.first_index(team.clone().root).parsed == 0


def test_many_commits_leave_few_packs_to_read(team):
    records = {key: os.urandom(100) for key in range(1000)}
    with team.opened() as store:
        packs, written = Packs(store, "0" * 16), []
        for key in range(1000, 1100):
            del records[key - 1000]
            records[key] = os.urandom(100)
            written = packs.write(list(records), records.get, written)
            assert len(written) <= 7
        assert {k: v for each in packs.records(written) for k, v in each.items()} == records
        # The first commit is 100 kB, and the others bring 10 kB between them.
        assert store.bytes_written < 200_000


def test_a_bare_clone_is_published_under_its_origins_name(team):
    published = team.publish(team.clone("--bare").root)
    assert (published.name, published.files) == ("shop", 6)
    assert team.first_index(team.clone().root).parsed == 0


def test_a_shallow_clone_goes_on_from_its_published_parent(team):
    first = team.publish()
    team.origin.write({"a.py": "def a(): ...\n"}).commit()
    assert team.publish(team.clone("--depth=1").root).base == first.commit
    assert len({(each.history, each.series) for each in team.publications()}) == 1


def test_a_repository_that_only_shallow_clones_publish_is_one_series(team):
    bases = []
    for name in "ab":
        team.origin.commit().write({f"{name}.py": "x = 1\n"}).commit()
        bases.append(team.publish(team.clone("--depth=1").root).base)
    assert bases == [None, team.publications()[0].commit]
    assert len({(each.history, each.series) for each in team.publications()}) == 1
    team.origin.commit()
    assert team.first_index(team.clone().root).parsed == 0


def test_what_cannot_be_published_says_why(team, project):
    with pytest.raises(SymscoutError, match="has no commit"):
        team.publish(project.root)
    with pytest.raises(SymscoutError, match="no file to index"):
        team.publish(project.commit().root)
    with pytest.raises(SymscoutError, match=r"not downloaded.*embeddings_backend to static"):
        team.publish(settings={"embeddings_backend": "auto"})
    assert not team.store.exists()


def test_a_published_commit_is_laid_out_with_its_index(team):
    team.origin.write({".gitignore": "*.py\n", "keys.py": "x = 1\n"}).commit()
    team.publish()
    root, index = team.folder / "out" / "shop", team.folder / "out" / "index"
    with team.newest() as (packs, manifest, _):
        lay_out(packs, manifest, root, index, team.settings())
    assert (root / "shop/cart.py").read_bytes() == (team.origin.root / "shop/cart.py").read_bytes()
    assert (index / "index.sqlite").is_file()
    assert (index / "vectors").is_dir()


def test_the_commands_say_what_they_did(team, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    told = team.origin.cli("publish", "--to", "../store").stdout
    assert told.startswith(
        f"Published shop at {head_of(team.origin)[:12]} to {team.store}: 6 files"
    )
    monkeypatch.setenv("SYMSCOUT_SHARED_INDEX", team.store.as_uri())
    with team.clone() as clone:
        assert clone.run(s.GetIndexStats()).shared.commit == head_of(clone)
    pruned = team.origin.envelope("prune", "--from", str(team.store))["result"]
    assert (pruned["kept"], pruned["removed"]) == (1, 0)


def test_an_address_with_a_password_is_refused_and_not_shown(team):
    done = team.origin.cli("publish", "--to", "s3://key:zzsecret@bucket/indexes")
    assert (done.returncode, "zzsecret" in done.stderr) == (2, False)
    assert "usual AWS variables" in done.stderr


_KILLED_AT_WRITE = """
import os, sys
from symscout.cli.main import main
from symscout.sharing.object_store import ObjectStore

write, left = ObjectStore.write, [int(sys.argv[2])]

def write_or_die(store, name, data):
    left[0] -= 1
    if not left[0] or name.startswith("commits/"):
        os.kill(os.getpid(), 9)
    write(store, name, data)

ObjectStore.write = write_or_die
main(["publish", "--to", sys.argv[1]])
"""


@pytest.mark.slow
@pytest.mark.parametrize("writes", [3, 100])
def test_a_killed_publisher_leaves_nothing_visible(team, monkeypatch, writes):
    first, before = team.publish(), team.objects()
    team.origin.write({"a.py": "def a(): ...\n"}).commit()
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    monkeypatch.setenv("SYMSCOUT_HOME", str(home := team.settings().home))
    command = [sys.executable, "-P", "-c", _KILLED_AT_WRITE, str(team.store), str(writes)]
    assert subprocess.run(command, cwd=team.origin.root, check=False).returncode in (9, -9)
    assert len(team.objects()) > len(before)
    outcome = team.first_index(team.clone().root)
    assert (outcome.use.commit, outcome.parsed, outcome.warnings) == (first.commit, 1, [])
    team.prune()
    assert team.objects() == before
    assert not team.publish().was_there
    assert not list((home / "publishing").glob("*/"))


@pytest.mark.slow
def test_publishers_may_run_at_once(team, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "static")
    older = team.clone()
    team.origin.write({"a.py": "def a(): ...\n"}).commit()
    clones = [older, team.clone(), team.clone()]
    with ThreadPoolExecutor(3) as threads:
        runs = threads.map(lambda each: each.cli("publish", "--to", str(team.store)), clones)
        assert [(done.returncode, done.stderr) for done in runs] == [(0, "")] * 3
    team.prune(keep=2)
    for clone in clones[:2]:
        outcome = team.first_index(clone.root)
        assert (outcome.use.commit, outcome.parsed, outcome.warnings) == (head_of(clone), 0, [])


@not_on_windows("a file's name cannot hold a colon")
def test_a_file_that_some_system_could_not_lay_out_is_named_and_left_to_clones(team):
    team.origin.write({"a:b.py": "def odd(): ...\n", "c:d.py": "def other(): ...\n"}).commit()
    assert team.publish().warnings == [
        "Not published, as some systems cannot have such a name: a:b.py and 1 more."
    ]
    assert team.first_index(team.clone().root).parsed == 2
