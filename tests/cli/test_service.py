"""`install` and `uninstall`, with a fake service manager and a real daemon."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli import fake_service_manager
from tests.server.daemons import Daemon, is_alive, wait_until

pytestmark = pytest.mark.slow

FILES = {
    "systemctl": ".config/systemd/user/symscout.service",
    "launchctl": "Library/LaunchAgents/symscout.daemon.plist",
}


class Machine(Daemon):
    """Its `PATH` has only the fake, so the real manager cannot be reached."""

    def __init__(self, folder, tool):
        super().__init__(folder / "data")
        self.bin, self.file = folder / "bin", folder / "user" / FILES[tool]
        self.bin.mkdir(parents=True)
        script = f"#!{sys.executable} -S\n{Path(fake_service_manager.__file__).read_text()}"
        (self.bin / tool).write_text(script)
        (self.bin / tool).chmod(0o755)
        config = folder / "user" / ".config"
        self.environment |= {"PATH": str(self.bin), "XDG_CONFIG_HOME": str(config)}


@pytest.fixture(params=FILES)
def machine(tmp_path, request):
    if sys.platform == "win32":
        pytest.skip("Windows has neither manager; test_run_key.py tests its own way.")
    yield (machine := Machine(tmp_path / '100% "odd" <name>', request.param))
    machine.kill()


def test_it_runs_the_daemon_until_it_is_uninstalled(machine):
    preview = machine.envelope("install", "--dry-run")["result"]["definition"]
    assert not machine.file.exists()
    installed = machine.envelope("install")["result"]
    process = machine.process
    assert (installed["changed"], installed["pid"]) == (True, process.pid)
    assert machine.file.read_text() == preview
    assert machine.envelope("install")["result"] == installed | {"changed": False}
    findings = machine.envelope("doctor")["result"]["findings"]
    assert [row["status"] for row in findings if row["check"] == "service"] == ["ok"]

    assert machine.envelope("uninstall")["result"]["changed"]
    wait_until(lambda: not is_alive(process))
    assert not machine.file.exists()
    assert not machine.envelope("uninstall")["result"]["changed"]


def test_the_command_in_service_files_that_are_already_installed_starts_the_daemon(tmp_path):
    daemon = Daemon(tmp_path / "data")
    command = [sys.executable, "-P", "-m", "symscout.cli.background"]
    with subprocess.Popen(command, env=daemon.environment, cwd="/") as process:
        try:
            record = daemon.home / "daemon" / "daemon.json"
            wait_until(lambda: record.exists() or process.poll() is not None)
            assert daemon.envelope("stop")["result"] == {"stopped": True}
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_a_manager_that_refuses_is_quoted_and_no_file_is_left(machine):
    (machine.bin / "unreachable").touch()
    error = machine.envelope("install")["error"]
    assert error["code"] == "daemon_unavailable"
    assert "Failed to connect" in error["message"]
    assert not machine.file.exists()


def test_a_file_of_the_users_own_is_left_alone(machine):
    machine.file.parent.mkdir(parents=True)
    machine.file.write_text("mine")
    for command in ("install", "uninstall"):
        assert machine.envelope(command)["error"]["code"] == "unsafe_edit"
    assert machine.file.read_text() == "mine"
