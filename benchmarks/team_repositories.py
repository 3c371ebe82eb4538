"""Make each tree of Semble's suite a git repository of one commit, for `symscout fleet index`.

The suite indexes only one folder of each repository, whereas a commit is published whole.
"""

import argparse
import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from benchmarks.suites import Corpus, load
from benchmarks.trees import TreeCache, add_cache_arguments


def make_repositories(corpora: Iterable[Corpus], cache: TreeCache, parent: Path) -> list[Path]:
    """One folder for each, named after it. The same tree always gives the same commit."""
    folders = []
    for corpus in corpora:
        folders.append(folder := parent.resolve() / corpus.name)
        if folder.exists():
            continue
        draft = folder.with_name(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        with cache.checkout(corpus.tree) as source:
            shutil.copytree(source, draft, symlinks=True)
        _commit(draft, corpus.name, cache.commit_time(corpus.tree))
        draft.rename(folder)
    return folders


def _commit(folder: Path, message: str, time: int) -> None:
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    signature = {
        "NAME": "benchmark",
        "EMAIL": "benchmark@example.invalid",
        "DATE": f"@{time} +0000",
    }
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_{key}": value for key, value in signature.items()}

    def git(*arguments: str) -> None:
        subprocess.run(["git", *arguments], cwd=folder, env=environment, check=True)

    git("init", "-q", "-b", "main")
    # The blobs must stay as they were, whatever the tree's own attributes say.
    (folder / ".git/info").mkdir(exist_ok=True)
    (folder / ".git/info/attributes").write_text("* -text -filter -ident -working-tree-encoding\n")
    git("add", "--all", "--force")
    git("commit", "-q", "-m", message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets the repositories, and repos.txt")
    parser.add_argument("--labels", type=Path, required=True, help="folder of labelled suites")
    add_cache_arguments(parser)
    options = parser.parse_args()
    cache = TreeCache(options.clones, options.work)
    folders = make_repositories(load(options.labels, ["semble"]), cache, options.folder)
    (options.folder / "repos.txt").write_text("".join(f"{each.name}\n" for each in folders))


if __name__ == "__main__":
    main()
