"""launchd and systemd: the file that each reads, and the commands that it takes."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from textwrap import shorten
from typing import ClassVar
from xml.parsers.expat import ExpatError

from symscout.core.errors import ErrorCode, SymscoutError, invalid_argument
from symscout.system.services.manager import MARK, Manager, Program, State

assert sys.platform != "win32"

_CALL_SECONDS = 60
# Longer than the daemon takes to stop, and to store its vectors.
_STOP_SECONDS = 30


class _WithTool(Manager):
    """A manager that is driven through a command."""

    tool: ClassVar[str]
    # What to try when the tool refuses.
    advice: ClassVar[str]

    def _attempt(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [self.tool, *arguments]
        try:
            return subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                errors="replace",
                timeout=_CALL_SECONDS,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            return subprocess.CompletedProcess(command, 1, "", str(error))

    def _call(self, *arguments: str) -> str:
        done = self._attempt(*arguments)
        if done.returncode:
            why = (
                shorten(done.stderr or done.stdout, 300, placeholder="…")
                or f"status {done.returncode}"
            )
            message = f"`{shlex.join(done.args)}` failed: {why.removesuffix('.')}."
            raise SymscoutError(ErrorCode.DAEMON_UNAVAILABLE, message, self.advice)
        return done.stdout


class Systemd(_WithTool):
    name, tool = "systemd", "systemctl"
    advice = "It needs a login session with systemd, which containers, `su` and `sudo` lack."
    _UNIT = "symscout.service"

    @property
    def file(self) -> Path:
        folder = os.environ.get("XDG_CONFIG_HOME", "")
        base = Path(folder) if os.path.isabs(folder) else Path.home() / ".config"
        return base / "systemd" / "user" / self._UNIT

    @property
    def log(self) -> str:
        return f"`journalctl --user -u {self._UNIT}`"

    def definition(self, program: Program) -> str:
        if re.search(r"""["'\\]""", program.command[0]):
            message = f"systemd cannot run {program.command[0]}: it has a quote or a backslash."
            raise invalid_argument(message, "Install symscout in another folder.")
        variables = (f"{name}={value}" for name, value in program.environment.items())
        lines = [
            f"# {MARK}",
            "[Unit]",
            "Description=symscout code search daemon",
            "StartLimitIntervalSec=120",
            "StartLimitBurst=5",
            "",
            "[Service]",
            f"ExecStart={' '.join(map(self._quoted, program.command))}",
            *(f"Environment={self._quoted(variable)}" for variable in variables),
            "WorkingDirectory=/",
            "Restart=on-failure",
            "RestartSec=2",
            # A mistake in the settings does not mend itself.
            f"RestartPreventExitStatus={ErrorCode.INVALID_ARGUMENT.exit_status}",
            # The daemon ends its own workers, once they have finished.
            "KillMode=mixed",
            f"TimeoutStopSec={_STOP_SECONDS}",
            "",
            "[Install]",
            "WantedBy=default.target",
        ]
        return "\n".join(lines) + "\n"

    @staticmethod
    def _quoted(word: str) -> str:
        return '"' + re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%") + '"'

    def executable_in(self, definition: str) -> str:
        found = re.search(r'^ExecStart=(?:"(.+?)"|(\S+))', definition, re.MULTILINE)
        return (found[1] or found[2]).replace("%%", "%") if found else ""

    def state(self) -> State:
        shown = self._call("--user", "show", "--property=MainPID,UnitFileState", self._UNIT)
        values = dict(re.findall(r"^(\w+)=(\w+)$", shown, re.MULTILINE))
        return State(
            values.get("UnitFileState") == "enabled", int(values.get("MainPID", 0)) or None
        )

    def enable(self) -> None:
        self._call("--user", "daemon-reload")
        self._call("--user", "enable", self._UNIT)

    def restart(self) -> None:
        # After too many failures it would refuse to start.
        self._attempt("--user", "reset-failed", self._UNIT)
        self._call("--user", "restart", self._UNIT)

    def disable(self) -> None:
        self._call("--user", "disable", "--now", self._UNIT)


class Launchd(_WithTool):
    name, tool = "launchd", "launchctl"
    advice = "It needs you to be logged in at the desktop; SSH alone is not enough."
    _LABEL = "symscout.daemon"
    _UNLOAD_SECONDS = 10

    @property
    def file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{self._LABEL}.plist"

    @property
    def log(self) -> str:
        return str(Path.home() / "Library" / "Logs" / "symscout.log")

    @property
    def _domain(self) -> str:
        return f"gui/{os.getuid()}"

    @property
    def _target(self) -> str:
        return f"{self._domain}/{self._LABEL}"

    def definition(self, program: Program) -> str:
        job = {
            "Label": self._LABEL,
            "ProgramArguments": program.command,
            "EnvironmentVariables": dict(program.environment),
            "RunAtLoad": True,
            # `symscout stop` ends it with status 0, and must not be undone.
            "KeepAlive": {"SuccessfulExit": False},
            # Otherwise its use of the CPU and the disk is throttled, while an agent waits.
            "ProcessType": "Interactive",
            "ExitTimeOut": _STOP_SECONDS,
            "StandardErrorPath": self.log,
        }
        return plistlib.dumps(job).decode().replace("<plist ", f"<!-- {MARK} -->\n<plist ", 1)

    def executable_in(self, definition: str) -> str:
        with suppress(ExpatError, ValueError, LookupError, TypeError):
            return str(plistlib.loads(definition.encode())["ProgramArguments"][0])
        return ""

    def state(self) -> State:
        job = self._attempt("print", self._target)
        pid = re.search(r"^\s*pid = (\d+)$", job.stdout, re.MULTILINE)
        return State(job.returncode == 0, int(pid[1]) if pid else None)

    def enable(self) -> None:
        self._call("enable", self._target)

    def restart(self) -> None:
        self.disable()
        self._call("bootstrap", self._domain, str(self.file))
        # A job that was unloaded a moment ago is not always started by RunAtLoad.
        self._attempt("kickstart", self._target)

    def disable(self) -> None:
        """`bootout` returns before the job has gone, and until then `bootstrap` fails."""
        self._attempt("bootout", self._target)
        give_up = time.monotonic() + self._UNLOAD_SECONDS
        while self.state().starts_at_login:
            if time.monotonic() > give_up:
                self._call("bootout", self._target)
                return
            time.sleep(0.1)
