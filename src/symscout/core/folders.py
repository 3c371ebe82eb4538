"""Folders under the data folder."""

from pathlib import Path


def make_private(folder: Path) -> None:
    """Make a child of the data folder, hidden from other users and from git."""
    # What is kept here quotes the user's source and queries, so it is as private as their home.
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The data folder may lie in a work tree, whose `git status` must stay clean.
    if not (rules := folder / ".gitignore").exists():
        rules.write_text("*\n")
