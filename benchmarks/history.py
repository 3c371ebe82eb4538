"""Make a `history` suite from a git repository: commit subjects, and the lines they changed."""

import argparse
import json
import re
import shlex
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

from benchmarks.commits import Commit, History, HistoryError
from benchmarks.subjects import query_from
from symscout.core.files import Role
from symscout.languages.registry import spec_for
from symscout.languages.roles import role_of

MAX_FILES = 3
# Beyond this a commit is a rewrite, and nearly any hit in its files would count.
MAX_LINES = 40


class Changed(TypedDict):
    path: str
    lines: list[int]


class Label(TypedDict):
    query: str
    commit: str
    relevant: list[Changed]


def label_commits(history: History) -> list[Label]:
    """Label every commit that makes a fair query, oldest first. A repeated subject counts once."""
    labels: dict[str, Label] = {}
    for commit in history.commits():
        query = query_from(commit.subject)
        if query and query not in labels and (relevant := _changes(history, commit)):
            labels[query] = Label(query=query, commit=commit.id, relevant=relevant)
    return list(labels.values())


def spread(labels: Sequence[Label], limit: int) -> list[Label]:
    """At most `limit` labels, evenly spaced, so that no one burst of work fills the suite."""
    count = min(limit, len(labels))
    return [labels[step * len(labels) // count] for step in range(count)]


def main_language(labels: Sequence[Label]) -> str:
    specs = (spec_for(changed["path"]) for label in labels for changed in label["relevant"])
    return Counter(spec.name for spec in specs if spec).most_common(1)[0][0]


def add_to_suite(folder: Path, entry: dict[str, str], labels: Sequence[Label]) -> None:
    """Write a repository's labels and list it, in place of an earlier run on that repository."""
    listing = folder / "repos.json"
    repos = _read_listing(listing)
    earlier = repos.get(entry["name"], entry)
    if _origin(earlier) != _origin(entry):
        raise HistoryError(f"{entry['name']} already names {_origin(earlier)}: give another --name")
    repos[entry["name"]] = entry
    folder.mkdir(parents=True, exist_ok=True)
    lines = "".join(f"{json.dumps(label)}\n" for label in labels)
    (folder / f"{entry['name']}.jsonl").write_text(lines)
    listing.write_text(json.dumps([repos[name] for name in sorted(repos)], indent=1) + "\n")


def _changes(history: History, commit: Commit) -> list[Changed]:
    """What the commit changed in source files, or nothing if the base cannot answer for it all."""
    paths = [path for path in commit.paths if _is_source(path)]
    if len(paths) > MAX_FILES:
        return []
    changes = []
    for path in paths:
        text = history.text(path)
        if text is None:
            return []
        if _is_source(path, text):  # Only its text shows that a file is generated.
            changes.append(Changed(path=path, lines=history.changed_lines(commit.id, path)))
    sizes = [len(changed["lines"]) for changed in changes]
    return changes if all(sizes) and sum(sizes) <= MAX_LINES else []


def _is_source(path: str, text: str = "") -> bool:
    spec = spec_for(path)
    return bool(spec and spec.grammar and role_of(path, text, spec) == Role.SOURCE)


def _read_listing(file: Path) -> dict[str, Any]:
    try:
        return {repo["name"]: repo for repo in json.loads(file.read_bytes())}
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, KeyError) as error:
        raise HistoryError(f"{file} is not a list of named repositories: {error}") from error


def _origin(entry: dict[str, str]) -> str | None:
    return entry.get("github") or entry.get("git_dir")


def _make(args: argparse.Namespace) -> str:
    history = History.open(args.repository, args.base, args.back)
    usable = label_commits(history)
    if not usable:
        raise HistoryError(
            f"no commit after {history.base[:12]} describes a small change to source files in "
            "words: try another --base or --back"
        )
    labels = spread(usable, args.limit)
    folder = history.git_dir.parent if history.git_dir.name == ".git" else history.git_dir
    name = args.name or (args.github or folder.name).rpartition("/")[2].removesuffix(".git")
    origin = {"github": args.github} if args.github else {"git_dir": str(history.git_dir)}
    entry = {"name": name, **origin, "language": main_language(labels), "commit": history.base}
    add_to_suite(args.labels / "history", entry, labels)
    score = shlex.join(["--labels", str(args.labels), "--suite", "history", "--repo", name])
    return (
        f"{name}: {len(labels)} queries of {len(usable)} usable, asked of {history.base[:12]}\n"
        f"Score them with: python -m benchmarks.ranking {score}"
    )


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number above 0")
    return int(text)


def _name(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+", text):
        raise argparse.ArgumentTypeError("use only letters, digits and . _ -")
    return text


def _github(text: str) -> str:
    if not re.fullmatch(r"[\w.-]+/[\w.-]+", text):
        raise argparse.ArgumentTypeError("write it as owner/name")
    return text


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.history", description=__doc__)
    parser.add_argument("repository", type=Path, help="a clone, bare or not; it is only read")
    parser.add_argument(
        "--labels", type=Path, required=True, help="folder of suites; its history/ is added to"
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--base", help="the commit that the queries are asked of")
    start.add_argument(
        "--back", type=_positive, default=500, help="commits from HEAD to the base (default: 500)"
    )
    parser.add_argument("--limit", type=_positive, default=40, help="most queries (default: 40)")
    parser.add_argument("--name", type=_name, help="name in reports (default: the repository's)")
    parser.add_argument(
        "--github",
        type=_github,
        metavar="OWNER/NAME",
        help="record this in place of the clone's path, so that others can use the suite",
    )
    try:
        print(_make(parser.parse_args(argv)))
    except (HistoryError, OSError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()
