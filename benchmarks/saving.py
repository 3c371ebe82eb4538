"""The time from saving a file to an answer that shows the change, through the daemon."""

import json
import os
import random
import string
import subprocess
import sys
import time
from pathlib import Path

SAVES = 11
# What each save adds to the end of a file.
FUNCTIONS = {".py": "\n\ndef {}():\n    return 1\n", ".php": "\nfunction {}() {{ return 1; }}\n"}


def seconds_from_saving(tree: Path, home: Path) -> list[float]:
    """Each save is to another file, chosen at random. The start of the command is counted."""
    environment = os.environ | {"SYMSCOUT_HOME": str(home), "SYMSCOUT_PORT": "0"}
    command = str(Path(sys.executable).with_name("symscout"))

    def run(*words: str) -> bytes:
        return subprocess.check_output([command, *words, "--json"], env=environment)

    def best_hit(query: str) -> str:
        reply = json.loads(run("search", query, "--repo", str(tree)))
        return str(reply["result"]["hits"][0]["id"])

    chance = random.Random(0)
    files = chance.sample(_source_files(tree), SAVES)
    originals = {file: file.read_bytes() for file in files}
    seconds = []
    try:
        best_hit("warm up the daemon")
        for file in files:
            name = "".join(chance.choices(string.ascii_lowercase, k=12))
            started = time.perf_counter()
            file.write_bytes(originals[file] + FUNCTIONS[file.suffix].format(name).encode())
            found = best_hit(name)
            seconds.append(time.perf_counter() - started)
            if found != f"{file.relative_to(tree).as_posix()}::{name}":
                sys.exit(f"the answer after saving {file} was {found}, so its time means nothing")
    finally:
        run("stop")
        for file, content in originals.items():
            file.write_bytes(content)
    return seconds


def _source_files(tree: Path) -> list[Path]:
    """Those that define something. A PHP template ends outside its code."""
    files = sorted(file for file in tree.rglob("*") if file.suffix in FUNCTIONS and file.is_file())
    return [
        file
        for file in files
        if b"\nclass " in (content := file.read_bytes()) and b"?>" not in content
    ]
