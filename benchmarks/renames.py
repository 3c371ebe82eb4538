"""Rename random symbols of a project, and see whether its own checks still pass.

Each rename starts from the untouched tree, with default arguments, and adds a suffix to the name.
Click is judged by its test suite, test by test against a run before any rename. The others are
judged by `go vet`, `tsc`, `javac` and `cargo check`.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import symscout
from benchmarks.executed import CLICK
from benchmarks.markdown import table
from benchmarks.trees import Tree, TreeCache, add_cache_arguments
from symscout.core.errors import ErrorCode, SymscoutError
from symscout.core.symbols import TYPES, VALUES, Kind
from symscout.operations.edit.rename import BatchRename
from symscout.operations.read.symbols import GetFileSymbols

CHI = Tree("go-chi/chi", "735ae2b87f8c733d616e809ae86e0985c1bc3350")
IMMER = Tree("immerjs/immer", "061c2425e1c9dff89e4e4189d42af1b7839dfe0a")
MINIMAL_JSON = Tree(
    "ralfstx/minimal-json", "c091e6985620da04d5abcd902aafb6c9583c48ea", "com.eclipsesource.json"
)
JSON_RUST = Tree("maciejhirsz/json-rust", "0775592d339002ab148185264970c2a6e30b5d37")
FUNCTIONS = frozenset({Kind.FUNCTION, Kind.METHOD})
ALL_KINDS = FUNCTIONS | TYPES | VALUES
APPLIED, BROKEN, UNCERTAIN, REFUSED = "applied", "broken", "uncertain sites", "refused outright"
# What the tests of minimal-json need, from the packages junit4 and libmockito-java.
_DEBIAN_JARS = ":".join(f"/usr/share/java/{n}.jar" for n in ("junit4", "hamcrest", "mockito-core"))
_PASSED = re.compile(r"^PASSED (.+)", re.MULTILINE)

# Gives what holds of the tree now: the tests that pass, or the compiler that accepts it.
Check = Callable[[], set[str]]


class Project(NamedTuple):
    tree: Tree
    # Its source, without tests and examples.
    sources: Callable[[Path], Iterator[Path]]
    suffix: str
    # Takes the tree and a scratch folder.
    prepare: Callable[[Path, Path], Check]
    kinds: frozenset[Kind] = FUNCTIONS
    # How many symbols are drawn, unless the command says.
    drawn: int = 30


def _pytest(folder: Path, scratch: Path) -> Check:
    venv.create(scratch / "venv", with_pip=True)
    python = [str(scratch / "venv" / "bin" / "python"), "-E", "-m"]
    subprocess.run([*python, "pip", "install", "-q", "-e", ".", "pytest"], cwd=folder, check=True)

    def passing() -> set[str]:
        # Bytecode is trusted by size and whole seconds, which two quick renames may share.
        for cached in list((folder / "src").rglob("__pycache__")):
            shutil.rmtree(cached)
        suite = [*python, "pytest", "-q", "--tb=no", "-rp", "-p", "no:cacheprovider"]
        return set(_PASSED.findall(_run(suite, folder).stdout))

    return passing


def _go_vet(folder: Path, _scratch: Path) -> Check:
    return lambda: _accepts(["go", "vet", "./..."], folder)


def _tsc(folder: Path, scratch: Path) -> Check:
    install = ["npm", "install", "--silent", "--prefix", str(scratch), "typescript@5.9.3"]
    subprocess.run([*install, "@types/node@20.19.0"], check=True)
    # It finds the types by itself, in the folder above the project.
    tsc = [str(scratch / "node_modules" / ".bin" / "tsc"), "--project", ".", "--skipLibCheck"]
    return lambda: _accepts([*tsc, "--moduleResolution", "node"], folder)


def _javac(folder: Path, scratch: Path) -> Check:
    javac = ["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", str(scratch / "out")]
    javac += ["-cp", os.environ.get("CLASSPATH", _DEBIAN_JARS)]
    # Files move, so they are listed each time.
    return lambda: _accepts([*javac, *map(str, folder.glob("src/**/*.java"))], folder)


def _cargo_check(folder: Path, scratch: Path) -> Check:
    command = ["cargo", "check", "--lib", "--tests", "--target-dir", str(scratch / "target")]
    return lambda: _accepts(command, folder)


def _accepts(command: list[str], folder: Path) -> set[str]:
    done = _run(command, folder)
    if done.returncode:
        print((done.stdout + done.stderr)[-1500:], file=sys.stderr)
    return set() if done.returncode else {Path(command[0]).name}


def _run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    offline = os.environ | {"GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
    return subprocess.run(
        command, cwd=folder, env=offline, input="", capture_output=True, text=True, check=False
    )


def _go_sources(folder: Path) -> Iterator[Path]:
    found = (*folder.glob("*.go"), *folder.glob("middleware/*.go"))
    return (path for path in found if not path.stem.endswith("_test"))


def _matching(pattern: str) -> Callable[[Path], Iterator[Path]]:
    return lambda folder: folder.glob(pattern)


PROJECTS = {
    "click": Project(CLICK, _matching("src/**/*.py"), "_renamed", _pytest, drawn=20),
    "chi": Project(CHI, _go_sources, "Renamed", _go_vet, drawn=50),
    "immer": Project(IMMER, _matching("src/**/*.ts"), "Renamed", _tsc, ALL_KINDS),
    "minimal-json": Project(
        MINIMAL_JSON, _matching("src/main/**/*.java"), "Renamed", _javac, ALL_KINDS
    ),
    "json-rust": Project(JSON_RUST, _matching("src/**/*.rs"), "_renamed", _cargo_check, ALL_KINDS),
}


def _sample(
    repo: symscout.Repository, paths: list[str], kinds: frozenset[Kind], seed: int, count: int
) -> list[tuple[str, str]]:
    """Ids and names. Overload signatures and property setters count as their function."""
    rows = (
        row for path in paths for row in repo.run(GetFileSymbols(path=path, limit=9999)).symbols
    )
    found = [(row.id, row.name) for row in rows if row.kind in kinds]
    return random.Random(seed).sample([row for row in found if "#" not in row[0]], count)


def _outcomes(
    project: Project, folder: Path, scratch: Path, args: argparse.Namespace
) -> Iterator[tuple[str, str, str]]:
    """For each symbol: its id, what came of it, and the details."""
    check = set if args.dry_run else project.prepare(folder, scratch)
    before = check()
    if not (before or args.dry_run):
        sys.exit(f"The checks of {project.tree.github} fail before any rename.")
    paths = sorted(path.relative_to(folder).as_posix() for path in project.sources(folder))
    with symscout.open(folder, home=scratch / "home", embeddings_backend="none") as repo:
        for symbol, name in _sample(
            repo, paths, project.kinds, args.seed, args.count or project.drawn
        ):
            try:
                request = BatchRename(symbol=symbol, new_name=name + project.suffix, dry_run=True)
                touched = repo.run(request).files
            except SymscoutError as error:
                if error.code is not ErrorCode.UNSAFE_EDIT:
                    raise
                outcome = UNCERTAIN if "uncertain" in error.message else REFUSED
                yield symbol, outcome, "\n    ".join([error.message, *error.candidates[:4]])
                continue
            originals = {folder / file.path: (folder / file.path).read_bytes() for file in touched}
            done = repo.run(request.model_copy(update={"dry_run": args.dry_run}))
            lost = sorted(before - check())
            for moved_to in filter(None, (file.moved_to for file in touched)):
                (folder / moved_to).unlink(missing_ok=True)
            for path, data in originals.items():
                path.write_bytes(data)
            yield (
                symbol,
                BROKEN if lost else APPLIED,
                "\n    ".join([f"{done.sites} sites", *lost[:4]]),
            )
    print(f"{project.tree.github}: {len(before)} checks passed before any rename", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.renames", description=__doc__)
    parser.add_argument("--projects", nargs="+", choices=PROJECTS, default=list(PROJECTS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, help="symbols to draw from each project")
    parser.add_argument("--dry-run", action="store_true", help="count refusals, and run no checks")
    add_cache_arguments(parser)
    args = parser.parse_args()

    cache, rows = TreeCache(args.clones, args.work), []
    columns = [APPLIED, BROKEN, UNCERTAIN, REFUSED]
    for name in args.projects:
        counts: Counter[str] = Counter()
        with cache.checkout(PROJECTS[name].tree) as tree, tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(tree, Path(scratch, name), symlinks=True)
            for symbol, outcome, details in _outcomes(PROJECTS[name], folder, Path(scratch), args):
                print(f"{symbol}: {outcome}: {details}", file=sys.stderr, flush=True)
                counts[outcome] += 1
        rows.append([name, *(str(counts[column]) for column in columns)])
    print(table(["project", *columns], rows))


if __name__ == "__main__":
    main()
