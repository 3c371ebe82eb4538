"""Start at login on Windows, through the user's Run key, which needs no administrator's rights."""

import json
import os
import signal
import subprocess
import sys
import winreg
from contextlib import suppress
from pathlib import Path

from symscout.core.errors import invalid_argument
from symscout.system.detached import start_detached
from symscout.system.services.manager import MARK, Manager, Program, State
from symscout.system.services.supervisor import supervised_pid
from symscout.system.user_folders import user_data_folder

assert sys.platform == "win32"

_WINDOWS_KEY, _NAME = r"Software\Microsoft\Windows\CurrentVersion", "symscout"
# Settings and Task Manager keep their switch for each entry in the second.
_COMMANDS, _SWITCHES = "Run", r"Explorer\StartupApproved\Run"
_LONGEST_COMMAND = 260


class RunKey(Manager):
    name = "Windows"

    @property
    def file(self) -> Path:
        return Path(user_data_folder(), "symscout", "service.json")

    @property
    def log(self) -> str:
        return str(self.file.with_suffix(".log"))

    @property
    def _command(self) -> list[str]:
        # Unlike python.exe, it opens no console window.
        python = Path(sys.executable).with_name("pythonw.exe")
        return [str(python), "-P", "-m", "symscout.system.services.supervisor", str(self.file)]

    def definition(self, program: Program) -> str:
        python, hint = self._command[0], "Install symscout in another Python environment."
        if not os.path.isfile(python):
            raise invalid_argument(f"There is no {python}, which runs without a window.", hint)
        if len(subprocess.list2cmdline(self._command)) > _LONGEST_COMMAND:
            raise invalid_argument(f"{python} is too long a path to be run at login.", hint)
        service = {"about": MARK, **program._asdict()}
        return json.dumps(service, indent=2) + "\n"

    def executable_in(self, definition: str) -> str:
        with suppress(ValueError, LookupError, TypeError):
            return str(json.loads(definition)["command"][0])
        return ""

    def state(self) -> State:
        switch = _value(_SWITCHES)
        is_off = isinstance(switch, bytes) and switch[0] % 2 == 1
        return State(bool(_value(_COMMANDS)) and not is_off, supervised_pid(self.file))

    def enable(self) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{_WINDOWS_KEY}\{_COMMANDS}") as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, subprocess.list2cmdline(self._command))
        _delete_value(_SWITCHES)

    def restart(self) -> None:
        self._kill()
        # As at login, it gets no settings but those in its file.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("SYMSCOUT_")}
        start_detached(self._command, cwd=self.file.anchor, env=environment)

    def disable(self) -> None:
        for key in (_COMMANDS, _SWITCHES):
            _delete_value(key)
        self._kill()

    def _kill(self) -> None:
        """For a daemon that has not stopped when asked, or that has another data folder."""
        if pid := supervised_pid(self.file):
            with suppress(OSError):
                os.kill(pid, signal.SIGTERM)


def _value(key: str) -> object:
    path = rf"{_WINDOWS_KEY}\{key}"
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as opened:
        return winreg.QueryValueEx(opened, _NAME)[0]
    return None


def _delete_value(key: str) -> None:
    path, access = rf"{_WINDOWS_KEY}\{key}", winreg.KEY_SET_VALUE
    with (
        suppress(FileNotFoundError),
        winreg.OpenKey(winreg.HKEY_CURRENT_USER, path, access=access) as opened,
    ):
        winreg.DeleteValue(opened, _NAME)
