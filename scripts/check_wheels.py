"""Check that users on each platform get every dependency as a wheel. It needs `uv` and a network.

An installer takes the newest release even if it must compile it. So it is not enough that some
choice of wheels exists: what an installer chooses when left alone must be that choice.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


class Target(NamedTuple):
    platform: str
    pythons: tuple[str, ...] = PYTHONS
    macos: str = ""


TARGETS = (
    Target("x86_64-manylinux_2_28"),
    Target("aarch64-manylinux_2_28"),
    Target("x86_64-pc-windows-msvc"),
    Target("aarch64-apple-darwin", macos="14.0"),
    # ONNX Runtime has no wheel for Python 3.14 on these two.
    Target("aarch64-apple-darwin", PYTHONS[:-1], "13.0"),
    Target("x86_64-apple-darwin", PYTHONS[:-1], "13.0"),
)


def resolve(target: Target, python: str, *options: str) -> set[str]:
    command = ["uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", str(PROJECT)]
    command += ["--python-platform", target.platform, "--python-version", python, *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": target.macos or "13.0"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines())


def fault_of(target: Target, python: str) -> str:
    try:
        others = resolve(target, python) - resolve(target, python, "--only-binary", ":all:")
    except subprocess.CalledProcessError as error:
        return str(error.stderr)
    return f"no wheel for {', '.join(sorted(others))}" if others else ""


def main() -> int:
    cases = [(target, python) for target in TARGETS for python in target.pythons]
    with ThreadPoolExecutor(4) as pool:
        faults = list(pool.map(lambda case: fault_of(*case), cases))
    for (target, python), fault in zip(cases, faults, strict=True):
        name = f"{target.platform} {target.macos}".strip()
        print(f"{name}, Python {python}: {fault or 'ok'}")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
