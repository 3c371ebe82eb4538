"""The files whose change can alter git's settings, and so which file `core.excludesFile` names."""

import os
import re
from pathlib import Path

from symscout.system.git import git

_INCLUDE = re.compile(r"include(?:if\.(.*))?\.path")


def user_config_folder() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")) / "git"


def config_files(top: Path) -> set[Path]:
    """Those that git reads at the top of a work tree, and those that it would if they existed."""
    home = Path(os.environ.get("HOME") or os.path.expanduser("~"))
    files = {home / ".gitconfig", user_config_folder() / "config", Path("/etc/gitconfig")}
    chosen = (os.environ.get(name) for name in ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"))
    files |= {top / file for file in chosen if file}
    own = ["config", "config.worktree"]
    fields = (git(top, "config", "--list", "--show-origin", "-z") or "").split("\0")
    for origin, setting in zip(fields[::2], fields[1::2], strict=False):
        file = top / origin.removeprefix("file:")
        if origin.startswith("file:"):
            files.add(file)
        name, _, value = setting.partition("\n")
        if include := _INCLUDE.fullmatch(name):
            files.add(file.parent / os.path.expanduser(value))
            if (include[1] or "").startswith("onbranch:"):
                own.append("HEAD")
    return files | set(git_files(top, *own))


def git_files(top: Path, *names: str) -> list[Path]:
    """Where these files of a `.git` folder are, which differs in a submodule or a linked tree."""
    printed = git(top, "rev-parse", *(word for name in names for word in ("--git-path", name)))
    return [top / line for line in (printed or "").split("\n")[:-1]]
