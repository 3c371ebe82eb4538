"""The time and memory that a command uses, summed over all the processes it starts."""

import resource
import select
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Usage:
    """Seconds from the start to the first output and to the exit, and peak resident bytes."""

    output_wall: float
    output_cpu: float
    exit_wall: float
    exit_cpu: float
    peak_memory: int


class _Sampler:
    """Follows a process tree.

    The kernel credits a parent only with the children it waited for, and samples miss a process's
    last moments. Both counts err low, so the larger one is kept.
    """

    def __init__(self, pid: int) -> None:
        self._root = psutil.Process(pid)
        self._own_cpu: dict[int, float] = {}
        self.cpu = 0.0
        self.peak_memory = 0

    def sample(self) -> None:
        memory, credited_cpu = 0, 0.0
        for process in (self._root, *self._root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                self._own_cpu[process.pid] = own = times.user + times.system
                credited_cpu += own + times.children_user + times.children_system
                memory += process.memory_info().rss
        self.cpu = max(self.cpu, credited_cpu, sum(self._own_cpu.values()))
        self.peak_memory = max(self.peak_memory, memory)


def measure(command: Sequence[str], cwd: Path, env: Mapping[str, str]) -> Usage:
    """Run a command that prints one short line at the moment of interest, then finishes."""
    start, cpu_before = time.perf_counter(), waited_for_cpu()
    with subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.PIPE) as process:
        sampler = _Sampler(process.pid)
        while not select.select([process.stdout], [], [], SAMPLE_SECONDS)[0]:
            sampler.sample()
        output_wall = time.perf_counter() - start
        sampler.sample()
        output_cpu = sampler.cpu
        while process.poll() is None:
            sampler.sample()
            with suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        exit_wall = time.perf_counter() - start
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    exit_cpu = max(sampler.cpu, waited_for_cpu() - cpu_before)
    return Usage(output_wall, output_cpu, exit_wall, exit_cpu, sampler.peak_memory)


def waited_for_cpu() -> float:
    """The CPU seconds of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
