"""Old commits go, and nothing goes that a commit has or is about to have."""

import os
import time

import pytest

from symscout.core.errors import SymscoutError
from symscout.sharing.object_store import ObjectStore
from tests.sharing.team import head_of

pytestmark = pytest.mark.slow

HOUR = 3600


def commit_later(team, monkeypatch, files):
    stamp = int(team.origin.git("log", "-1", "--format=%ct")) + 60
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{stamp} +0000")
    team.origin.write(files).commit()


def rewritten(team):
    return dict.fromkeys(team.origin.git("ls-files").decode().split(), "x = 1\n")


def let_time_pass(team):
    for path in team.objects():
        os.utime(path, (earlier := time.time() - 2 * HOUR, earlier))


def check_newest_is_whole(team):
    outcome = team.first_index(team.clone().root)
    assert (outcome.use.commit, outcome.parsed, outcome.warnings) == (head_of(team.origin), 0, [])


def test_packs_go_only_after_they_have_been_unused_for_a_while(team, monkeypatch):
    team.publish()
    commit_later(team, monkeypatch, rewritten(team))
    team.publish()
    let_time_pass(team)
    first = team.prune(grace_seconds=HOUR)
    assert (first.removed, first.kept, first.freed_bytes) == (1, 1, 0)
    assert team.prune(grace_seconds=HOUR).freed_bytes == 0
    let_time_pass(team)
    last = team.prune(grace_seconds=HOUR)
    assert (last.freed_bytes, last.waiting_bytes) == (first.waiting_bytes, 0)
    with team.newest() as (_, manifest, _):
        assert len(team.objects()) == len(manifest.blobs) + len(["manifest", "summary"])
    check_newest_is_whole(team)


def test_a_fork_keeps_its_own_newest_commit_and_the_packs_that_it_shares(team, monkeypatch):
    team.publish()
    fork = team.clone()
    team.publish(fork.root, name="Our fork")
    commit_later(team, monkeypatch, rewritten(team))
    team.publish()
    pruned = team.prune()
    assert (pruned.removed, pruned.kept) == (1, 2)
    assert team.first_index(fork.root).parsed == 0


def prune_before_each_write(team, monkeypatch, grace_seconds):
    write = ObjectStore.write

    def pruning(store, name, data):
        if not name.startswith("unused/"):
            team.prune(grace_seconds=grace_seconds)
        write(store, name, data)

    monkeypatch.setattr(ObjectStore, "write", pruning)


def test_a_prune_beside_a_publish_spares_its_base_and_its_uploads(team, monkeypatch):
    base = team.publish().commit
    team.origin.git("checkout", "-q", "-b", "side")
    commit_later(team, monkeypatch, rewritten(team))
    team.publish()
    team.origin.git("checkout", "-q", "main")
    commit_later(team, monkeypatch, {"a.py": "def a(): ...\n"})
    let_time_pass(team)
    prune_before_each_write(team, monkeypatch, HOUR)
    assert team.publish().base == base
    assert base not in [each.commit for each in team.publications()]
    let_time_pass(team)
    assert team.prune(keep=2, grace_seconds=HOUR).removed == 0
    check_newest_is_whole(team)


def test_a_publish_that_has_lost_packs_fails_and_stays_invisible(team, monkeypatch):
    first = team.publish()
    commit_later(team, monkeypatch, {"a.py": "def a(): ...\n"})
    prune_before_each_write(team, monkeypatch, 0)
    with pytest.raises(SymscoutError, match="deleted while"):
        team.publish()
    assert [each.commit for each in team.publications()] == [first.commit]


def test_the_packs_of_a_manifest_that_cannot_be_read_stay(team):
    team.publish()
    manifest, *packs = team.objects()
    manifest.write_bytes(b"symscout-index 99 unknown\n")
    assert "format 99" in team.prune().warnings[0]
    assert team.objects() == [manifest, *packs]


def test_nothing_else_in_the_folder_is_deleted(team):
    others = [team.store / path for path in ("packs/a/b.zip", "unused/c.txt", "commits/d")]
    for path in others:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
    with pytest.raises(SymscoutError, match="Nothing has been published"):
        team.prune()
    team.publish()
    team.prune()
    assert all(path.exists() for path in others)


def test_a_forced_publish_and_a_prune_purge_a_deleted_file(team):
    team.origin.write({"payroll.py": "salaries = 1\n"}).commit()
    team.publish()
    (team.origin.root / "payroll.py").unlink()
    team.origin.commit()
    team.publish()
    team.prune()
    assert b"salaries" in team.every_byte()
    team.publish(force=True)
    team.prune()
    assert b"salaries" not in team.every_byte()
