"""Measuring a real process tree."""

import os
import subprocess
import sys

import pytest

pytest.importorskip("resource", reason="The speed benchmarks do not run on Windows.")

from benchmarks.usage import measure

WORKER = """
import time
held = b"x" * 80_000_000
while time.process_time() < 0.3:
    pass
print("ready", flush=True)
time.sleep(0.5)
"""
PARENT = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"


def test_a_child_that_is_still_running_is_counted(tmp_path):
    usage = measure([sys.executable, "-c", PARENT, WORKER], tmp_path, os.environ)
    assert 0.25 < usage.output_cpu <= usage.exit_cpu
    assert usage.output_wall < usage.exit_wall
    assert usage.peak_memory > 80_000_000


def test_a_failed_command_gives_no_figures(tmp_path):
    with pytest.raises(subprocess.CalledProcessError):
        measure([sys.executable, "-c", "raise SystemExit(1)"], tmp_path, os.environ)
