"""A hook's input. Its shapes vary between releases, so what is missing or odd reads as empty."""

import os
from typing import Any

from symscout.core.folders import real_path
from symscout.system.paths import is_on_other_host, with_plain_drive
from symscout.view.context import Context


class Payload:
    def __init__(self, value: object, folder: str) -> None:
        self._value = value
        # Relative paths start here.
        self.folder = os.path.join(folder, self.text("cwd"))

    def _at(self, *keys: str) -> object:
        value = self._value
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def has_text(self, *keys: str) -> bool:
        return isinstance(self._at(*keys), str)

    def text(self, *keys: str) -> str:
        value = self._at(*keys)
        # JSON can spell half of a surrogate pair, which no store accepts.
        return value.encode(errors="replace").decode() if isinstance(value, str) else ""

    def number(self, *keys: str) -> int:
        value = self._at(*keys)
        digits = str(value) if isinstance(value, int | str) else ""
        return int(digits) if digits.isdecimal() and len(digits) < 10 else 0

    def is_true(self, *keys: str) -> bool:
        return self._at(*keys) is True

    def part(self, *keys: str) -> "Payload":
        return Payload(self._at(*keys), self.folder)

    def parts(self, *keys: str) -> list["Payload"]:
        value: Any = self._at(*keys)
        return [Payload(item, self.folder) for item in value] if isinstance(value, list) else []

    def indexed(self, context: Context, path: str) -> str | None:
        """The index's spelling of a path, if it has that file."""
        if not path or "\0" in path + self.folder:
            return None
        whole = os.path.join(self.folder, with_plain_drive(path))
        if is_on_other_host(whole, context.root):
            return None
        real = str(real_path(whole))
        inside = real.removeprefix(f"{context.root}{os.sep}").replace(os.sep, "/")
        file = context.index.files.get(inside)
        return inside if file and not file.skipped else None

    def file(self, context: Context) -> str | None:
        """The file that the tool read or wrote."""
        path = self.text("tool_input", "file_path") or self.text("tool_response", "filePath")
        return self.indexed(context, path)
