"""How clients find the daemon: the files that it keeps in the data folder."""

import json
import os

from symscout import __file__ as _package_file
from symscout import __version__
from symscout.system.liveness import holds_lock
from symscout.system.user_folders import user_data_folder

RECORD, TOKEN, LOCK, LOG, START_LOG = "daemon.json", "token", "lock", "daemon.log", "start.log"
# Those that say where libraries are installed. Discovery may read no others.
LIBRARY_VARIABLES = frozenset(
    {
        *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"),
        *("XDG_DATA_HOME", "PATH"),
        # Python
        *("VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT", "WORKON_HOME", "HATCH_DATA_DIR", "PYENV_ROOT"),
        *("POETRY_CACHE_DIR", "POETRY_VIRTUALENVS_PATH", "PYENV_VERSION", "CONDA_PREFIX"),
        *("CONDA_ENVS_PATH", "MAMBA_ROOT_PREFIX", "UV_PYTHON_INSTALL_DIR"),
        # Java
        *("JAVA_HOME", "GRADLE_USER_HOME", "MAVEN_OPTS"),
        # Go
        *("GOROOT", "GOPATH", "GOMODCACHE", "GOENV"),
        # Rust
        *("CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "RUST_SRC_PATH"),
    }
)


def daemon_file(name: str = "") -> str:
    if home := os.environ.get("SYMSCOUT_HOME"):
        return os.path.join(os.path.realpath(os.path.expanduser(home)), "daemon", name)
    return os.path.join(user_data_folder(), "symscout", "daemon", name)


class Record:
    """A daemon that was running when last heard of."""

    def __init__(self, pid: int, port: int, version: str, package: str, installed: int) -> None:
        self.pid = pid
        self.port = port
        self.version = version
        # Where its code is, and when that was put there.
        self.package = package
        self.installed = installed

    @classmethod
    def of_this_process(cls, port: int) -> "Record":
        return cls(os.getpid(), port, __version__, _package_file, _installed_at(_package_file))

    @property
    def is_current(self) -> bool:
        """False once the package has been upgraded under it, or if ours is another version."""
        return self.version == __version__ and self.installed == _installed_at(self.package)

    def write(self) -> None:
        # Only the daemon needs it, and every command imports this module.
        from symscout.system.busy_files import replace

        draft = daemon_file(f"{RECORD}.new")
        with open(draft, "w", encoding="utf-8") as file:
            json.dump(vars(self), file)
        replace(draft, daemon_file(RECORD))


def read_record() -> Record | None:
    """None if there is none, or its daemon has died."""
    try:
        with open(daemon_file(RECORD), "rb") as file:
            record = Record(**json.load(file))
        return record if holds_lock(record.pid, daemon_file(LOCK)) else None
    except (OSError, ValueError, TypeError):
        return None


def read_token() -> str:
    with open(daemon_file(TOKEN), encoding="ascii", errors="ignore") as file:
        return file.read().strip()


def passed_variables() -> dict[str, str]:
    """What a client passes on, so that it gets the answers that it would in its own process."""
    return {
        name: value
        for name, value in os.environ.items()
        if name.startswith(("SYMSCOUT_", "AWS_")) or name in LIBRARY_VARIABLES
    }


def _installed_at(file: str) -> int:
    try:
        return os.stat(file).st_mtime_ns
    except OSError:
        return 0
