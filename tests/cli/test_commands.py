"""Reading a command line; envelopes and exit statuses."""

import pytest

from symscout import __version__
from symscout.cli import commands
from tests.support import Project


def test_the_envelope(cli, shop):
    outcome = cli("search", "--json", "retry_delivery")
    envelope = outcome.json
    assert list(envelope) == ["ok", "command", "repo", "index", "warnings", "result"]
    assert (envelope["ok"], envelope["repo"]["path"]) == (True, str(shop.root))
    assert envelope["index"]["fresh"] is True
    assert envelope["result"]["hits"][0]["snippet"] is None
    assert (outcome.status, outcome.err) == (0, "")


@pytest.mark.parametrize(
    ("line", "status", "code", "advice"),
    [
        ("serch x", 2, "invalid_argument", "'search'"),
        ("search", 2, "invalid_argument", "QUERY"),
        ("search x --limt 3", 2, "invalid_argument", "--limit"),
        ("search x --limit", 2, "invalid_argument", "--limit"),
        ("search x --query y", 2, "invalid_argument", "both"),
        ("search x --timeout 0", 2, "invalid_argument", "--timeout"),
        ("search x --port 70000", 2, "invalid_argument", "port"),
        ("--limit 3 search x", 2, "invalid_argument", "Expected a command"),
        ("grep --ignore x", 2, "invalid_argument", "--ignore-case"),
        ("stats --repo=", 2, "invalid_argument", "empty"),
        ("stats x", 2, "invalid_argument", "Unexpected"),
        ("operations x", 2, "invalid_argument", "Unexpected"),
        ("definition total", 2, "ambiguous", "shipping/parcel.py::Parcel.total"),
        ("stats --repo nowhere", 4, "workspace_unavailable", "nowhere"),
        ("stats --repo NOTES.md", 4, "workspace_unavailable", "NOTES.md"),
        ("definition Parcle", 5, "not_found", "Parcel"),
        ("symbols Cart --timeout 1e-9", 124, "timeout", "longer"),
    ],
)
def test_failures_in_both_forms(cli, line, status, code, advice):
    text, data = cli(*line.split()), cli("--json", *line.split())
    assert (text.status, text.out) == (status, "")
    assert advice in text.err
    assert (data.status, data.json["ok"], data.json["error"]["code"]) == (status, False, code)
    assert data.json["error"].keys() >= {"message", "hint"}


def test_a_bug_is_reported_as_internal(cli, monkeypatch):
    monkeypatch.setattr(commands, "dispatch", lambda *_: 1 / 0)
    outcome = cli("get_index_stats", "--json")
    assert (outcome.status, outcome.json["command"]) == (1, "stats")
    assert outcome.json["error"]["code"] == "internal"


def test_a_search_without_hits_is_ok_with_status_5(cli):
    outcome = cli("grep", "qqqq", "--json")
    assert (outcome.status, outcome.json["ok"], outcome.json["result"]["matches"]) == (5, True, [])


@pytest.mark.parametrize(
    "line",
    [
        "--repo . --json --timeout=60 grep TAX_RATE",
        "grep TAX.*2 --regex --json",
        "grep --regex TAX.*2 --json",
        "grep --regex --ignore-case --json tax.*2",
        "grep qqqq --json TAX_RATE --language go,python --language java",
        "grep --json --no-daemon --no-start -- --json --path=x --exclude-tests",
    ],
)
def test_flags_may_stand_anywhere(cli, line):
    assert cli(*line.split()).json["result"]["total"] == 1


def test_json_after_two_dashes_is_text(cli):
    assert cli("grep", "--", "--json").out.startswith("NOTES.md\n1:Pass --json")
    failed = cli("definition", "--", "--json")
    assert (failed.status, failed.out) == (5, "")


def test_the_words_of_a_query_need_no_quotes(cli):
    assert cli("search", "failed", "delivery") == cli("search", "failed delivery")


@pytest.mark.parametrize(
    "words", [["Cart,Depot"], ["Cart", "--ids", "Depot"], ["--ids", '["Cart", "Depot"]']]
)
def test_ways_to_give_a_list(cli, words):
    symbols = cli("hydrate", "--json", *words).json["result"]["symbols"]
    assert [symbol["name"] for symbol in symbols] == ["Cart", "Depot"]


def test_help_and_version(cli):
    assert cli() == cli("help") == cli("-h") == cli("--repo", ".", "--help")
    assert cli("help", "grep") == cli("grep", "--help")
    assert cli("--version").out == f"symscout {__version__}\n"


def test_the_repository_is_the_work_tree_unless_a_folder_is_named(cli, tmp_path, monkeypatch):
    root = Project(tmp_path / "tree").write({"inner/logo.png": b"\0"}).commit().root
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    monkeypatch.chdir(root / "inner")
    assert cli("stats", "--json").json["repo"]["path"] == str(root)
    assert cli("stats", "--json", "--repo", ".").json["repo"]["path"] == str(root / "inner")
