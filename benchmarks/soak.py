"""Query a daemon of its own while files change and it is killed, and check every answer."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from benchmarks.markdown import table
from benchmarks.soak_tree import IGNORED_FOLDERS, LEDGERS, ChangingTree, probes_of
from benchmarks.usage import measure
from symscout.client import launch
from symscout.client.connection import Exchange
from symscout.client.record import read_record
from tests.indexer.dump import dump_once

CLIENTS = 8
EDITS_PER_SWITCH, EDITS_PER_KILL = 50, 3
FRESH = {"fresh": True}
COMMAND = [sys.executable, "-P", "-m", "symscout"]
# Long enough for the daemon to take in the last edit and store its vectors.
SETTLING_SECONDS = 15


class Check(NamedTuple):
    subject: str
    found: str
    passed: bool


def query(root: Path, command: str, **arguments: Any) -> Any:
    if (record := read_record()) is None:
        raise ConnectionError
    body = json.dumps(arguments | {"repo": str(root)}).encode()
    with Exchange(record, "POST", f"/api/query/{command}", body) as exchange:
        return exchange.json()


def daemon() -> psutil.Process:
    return psutil.Process(launch.ensure_running().pid)


def load_mcp() -> None:
    """A daemon otherwise loads the SDK at its first idle moment, which would look like growth."""
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping"}).encode()
    Exchange(launch.ensure_running(), "POST", "/mcp", body).close()


class Clients:
    def __init__(self, tree: ChangingTree) -> None:
        self._tree = tree
        self._answered = threading.Condition()
        self._latest_seen = -1
        self._is_over = False
        self._clients: list[Future[None]] = []
        self.outcomes: Counter[str] = Counter()

    @contextmanager
    def asking(self) -> Iterator[None]:
        with ThreadPoolExecutor(CLIENTS) as threads:
            self._clients = [threads.submit(self._keep_asking, seed) for seed in range(CLIENTS)]
            try:
                yield
            finally:
                self._is_over = True
        for client in self._clients:
            client.result()

    def await_answer(self) -> None:
        """To a request that began after the last change."""
        give_up = time.monotonic() + 300
        with self._answered:
            while not self._answered.wait_for(lambda: self._latest_seen >= self._tree.current, 1):
                for client in filter(Future.done, self._clients):
                    client.result()
                if time.monotonic() > give_up or not launch.running():
                    raise TimeoutError("The daemon has stopped answering.")

    def _keep_asking(self, seed: int) -> None:
        chance, probes = random.Random(seed), [p for name in LEDGERS for p in probes_of(name)]
        while not self._is_over:
            time.sleep(chance.uniform(0, 0.2))
            probe, first = chance.choice(probes), self._tree.current
            try:
                reply = query(self._tree.root, probe.command, **probe.arguments)
            except OSError:
                continue
            if probe.is_right(reply, self._tree.states[first:]):
                outcome = "right"
            elif "is still being indexed" in str(reply) or not reply.get("index", FRESH)["fresh"]:
                outcome = "said to be incomplete"
            else:
                outcome = "wrong"
                print(f"Wrong, from state {first} on: {reply}", file=sys.stderr)
            with self._answered:
                self.outcomes[outcome] += 1
                self._latest_seen = max(self._latest_seen, first)
                self._answered.notify()


def during_changes(tree: ChangingTree, kills: int, edits: int) -> Iterator[Check]:
    """First with kills, and then without: only a daemon that lives long can show a leak."""
    clients, chance, memory, orphans = Clients(tree), random.Random(0), [], 0
    with clients.asking():
        for step in range(1, kills * EDITS_PER_KILL + 1):
            is_kill = step % EDITS_PER_KILL == 0
            tree.switch_branch() if is_kill and step % 2 else tree.edit()
            if is_kill:
                time.sleep(chance.uniform(0, 0.5))
                orphans += kill(daemon())
                tree.edit()
                daemon()
            clients.await_answer()
        process = daemon()
        load_mcp()
        for step in range(edits):
            if step % EDITS_PER_SWITCH == 0:
                print(f"{step} of {edits} edits", file=sys.stderr)
                tree.switch_branch()
            tree.edit()
            clients.await_answer()
            memory.append(
                sum(each.memory_info().rss for each in (process, *process.children()[:1]))
            )
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in clients.outcomes.items())
    yield Check("Answers", counts, not clients.outcomes["wrong"])
    yield Check(f"Workers that outlived {kills} kills", str(orphans), not orphans)
    quarters = [median(memory[n * edits // 4 : (n + 1) * edits // 4]) / 1e6 for n in range(4)]
    found = ", ".join(f"{each:.0f}" for each in quarters) + " MB"
    yield Check(
        f"Memory in each quarter of {edits:,} edits", found, quarters[3] < 1.1 * quarters[1]
    )


def kill(process: psutil.Process) -> int:
    """Gives the number of its children that do not end by themselves."""

    def is_alive(child: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return child.status() != psutil.STATUS_ZOMBIE
        return False

    children, give_up = process.children(), time.monotonic() + 30
    process.kill()
    # A process counts as dead before its last thread has closed its port.
    while (launch.running() or any(map(is_alive, children))) and time.monotonic() < give_up:
        time.sleep(0.05)
    return sum(map(is_alive, children))


def files_under(folder: Path) -> dict[Path, tuple[int, int]]:
    found = ((path, path.stat()) for path in folder.rglob("*") if path.is_file())
    return {path: (status.st_size, status.st_mtime_ns) for path, status in found}


def while_idle(home: Path, seconds: float) -> Iterator[Check]:
    time.sleep(SETTLING_SECONDS)
    process = daemon()
    before, cpu = files_under(home), sum(process.cpu_times())
    time.sleep(seconds)
    written = len(files_under(home).items() ^ before.items())
    share = (sum(process.cpu_times()) - cpu) / seconds
    found = f"{written} files written, {share:.1%} of a core"
    yield Check(f"Dirty and idle for {seconds:g} s", found, not written and share < 0.02)
    if (descriptors := Path(f"/proc/{process.pid}/fdinfo")).is_dir():
        watches = sum(file.read_text().count("inotify wd:") for file in descriptors.iterdir())
        subject = f"Watches, with {IGNORED_FOLDERS:,} ignored folders"
        yield Check(subject, str(watches), watches < 100)


def beside_a_rebuild(root: Path, home: Path, fresh: Path) -> Iterator[Check]:
    command = [*COMMAND, "index", "--wait", "--no-daemon", "--repo", str(root)]
    environment = os.environ | {"SYMSCOUT_HOME": str(fresh)}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    updated, new = (
        sum(size for size, _ in files_under(each / "indexes").values()) for each in (home, fresh)
    )
    yield Check(
        "Index size", f"{updated / 1e6:.1f} MB; rebuilt, {new / 1e6:.1f}", updated < 2 * new
    )
    words = [*LEDGERS, "json", "socket"]
    ours, theirs = (dump_once(root, words, home=each) for each in (home, fresh))
    differing = [part for part in ours if ours[part] != theirs[part]]
    yield Check("Differences from a rebuild", ", ".join(differing) or "none", not differing)


def namesakes(folder: Path, count: int) -> Iterator[Check]:
    """Each method calls the name, so a resolver that tried every pair would be quadratic."""
    environment = os.environ | {"SYMSCOUT_HOME": str(folder / "namesakes")}
    usages = []
    for size in (count // 4, count):
        (root := folder / f"namesakes-{size}").mkdir()
        for start in range(0, size, 100):
            numbers = range(start, start + 100)
            classes = (f"class C{n}:\n    def run(self, x): x.run({n})\n" for n in numbers)
            (root / f"m{start}.py").write_text("".join(classes))
        command = [*COMMAND, "references", "C7.run", "--no-daemon", "--limit", "1"]
        usages.append(measure(command, root, environment))
    few, many = usages
    time_ratio, memory_ratio = many.exit_cpu / few.exit_cpu, many.peak_memory / few.peak_memory
    found = f"{time_ratio:.1f} times the CPU time, {memory_ratio:.1f} times the memory"
    subject = f"{count:,} methods of one name, against {count // 4:,}"
    yield Check(subject, found, max(time_ratio, memory_ratio) < 6)


def soak(folder: Path, args: argparse.Namespace) -> Iterator[Check]:
    for name in [name for name in os.environ if name.startswith("SYMSCOUT_")]:
        del os.environ[name]
    os.environ.update(SYMSCOUT_HOME=str(home := folder / "data"), SYMSCOUT_PORT="0")
    os.environ["SYMSCOUT_EMBEDDINGS_BACKEND"] = args.backend
    yield from namesakes(folder, args.namesakes)
    tree = ChangingTree(folder / "tree", args.seed)
    try:
        subprocess.run([*COMMAND, "index"], cwd=tree.root, check=True, stdout=subprocess.DEVNULL)
        yield from during_changes(tree, args.kills, args.edits)
        yield from while_idle(home, args.idle)
        yield from beside_a_rebuild(tree.root, home, folder / "fresh")
    finally:
        if record := launch.running():
            launch.stop(record)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--edits", type=int, default=1000, help="after the kills")
    parser.add_argument("--idle", type=float, default=60, help="seconds")
    parser.add_argument("--namesakes", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--backend", default="auto", help="static is the bundled table alone")
    with tempfile.TemporaryDirectory() as folder:
        checks = list(soak(Path(folder).resolve(), parser.parse_args()))
    rows = [[check.subject, check.found, "yes" if check.passed else "NO"] for check in checks]
    print(table(["Check", "Found", "Passed"], rows))
    return 0 if all(check.passed for check in checks) else 1


if __name__ == "__main__":
    raise SystemExit(main())
