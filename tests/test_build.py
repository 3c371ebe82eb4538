"""Wheels, built from a copy of the project in which one small module is listed as compiled."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
SHOW_FORM = "from symscout.core import units; print(units.__file__, units.split_lines('a\\nb'))"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    for name in ("src", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    project = (ROOT / "pyproject.toml").read_text()
    project = re.sub(r"(?ms)^compiled = \[.*?^\]", 'compiled = ["core/units.py"]', project)
    (folder / "pyproject.toml").write_text(project)
    return folder


def files_in(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


def build(source, folder, kind="wheel", **variables):
    before = files_in(source)
    code = f"from hatchling.build import build_{kind}; build_{kind}({str(folder)!r})"
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=source,
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert files_in(source) == before
    return done, next(folder.glob("*.whl"), None)


def run_from(wheel, folder):
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    assert (folder / "symscout/core/units.py").is_file()
    return subprocess.check_output([sys.executable, "-c", SHOW_FORM], cwd=folder, text=True)


@pytest.mark.skipif(not shutil.which("cc"), reason="There is no C compiler.")
def test_a_wheel_runs_compiled_and_holds_the_source(source, tmp_path):
    done, wheel = build(source, tmp_path, SYMSCOUT_COMPILE="1")
    assert done.returncode == 0, done.stderr
    assert "none-any" not in wheel.name
    assert run_from(wheel, tmp_path / "installed").endswith(".so ['a', 'b']\n")


def test_without_a_compiler_a_wheel_runs_uncompiled(source, tmp_path):
    done, wheel = build(source, tmp_path, CC="no-such-compiler")
    assert "will run uncompiled" in done.stderr
    assert wheel.name.endswith("py3-none-any.whl")
    assert run_from(wheel, tmp_path / "installed").endswith("units.py ['a', 'b']\n")


def test_a_build_that_requires_compilation_fails_without_a_compiler(source, tmp_path):
    done, wheel = build(source, tmp_path, CC="no-such-compiler", SYMSCOUT_COMPILE="1")
    assert (done.returncode, wheel) == (1, None)
    assert "SYMSCOUT_COMPILE=1 requires it" in done.stderr


@pytest.mark.parametrize(("kind", "choice"), [("wheel", "0"), ("editable", "1")])
def test_an_editable_or_a_pure_wheel_compiles_nothing(source, tmp_path, kind, choice):
    done, wheel = build(source, tmp_path, kind, CC="no-such-compiler", SYMSCOUT_COMPILE=choice)
    assert "Compiling failed" not in done.stderr
    assert wheel.name.endswith("py3-none-any.whl")
