"""Keep files from other users: by mode, or on Windows by access list. The client imports this."""

import os
import sys
from contextlib import suppress

from symscout.system.paths import AnyPath


def make_private(folder: AnyPath) -> None:
    """Make a child of the data folder, hidden from other users and from git."""
    folder = os.path.abspath(folder)
    # What is kept here quotes the user's source and queries, so it is as private as their home.
    for each in (os.path.dirname(folder), folder):
        if not os.path.isdir(each):
            os.makedirs(os.path.dirname(each), exist_ok=True)
            # Another process may be making it too. If it is a file, the next step fails.
            with suppress(FileExistsError):
                _create_folder(each)
    # The data folder may lie in a work tree, whose `git status` must stay clean.
    if not os.path.exists(rules := os.path.join(folder, ".gitignore")):
        with open(rules, "wb") as file:
            file.write(b"*\n")


def _create_folder(path: str) -> None:
    if sys.platform == "win32":
        from symscout.system.windows.access_lists import create_private_folder

        create_private_folder(path)
    else:
        os.mkdir(path, 0o700)


def restrict_file(file: AnyPath) -> None:
    if sys.platform == "win32":
        from symscout.system.windows.access_lists import restrict_to_user

        restrict_to_user(os.fspath(file))
    else:
        os.chmod(file, 0o600)


def admits_others(path: AnyPath) -> bool:
    """By its own permissions, whatever those of the folders above it."""
    if sys.platform == "win32":
        from symscout.system.windows import access_lists

        return access_lists.admits_others(os.fspath(path))
    return bool(os.stat(path).st_mode & 0o077)


def is_exposed(folder: AnyPath) -> bool:
    """Whether other users can get into a child of the data folder."""
    if not os.path.isdir(folder) or not admits_others(folder):
        return False
    # On Windows, a user may pass through a folder that is closed to them.
    return sys.platform == "win32" or admits_others(os.path.dirname(os.path.abspath(folder)))


def restricting_commands(folder: AnyPath) -> list[str]:
    """What the user can run to close a folder to others."""
    if sys.platform == "win32":
        from symscout.system.windows.access_lists import user_id

        tool = f'icacls "{os.fspath(folder)}"'
        return [f"{tool} /reset", f'{tool} /inheritance:r /grant "*{user_id()}:(OI)(CI)F"']
    import shlex

    return [f"chmod 700 {shlex.quote(os.fspath(folder))}"]
