"""What `symscout fleet` says before it starts Ray. tests/teams has the rest."""

import sys

import pytest


@pytest.fixture
def words(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    (tmp_path / "repos.txt").write_text("shop\n")
    return "fleet", "index", "--repos", str(tmp_path / "repos.txt"), "--to", str(tmp_path / "store")


def test_without_ray_it_names_the_extra(cli, words, tmp_path):
    outcome = cli(*words, "--json")
    assert outcome.status == 2
    assert "pip install 'symscout[ray]'" in outcome.json["error"]["hint"]
    assert not (tmp_path / "store").exists()


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--repos", "missing.txt"], "missing.txt: No such file"),
        (["--repos", "https://me:hunter22@example.com/shop"], "takes a file"),
        (["--to", ""], "the store with --to"),
        (["--to", "gs://bucket"], "s3://bucket/prefix"),
        (["--ray", ""], "--ray is empty"),
    ],
)
def test_a_bad_argument_is_named(cli, words, more, message):
    outcome = cli(*words, *more)
    assert (outcome.status, message in outcome.err, "hunter22" in outcome.err) == (2, True, False)


def test_a_misspelt_action_is_corrected(cli):
    assert "Did you mean 'index'?" in cli("fleet", "indx").err
