"""The command, run inside the test's own process, in the shared repository."""

import io
import json
import sys
from typing import NamedTuple

import pytest

from symscout.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(shop, capsys):
    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def batch(cli, monkeypatch):
    """Takes messages or raw lines, and gives the envelopes."""

    def run(*lines):
        data = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(data))))
        outcome = cli("batch")
        assert outcome.status == 0
        return [json.loads(line) for line in outcome.out.splitlines()]

    return run
