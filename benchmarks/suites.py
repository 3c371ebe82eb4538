"""The labelled ranking suites, read from their own layouts into one shape."""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.trees import Tree, TreeCache

# The name under which home-made history suites are reported beside the given ones.
EXTRA = "extra"
# The third of `reworded` that is only ever scored, and never fitted on.
HELD_OUT = "held-out"
REWORDED_LABELS = Path(__file__).with_name("reworded")
# It has questions with no answer, so only confidence is measured on it.
EVERYDAY = "everyday"


@dataclass(frozen=True)
class Target:
    """A file that answers a query.

    `span` is a range that a hit must overlap to count; `lines` are the lines a fix changed.
    """

    path: str
    span: tuple[int, int] | None = None
    lines: tuple[int, ...] = ()


@dataclass(frozen=True)
class Case:
    query: str
    category: str
    targets: tuple[Target, ...]


@dataclass(frozen=True)
class Corpus:
    """A tree and the queries asked of it. In `issues`, a repository has one for each commit."""

    suite: str
    name: str
    language: str
    tree: Tree
    cases: tuple[Case, ...]
    published_ndcg10: float | None = None

    @property
    def repository(self) -> str:
        """It is the same in every suite, so that a repository stays in one fold."""
        return self.tree.github.casefold()


def load_semble(folder: Path) -> list[Corpus]:
    """Read Semble's queries, where secondary targets count as much as relevant ones."""
    corpora = []
    for repo in _read_json(folder / "repos.json"):
        github = repo["url"].removeprefix("https://github.com/").removesuffix(".git")
        tree = Tree(github, repo["revision"], repo.get("benchmark_root") or "")
        labels = _read_json(folder / "annotations" / f"{repo['name']}.json")
        cases = tuple(_case(label, label["category"]) for label in labels)
        published = repo["published_ndcg10"]
        corpora.append(Corpus("semble", repo["name"], repo["language"], tree, cases, published))
    return corpora


def load_history(folder: Path) -> list[Corpus]:
    """Read commit subjects, all asked of their repository's base commit."""
    corpora = []
    for repo in _read_json(folder / "repos.json"):
        if "github" in repo:
            tree = Tree(repo["github"], repo["commit"])
        else:
            tree = Tree(repo["name"], repo["commit"], git_dir=folder / repo["git_dir"])
        labels = _read_json_lines(folder / f"{repo['name']}.jsonl")
        cases = tuple(_case(label, "commit") for label in labels)
        corpora.append(Corpus("history", repo["name"], repo["language"], tree, cases))
    return corpora


def load_issues(folder: Path) -> list[Corpus]:
    """Read SWE-bench reports, which are all about Python, each asked of its own commit."""
    cases_by_tree = defaultdict(list)
    for label in _read_json_lines(folder / "swe-bench.jsonl"):
        tree = Tree(label["github"], label["commit"], moving=True)
        cases_by_tree[tree].append(_case(label, "report"))
    return [
        Corpus("issues", tree.github.split("/")[1], "python", tree, tuple(cases))
        for tree, cases in cases_by_tree.items()
    ]


def load_questions(
    folder: Path, suite: str = "questions", *, held_out: bool = False
) -> list[Corpus]:
    """Read questions that describe code without naming it, labelled with whole definitions."""
    corpora = []
    for repo in _read_json(folder / "repos.json"):
        tree = Tree(repo["github"], repo["commit"], repo.get("root", ""))
        labels = _read_json_lines(folder / f"{repo['name']}.jsonl")
        wanted = (label for label in labels if label.get("held_out", False) == held_out)
        cases = tuple(_case(label, "question") for label in wanted)
        corpora.append(Corpus(suite, repo["name"], repo["language"], tree, cases))
    return corpora


LOADERS: dict[str, Callable[[Path], list[Corpus]]] = {
    "semble": load_semble,
    "history": load_history,
    "issues": load_issues,
    "questions": load_questions,
    # These two are part of this repository, wherever the other labels are.
    "reworded": lambda _: load_questions(REWORDED_LABELS, "reworded"),
    HELD_OUT: lambda _: load_questions(REWORDED_LABELS, HELD_OUT, held_out=True),
}


def load(
    labels: Path,
    suites: Iterable[str] = LOADERS,
    languages: Collection[str] = (),
    names: Collection[str] = (),
) -> list[Corpus]:
    """Read some suites, keeping only the given languages and repository names, if any."""
    return [
        corpus
        for suite in suites
        for corpus in LOADERS[suite](labels / suite)
        if (not languages or corpus.language in languages) and (not names or corpus.name in names)
    ]


def load_everyday() -> list[Corpus]:
    return load_questions(Path(__file__).with_name(EVERYDAY), EVERYDAY)


def in_commit_order(corpora: Iterable[Corpus], cache: TreeCache) -> list[Corpus]:
    """Order corpora so that a moving tree, and so its index, changes least at each step."""
    return sorted(corpora, key=lambda c: (c.suite, c.name, cache.commit_time(c.tree)))


def add_label_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `--labels`, `--suite`, `--language` and `--repo`, the four arguments of `load`."""
    parser.add_argument("--labels", type=Path, required=True, help="folder of labelled suites")
    parser.add_argument(
        "--suite", type=_suite_names, default=list(LOADERS), help=f"any of {','.join(LOADERS)}"
    )
    parser.add_argument("--language", type=_names, default=[], help="only these, comma-separated")
    parser.add_argument("--repo", type=_names, default=[], help="only these, comma-separated")


def _names(text: str) -> list[str]:
    return list(dict.fromkeys(text.split(",")))


def _suite_names(text: str) -> list[str]:
    names = _names(text)
    if not LOADERS.keys() >= set(names):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(LOADERS)}")
    return names


def _case(label: dict[str, Any], category: str) -> Case:
    targets = [*label["relevant"], *label.get("secondary", ())]
    return Case(label["query"], category, tuple(map(_target, targets)))


def _target(label: str | dict[str, Any]) -> Target:
    if isinstance(label, str):
        return Target(label)
    span = (label["start_line"], label["end_line"]) if "start_line" in label else None
    return Target(label["path"], span, tuple(label.get("lines", ())))


def _read_json(file: Path) -> Any:
    return json.loads(file.read_bytes())


def _read_json_lines(file: Path) -> list[Any]:
    return [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()]
