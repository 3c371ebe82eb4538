"""Index many real repositories as one tree, beside sympy, and check the vector search there."""

import argparse
import os
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import mean, median

import numpy as np
from numpy.typing import NDArray

from benchmarks.contestants import probe_symscout, scratch_beside
from benchmarks.markdown import table
from benchmarks.speed import TREES, comparison_table, hardware
from benchmarks.suites import load
from benchmarks.trees import Tree, TreeCache, add_cache_arguments
from symscout.core.deadline import Deadline
from symscout.core.files import Role
from symscout.core.filters import Filter
from symscout.core.settings import Settings
from symscout.core.symbols import Kind
from symscout.models.static import bundled_embedder
from symscout.vectors.vector_search import VectorSearch
from symscout.view.context import Context
from symscout.workspace.workspace import Workspace

FILTERS = {
    "none": Filter(),
    "no tests": Filter(hidden=Role.TEST),
    "methods": Filter(kinds=frozenset({Kind.METHOD})),
    "Rust": Filter(languages=frozenset({"rust"})),
}
# As many as a search takes by meaning, of which recall is judged on the best.
NEAREST, JUDGED = 60, 10

_Rows = NDArray[np.intp]


def count_lines(folder: Path) -> int:
    contents = (file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return sum(content.count(b"\n") for content in contents if b"\0" not in content)


def assemble(cache: TreeCache, trees: Iterable[Tree], lines: int, folder: Path) -> tuple[int, int]:
    """Copy in whole repositories until there are lines enough. Gives how many of each."""
    total = 0
    for count, tree in enumerate(trees, 1):
        with cache.checkout(replace(tree, root="")) as source:
            total += count_lines(shutil.copytree(source, folder / tree.clone_name, symlinks=True))
        if total >= lines:
            return count, total
    raise SystemExit(f"All the repositories together have only {total:,} lines.")


def compare_with_scan(context: Context, queries: Sequence[str]) -> str:
    vectors = context.services.embeddings.complete(context)
    heading = f"{len(vectors.places):,} units, {len(vectors.quantized.scales):,} distinct vectors"
    rows = []
    for name, only in FILTERS.items():
        admitted = context.index.catalog.admitted(only)
        mask = np.ones(len(vectors.places), bool) if admitted is None else admitted
        recalls, scans, lookups = [], [], []
        for vector in bundled_embedder().embed(list(queries)):
            vector_search = VectorSearch(vectors, vector)
            found = _timed(lookups, vector_search.nearest, NEAREST, -1, admitted)
            exact = _timed(scans, _scan, scanned := VectorSearch(vectors, vector), mask)
            if not mask[found].all():
                raise SystemExit(f"A unit passed the filter {name!r} that should not have.")
            # By cosine, since copies of one text tie.
            least = np.sort(scanned.of_all[exact])[-JUDGED]
            recalls.append(min(np.count_nonzero(scanned.of_all[found] >= least) / JUDGED, 1))
        times = [f"{median(seconds) * 1e3:.1f}" for seconds in (lookups, scans)]
        rows.append([name, f"{mask.mean():.0%}", f"{mean(recalls):.3f}", *times])
    header = ["filter", "admits", f"recall@{JUDGED}", "shortlist, median ms", "scan, median ms"]
    return f"{heading}, {len(queries)} queries\n\n{table(header, rows)}"


def _scan(vector_search: VectorSearch, mask: NDArray[np.bool_]) -> _Rows:
    return np.argpartition(-np.where(mask, vector_search.of_all, -1), NEAREST)[:NEAREST]


def _timed(seconds: list[float], work: Callable[..., _Rows], *arguments: object) -> _Rows:
    started = time.perf_counter()
    rows = work(*arguments)
    seconds.append(time.perf_counter() - started)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    add_cache_arguments(parser)
    parser.add_argument("--labels", type=Path, required=True, help="names the repositories")
    parser.add_argument("--times", type=float, default=10, help="the size, in lines of sympy")
    args = parser.parse_args()
    cache, corpora = TreeCache(args.clones, args.work), load(args.labels, ["semble"])
    queries = [case.query for corpus in corpora for case in corpus.cases][::4]
    # Or each empty index would download the model, and count it in its time and size.
    os.environ["SYMSCOUT_DEFAULT_MODEL_FOLDER"] = str(cache.model)
    print(f"{hardware()}.")

    with cache.checkout(TREES["sympy"]) as sympy, scratch_beside(sympy) as scratch:
        (tree := scratch / "tree").mkdir()
        # Its lock is held here, so sympy is copied directly.
        lines = count_lines(shutil.copytree(sympy, tree / "sympy", symlinks=True))
        others = [TREES["symfony"], *(corpus.tree for corpus in corpora)]
        count, more = assemble(cache, others, round(lines * (args.times - 1)), tree)
        print(f"{count + 1} repositories, {lines + more:,} lines; sympy has {lines:,}.\n")
        small = [probe_symscout(sympy, scratch / "before")]
        large = [probe_symscout(tree, scratch / "large")]
        small.append(probe_symscout(sympy, scratch / "after"))
        print(comparison_table({"the large tree": large, "sympy": small}), "\n", flush=True)
        with closing(Workspace(tree, Settings(home=scratch / "large"), watch=False)) as workspace:
            print(workspace.answer(lambda found: compare_with_scan(found, queries), Deadline()))


if __name__ == "__main__":
    main()
