"""Publishing to a real S3 server, and starting from it."""

import os

import pytest

from tests.sharing.team import SHOP, Team, head_of


@pytest.fixture
def team(tmp_path, s3):
    team = Team(tmp_path, s3)
    team.origin.write(SHOP).commit()
    return team


def test_commits_are_published_used_and_pruned(team, s3_server, monkeypatch):
    first = team.publish()
    monkeypatch.setenv("GIT_COMMITTER_DATE", "4000000000 +0000")
    team.origin.write({"shop/tax.py": "def rate(): return 1.3\n"}).commit()
    assert team.publish().base == first.commit
    assert team.prune().removed == 1
    with team.newest() as (_, manifest, _):
        assert len(s3_server.objects(team.store)) == len(manifest.blobs) + len(
            ["manifest", "summary"]
        )
    outcome = team.first_index(team.clone().root)
    assert (outcome.use.commit, outcome.parsed, outcome.warnings) == (head_of(team.origin), 0, [])


def test_a_server_that_hangs_costs_one_warning(team, s3_server):
    team.publish()
    with s3_server.paused():
        outcome = team.first_index(team.origin.root, shared_index_timeout_seconds=3)
    assert (outcome.parsed, ["too slow" in text for text in outcome.warnings]) == (6, [True])


def test_wrong_credentials_are_reported_and_not_shown(team, monkeypatch):
    team.publish()
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "zzkey")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "zzsecret")
    (warning,) = team.first_index(team.origin.root).warnings
    done = team.origin.cli("publish", "--to", team.store)
    assert done.returncode == 4
    for text in warning, done.stderr:
        assert ("Cannot list" in text, "zz" in text.replace(team.store, "")) == (True, False)


def test_a_missing_bucket_costs_one_warning(team):
    team.store = "s3://no-such-bucket/indexes"
    (warning,) = team.first_index(team.origin.root).warnings
    assert "Nothing has been published" in warning


def test_a_daemon_uses_its_callers_credentials(team, tmp_path):
    team.publish()
    settings = {"DAEMON": "1", "PORT": "0", "EMBEDDINGS_BACKEND": "static"}
    environment = os.environ | {f"SYMSCOUT_{name}": value for name, value in settings.items()}
    try:
        started = team.origin.cli("start", env=environment | {"AWS_SECRET_ACCESS_KEY": "expired"})
        assert started.returncode == 0
        asking = environment | {"SYMSCOUT_SHARED_INDEX": team.store}
        stats = team.origin.envelope("stats", "--no-start", env=asking)
    finally:
        team.origin.cli("stop", env=environment)
    assert (stats["result"]["shared"]["files"], stats["warnings"]) == (6, [])
    secret = os.environ["AWS_SECRET_ACCESS_KEY"].encode()
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    assert [path for path in files if secret in path.read_bytes()] == []
