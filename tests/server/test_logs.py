"""The daemon's log file."""

import logging
from contextlib import closing

import pytest

from symscout.server.logs import LogFile


@pytest.mark.parametrize("followed", ["daemon.log", "daemon.log.1"])
def test_no_entry_is_lost_while_a_file_is_being_followed(tmp_path, followed):
    (tmp_path / followed).touch()
    with closing(LogFile(tmp_path / "daemon.log", "a", 20, 3)) as log:
        with (tmp_path / followed).open():
            for number in range(3):
                log.handle(logging.makeLogRecord({"msg": f"a long entry {number}"}))
        log.handle(logging.makeLogRecord({"msg": "the last entry"}))
    texts = [file.read_text() for file in sorted(tmp_path.glob("daemon.log*"), reverse=True)]
    assert "".join(texts[:-1]).splitlines() == [f"a long entry {number}" for number in range(3)]
    assert texts[-1] == "the last entry\n"
