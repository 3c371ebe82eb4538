"""One request a line, one envelope a line."""

import json
import subprocess
import sys

GOOD = {"op": "get_definition", "args": {"symbol": "Cart"}}


def test_a_bad_line_gets_an_error_and_the_batch_goes_on(batch):
    bad = [
        b"{",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        [],
        {"args": {}},
        {"op": "serch_code"},
        {"op": "search_code", "args": []},
        {"op": "search_code", "arg": {}},
        {"op": "search_code", "args": {"query": "x", "self": 1}},
    ]
    *errors, last = batch(*bad, b"", b"  ", GOOD)
    assert [envelope["error"]["code"] for envelope in errors] == ["invalid_argument"] * len(bad)
    assert last["result"]["symbol"]["name"] == "Cart"


def test_ids_come_back(batch):
    envelopes = batch(GOOD | {"id": 7}, {"op": "nothing", "id": "b"}, b'{"op": "stats", "id": NaN}')
    assert [envelope["id"] for envelope in envelopes] == [7, "b", "NaN"]


def test_a_line_may_reach_the_limit_but_not_pass_it(batch, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_MAX_REQUEST_BYTES", "100")
    lines = [json.dumps(GOOD).ljust(size).encode() for size in (100, 101, 1000, 100)]
    assert [envelope["ok"] for envelope in batch(*lines)] == [True, False, False, True]


def test_a_missing_repository_is_one_envelope(cli):
    outcome = cli("batch", "--repo", "nowhere")
    assert (outcome.status, outcome.json["error"]["code"]) == (4, "workspace_unavailable")


def test_each_answer_is_flushed_and_fresh(project, monkeypatch):
    monkeypatch.setenv("SYMSCOUT_EMBEDDINGS_BACKEND", "none")
    command = [sys.executable, "-m", "symscout", "batch", "--repo", project.root]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        for text in ("before", "after"):
            project.write({"a.txt": text})
            request = {"op": "read", "args": {"path": "a.txt"}}
            print(json.dumps(request), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["result"]["source"] == text
    assert process.returncode == 0


def test_a_null_argument_leaves_a_shorthands_preset(batch):
    def sides(op, **more):
        (envelope,) = batch({"op": op, "args": {"symbol": "send_invoice", **more}})
        return {call["direction"] for call in envelope["result"]["calls"]}

    assert sides("calls") == {"callees"}
    assert sides("callers", direction=None) == set()
