"""What `symscout fleet index` costs for each million lines: CPU time and stored bytes.

Ray does not collect its workers' CPU time, so every process is sampled while it runs. What one
uses after its last sample is missed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.markdown import table

_SAMPLE_SECONDS = 0.2
_SERVICES = ("gcs_server", "raylet/raylet", "monitor.py", "Agent", "agent.py", "agent/main.py")


def cpu_seconds(command: subprocess.Popen[bytes]) -> Counter[str]:
    """Of a command and all its descendants, once it has ended, by the kind of process."""
    seconds: dict[psutil.Process, float] = {}
    kinds: dict[psutil.Process, str] = {}
    top = psutil.Process(command.pid)
    while command.poll() is None:
        for process in [top, *top.children(recursive=True)]:
            with suppress(psutil.Error):
                times = process.cpu_times()
                if process not in kinds or seconds[process] < 1:
                    is_service = any(word in " ".join(process.cmdline()) for word in _SERVICES)
                    kinds[process] = "Ray's services" if is_service else "the command and its tasks"
                seconds[process] = times.user + times.system
        time.sleep(_SAMPLE_SECONDS)
    totals = Counter[str]()
    for process, used in seconds.items():
        totals[kinds[process]] += used
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repos", type=Path, help="a list, as benchmarks.team_repositories writes")
    parser.add_argument("store", type=Path, help="a folder for the published indexes")
    options = parser.parse_args()
    command = [sys.executable, "-m", "symscout", "fleet", "index", "--json"]
    command += ["--repos", str(options.repos), "--to", str(options.store)]
    started = time.monotonic()
    with tempfile.TemporaryFile() as output:
        seconds = cpu_seconds(subprocess.Popen(command, stdout=output))
        output.seek(0)
        reply = json.load(output)
    if not reply["ok"]:
        sys.exit(reply["error"]["message"])
    rows = [row for row in reply["result"]["repositories"] if row["status"] == "published"]
    print(f"{len(rows)} published and {reply['result']['failed']} failed", end=" ")
    print(f"in {time.monotonic() - started:,.0f} s of wall time.\n")
    amounts = {name: sum(row[name] for row in rows) for name in ("lines", "files", "embedded")}
    amounts |= {f"CPU seconds of {kind}": used for kind, used in seconds.items()}
    amounts["MB stored"] = sum(row["uploaded_bytes"] for row in rows) / 1e6
    millions = amounts["lines"] / 1e6 or 1
    lines = [(name, f"{n:,.1f}", f"{n / millions:,.1f}") for name, n in amounts.items()]
    print(table(("", "in all", "for each million lines"), lines))


if __name__ == "__main__":
    main()
