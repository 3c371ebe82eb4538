"""`install` and `uninstall` on Windows, with the real registry but a key of the test's own."""

import subprocess
import uuid
from contextlib import suppress

import pytest

from tests.server.daemons import Daemon, is_alive, wait_until

winreg = pytest.importorskip("winreg", reason="Only Windows has a Run key.")
pytestmark = pytest.mark.slow


@pytest.fixture
def key(monkeypatch):
    path = rf"Software\symscout-test-{uuid.uuid4()}"
    monkeypatch.setattr("symscout.system.services.run_key._WINDOWS_KEY", path)
    yield path
    for each in (rf"{path}\Run", path):
        with suppress(FileNotFoundError):
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, each)


@pytest.fixture
def user(tmp_path, key):
    user = Daemon(tmp_path / "100% ödd näme" / "data", embeddings_backend="none")
    user.home.parent.mkdir()
    user.environment["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = str(user.home.parent)
    yield user
    user.inline("uninstall")


def login_command(key):
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"{key}\Run") as commands:
        return winreg.QueryValueEx(commands, "symscout")[0]


def test_it_runs_the_daemon_at_login_and_after_a_crash_until_it_is_uninstalled(user, key):
    def next_process():
        def other():
            status = user.envelope("status")
            return status["ok"] and status["result"]["pid"] != process.pid

        wait_until(other, seconds=90)
        return user.process

    installed = user.envelope("install")["result"]
    process = user.process
    assert (installed["changed"], installed["pid"]) == (True, process.pid)
    assert user.envelope("install")["result"] == installed | {"changed": False}

    assert user.envelope("stop")["result"] == {"stopped": True}
    wait_until(lambda: not is_alive(process))
    assert "pythonw.exe" in login_command(key)
    with subprocess.Popen(login_command(key)) as login:
        try:
            process = next_process()
            crash(process)
            process = next_process()
            findings = user.envelope("doctor")["result"]["findings"]
            assert [row["status"] for row in findings if row["check"] == "service"] == ["ok"]
            assert user.envelope("uninstall")["result"]["changed"]
            login.wait(60)
        finally:
            login.kill()
    assert not is_alive(process)
    with pytest.raises(FileNotFoundError):
        login_command(key)


def crash(process):
    """psutil would end it with the status of a deliberate kill."""
    import win32api
    import win32con

    win32api.TerminateProcess(win32api.OpenProcess(win32con.PROCESS_TERMINATE, 0, process.pid), 1)
