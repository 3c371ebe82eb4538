"""Run as `systemctl` or `launchctl`: it reads the service's file, and runs what that defines.

Its state is in files beside it.
"""

import os
import plistlib
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

HERE = Path(sys.argv[0]).parent
PID, ENABLED = HERE / "pid", HERE / "enabled"


def start(command, environment):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    given = {"HOME": os.environ["HOME"], **environment}
    PID.write_text(str(subprocess.Popen(command, env=given, cwd="/", **quiet).pid))


def stop():
    with suppress(OSError):
        os.kill(int(PID.read_text()), signal.SIGTERM)
    PID.unlink(missing_ok=True)


def start_unit(name):
    unit = Path(os.environ["XDG_CONFIG_HOME"], "systemd", "user", name).read_text()

    def words(key):
        values = re.findall(rf"^{key}=(.*)", unit, re.MULTILINE)
        return shlex.split(" ".join(values).replace("%%", "%"))

    start(words("ExecStart"), dict(pair.split("=", 1) for pair in words("Environment")))


def main(arguments):
    if (HERE / "unreachable").exists():
        sys.exit("Failed to connect to bus: No medium found")
    pid = PID.read_text() if PID.exists() else "0"
    match arguments:
        case ["--user", "daemon-reload" | "reset-failed", *_] | ["enable" | "kickstart", _]:
            pass
        case ["--user", "enable", _]:
            ENABLED.touch()
        case ["--user", "restart", name]:
            stop()
            start_unit(name)
        case ["--user", "show", _, _]:
            print(f"MainPID={pid}\nUnitFileState={'enabled' if ENABLED.exists() else 'disabled'}")
        case ["bootstrap", _, file]:
            job = plistlib.loads(Path(file).read_bytes())
            ENABLED.touch()
            start(job["ProgramArguments"], job["EnvironmentVariables"])
        case ["print", target] if ENABLED.exists():
            print(f"{target} = {{\n\tstate = running\n\tpid = {pid}\n}}")
        case ["--user", "disable", "--now", _] | ["bootout", _] if ENABLED.exists():
            stop()
            ENABLED.unlink()
        case _:
            sys.exit(f"Cannot {shlex.join(arguments)}")


if __name__ == "__main__":
    main(sys.argv[1:])
