"""Compile the modules that pyproject.toml lists with mypyc, in a copy of the package.

    python scripts/compile.py FOLDER
    PYTHONPATH=FOLDER .venv/bin/symscout doctor

A second run into the same folder calls the C compiler only if the generated C has changed.
"""

import argparse
import contextlib
import shutil
import tomllib
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

ROOT = Path(__file__).resolve().parents[1]
MYPY_CONFIG = """
[mypy]
# A build has no run-time dependency installed. Hiding them always gives tests the code that ships.
no_site_packages = True
ignore_missing_imports = True
follow_imports = silent

# Through this, the package's __init__.py would bring in every module.
[mypy-symscout._public]
follow_imports = skip
"""


def compiled_modules() -> list[str]:
    """The paths of their sources, from the folder that holds the package."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    source, paths = ROOT / "src", set()
    for pattern in project["tool"]["symscout"]["compiled"]:
        if not (found := set(source.glob(f"symscout/{pattern}"))):
            raise SystemExit(f"pyproject.toml lists {pattern} as compiled, and it matches no file.")
        paths |= found
    # A package finds its data files and its modules through its own, uncompiled, file.
    return sorted(str(path.relative_to(source)) for path in paths if path.name != "__init__.py")


def compile_into(folder: Path, optimization: str) -> None:
    package = folder / "symscout"
    if ROOT.is_relative_to(package) or package.is_relative_to(ROOT / "src"):
        raise SystemExit(f"{package} holds the source. Give a scratch folder.")
    marker = folder / "compiled-by-symscout"
    if package.exists():
        if not marker.exists():
            raise SystemExit(f"{package} exists, and is not an earlier copy. Give another folder.")
        shutil.rmtree(package)
    shutil.copytree(ROOT / "src/symscout", package, ignore=shutil.ignore_patterns("__pycache__"))
    marker.touch()
    with contextlib.chdir(folder):
        Path("mypy.ini").write_text(MYPY_CONFIG, encoding="utf-8")
        extensions = mypycify(
            compiled_modules(),
            opt_level=optimization,
            debug_level="0",
            # One library, so that compiled modules call each other directly. `doctor` looks for it.
            group_name="symscout._compiled",
        )
        arguments = ["--quiet", "build_ext", "--inplace", f"--build-lib=build/O{optimization}"]
        setup(name="symscout", packages=[], ext_modules=extensions, script_args=arguments)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make a compiled copy of symscout in a folder.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("-O", dest="optimization", choices="0123", default="2")
    options = parser.parse_args()
    compile_into(options.folder.resolve(), options.optimization)
