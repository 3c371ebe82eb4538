"""Embed the same code through our llama.cpp back end and through llama.cpp's own server."""

import argparse
import ast
import json
import random
import socket
import subprocess
import sysconfig
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import psutil

from benchmarks.markdown import table
from symscout.models import llama
from symscout.models.card import Card
from symscout.models.interface import ModelChoice, Vectors
from symscout.models.llama.runtime import threads

Embed = Callable[[list[str]], Vectors]

MODULES = ["argparse", "difflib", "pathlib", "shutil", "tarfile", "threading"]
# Short enough for the smallest batch that the server is tried with.
MOST_CHARACTERS = 700
# Batch size, slots and flash attention.
SETTINGS = ["256,1,off", "512,4,on", "2048,16,on"]


def functions(count: int) -> list[str]:
    """A fixed sample of the standard library's."""
    found = []
    for module in MODULES:
        source = Path(sysconfig.get_path("stdlib"), module).with_suffix(".py")
        if source.exists():
            nodes = ast.walk(ast.parse(source.read_bytes()))
            found += [ast.unparse(node) for node in nodes if isinstance(node, ast.FunctionDef)]
    return [text[:MOST_CHARACTERS] for text in random.Random(0).sample(found, count)]


@contextmanager
def server(binary: str, gguf: Path, setting: str) -> Iterator[tuple[Embed, int]]:
    batch, slots, flash = setting.split(",")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def embed(texts: list[str]) -> Vectors:
        body = json.dumps({"input": texts}).encode()
        with opener.open(f"http://127.0.0.1:{port}/v1/embeddings", body) as reply:
            return np.array([row["embedding"] for row in json.load(reply)["data"]], np.float32)

    options = (
        f"--host 127.0.0.1 --port {port} --embeddings --cache-ram 0 -ngl 0 -fa {flash} "
        f"-t {threads()} -b {batch} -ub {batch} -c {int(batch) * int(slots)} -np {slots}"
    )
    command = [binary, "-m", str(gguf), *options.split()]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not answers(embed):
                if process.poll() is not None:
                    raise SystemExit(f"This did not start: {' '.join(command)}")
                time.sleep(0.1)
            yield embed, process.pid
        finally:
            process.kill()


def answers(embed: Embed) -> bool:
    try:
        embed(["ready"])
    except OSError:
        return False
    return True


def timed(work: Callable[[], Vectors], pid: int) -> tuple[float, float, Vectors]:
    """Wall seconds, the CPU seconds of this process and that one together, and the result."""

    def cpu() -> float:
        return time.process_time() + sum(psutil.Process(pid).cpu_times()[:2])

    started, used = time.perf_counter(), cpu()
    vectors = work()
    return time.perf_counter() - started, cpu() - used, vectors


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.llama_server", description=__doc__)
    parser.add_argument("gguf", type=Path, help="an embedding model that names its pooling")
    parser.add_argument("--server", default="llama-server", help="the server's program")
    parser.add_argument("--texts", type=int, default=32)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--settings", nargs="+", default=SETTINGS, help="the server's, each as BATCH,SLOTS,FLASH"
    )
    args = parser.parse_args()
    texts = functions(args.texts)

    ours = llama.embedder(
        args.gguf, args.gguf.stem, Card(), ModelChoice("llamacpp", "", "cpu", Path())
    )
    (worker,) = psutil.Process().children()
    sides: dict[str, tuple[Embed, int]] = {"symscout": (ours.embed_documents, worker.pid)}
    with ExitStack() as stack:
        for setting in args.settings:
            started = server(args.server, args.gguf, setting)
            sides[f"llama-server {setting}"] = stack.enter_context(started)
        for embed, _ in sides.values():
            embed(texts[:4])
        # Taking turns spreads the machine's other work evenly.
        rounds = [
            [timed(partial(embed, texts), pid) for embed, pid in sides.values()]
            for _ in range(args.rounds)
        ]

    rows = []
    for name, runs in zip(sides, zip(*rounds, strict=True), strict=True):
        wall, cpu, vectors = zip(*runs, strict=True)
        cosine = (vectors[0] * rounds[0][0][2]).sum(axis=1).min()
        speed = len(texts) / median(wall)
        rows.append([name, f"{speed:.1f}", spread(wall), spread(cpu), f"{cosine:.4f}"])
    print(f"{len(texts)} functions, {threads()} threads, median (range) of {args.rounds} rounds\n")
    print(table(["", "texts a second", "wall s", "CPU s", "least cosine with ours"], rows))


def spread(seconds: tuple[float, ...]) -> str:
    return f"{median(seconds):.2f} ({min(seconds):.2f} to {max(seconds):.2f})"


if __name__ == "__main__":
    main()
