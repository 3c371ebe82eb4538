"""What a daemon needs of the system: a port of its own, and a life apart from its parent."""

import socket
import subprocess
import sys

import psutil
import pytest

from symscout.system.liveness import holds_lock
from symscout.system.ports import listen_exclusively
from tests.server.daemons import wait_until

STARTER = """
import sys
from symscout.system.detached import start_detached
start_detached([sys.executable, "-c", *sys.argv[1:]])
"""
HOLDER = """
import filelock, os, pathlib, time
with filelock.FileLock("lock"):
    pathlib.Path("pid").write_text(str(os.getpid()))
    time.sleep(120)
"""


def test_a_port_cannot_be_shared_even_by_a_socket_that_asks_to():
    with listen_exclusively("127.0.0.1", 0) as listener, socket.socket() as other:
        other.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with pytest.raises(OSError, match=r"in use|WinError 100(13|48)"):
            other.bind(listener.getsockname())


def test_a_detached_process_outlives_its_parent_and_survives_being_checked(tmp_path):
    # Capturing waits for the pipes to close, so the child must not have inherited them.
    command = [sys.executable, "-c", STARTER, HOLDER]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, timeout=60)
    file, lock = tmp_path / "pid", str(tmp_path / "lock")
    process = psutil.Process(int(wait_until(lambda: file.exists() and file.read_text())))
    try:
        assert [holds_lock(process.pid, lock) for _ in range(2)] == [True, True]
    finally:
        process.kill()
    wait_until(lambda: not holds_lock(process.pid, lock))
