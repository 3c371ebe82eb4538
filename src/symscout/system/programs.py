"""Find a program without trusting the current folder, and write a command that runs it."""

import errno
import os
import shlex
import shutil
import sys
from collections.abc import Sequence

# As Windows tries them. The first alone can be started without cmd.exe.
_PROGRAM_SUFFIXES = ".exe", ".cmd", ".bat"


def which(program: str, path: str, *, or_script: bool = True) -> str | None:
    """As `shutil.which`, which on Windows would first look in the current, untrusted folder."""
    if sys.platform == "win32":
        folders = filter(os.path.isabs, (each.strip('"') for each in path.split(os.pathsep)))
        suffixes = _PROGRAM_SUFFIXES if or_script else _PROGRAM_SUFFIXES[:1]
        names = [program] if program.lower().endswith(suffixes) else [program + s for s in suffixes]
        places = [""] if os.path.isabs(program) else folders
        files = (os.path.join(folder, name) for folder in places for name in names)
        return next(filter(os.path.isfile, files), None)
    return shutil.which(program, path=path)


def find_program(name: str) -> str:
    """From the absolute folders of PATH. The system would also try the current, untrusted one."""
    folders = (folder for folder in os.get_exec_path() if os.path.isabs(folder.strip('"')))
    if found := which(name, os.pathsep.join(folders), or_script=False):
        return found
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def shell_line(words: Sequence[str]) -> str | None:
    """A command that runs in whichever shell an agent has, or None if there can be none.

    Git Bash and PowerShell do not agree on how a program is quoted, and both take forward slashes.
    """
    if sys.platform == "win32":
        plain = [word.replace("\\", "/") for word in words]
        return line if (line := shlex.join(plain)) == " ".join(plain) else None
    return shlex.join(words)
