"""The soak takes an answer only if the tree was like that during the request."""

from benchmarks.soak_tree import State, ledger_text, probes_of

STATES = [State({"heron": version}, "main") for version in range(3)]


def test_a_stale_answer_or_an_error_is_wrong():
    probe = next(probe for probe in probes_of("heron") if probe.command == "definition")
    lines = ledger_text("heron", 1).splitlines()
    symbol = {"start_line": len(lines) - 1, "source": "\n".join(lines[-2:])}
    reply = {"ok": True, "result": {"symbol": symbol}}
    assert [probe.is_right(reply, STATES[first:]) for first in range(3)] == [True, True, False]
    assert not probe.is_right({"ok": False, "error": {"code": "not_found"}}, STATES)
