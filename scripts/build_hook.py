"""Add the compiled modules to a wheel, beside their source.

SYMSCOUT_COMPILE=1 fails the build if they do not compile, and SYMSCOUT_COMPILE=0 leaves them out.
"""

import os
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        choice = os.environ.get("SYMSCOUT_COMPILE", "")
        if choice not in ("", "0", "1"):
            self.app.abort(f"SYMSCOUT_COMPILE must be 0 or 1, not {choice!r}.")
        if version == "editable" or choice == "0":
            return
        folder = Path(self._scratch.name)
        # In a process of its own, since mypyc and setuptools exit when they fail.
        if subprocess.call([sys.executable, Path(self.root, "scripts/compile.py"), folder]):
            if choice == "1":
                self.app.abort("Compiling failed, and SYMSCOUT_COMPILE=1 requires it.")
            self.app.display_warning("Compiling failed, so symscout will run uncompiled.")
            return
        for library in folder.glob(f"symscout/**/*{EXTENSION_SUFFIXES[0]}"):
            build_data["force_include"][str(library)] = library.relative_to(folder).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
