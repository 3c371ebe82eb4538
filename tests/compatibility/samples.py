"""What a release leaves on disk, as text. Run this module to store the samples of this version.

`{root}`, `{id}` and `{now}` stand for what differs from run to run.
"""

import json
import re
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import Mock, patch

import symscout as s
from symscout.client.record import Record
from symscout.core.settings import REPOSITORY_KEYS, Settings
from symscout.storage.journal import Journal
from symscout.vectors import descriptions as describing
from symscout.workspace.location import repository_id
from tests.support import Project, files_in

SAMPLES = Path(__file__).with_name("samples")
SOURCE = {
    "tax.py": "def rate():\n    return 0.2\n",
    "cart.py": "from tax import rate\n\n\ndef total(amount):\n    return amount * rate()\n",
}
DESCRIPTION = "Gives the levy on a sale."


def restore(sample, folder):
    """Lay a sample out as `shop` and `data`, and give the first."""
    root = folder / "shop"
    values = {"root": root, "id": repository_id(root), "now": time.time()}
    text = re.sub(r"\{(root|id|now)\}", lambda m: str(values[m[1]]), sample.read_text("utf-8"))
    for path, content in files_in(text).items():
        Project(folder).write({path: "" if path.endswith(".sqlite") else content})
        if path.endswith(".sqlite"):
            with closing(sqlite3.connect(folder / path)) as connection:
                connection.executescript(content)
    return root


def _use(project, home):
    """Leave feedback, descriptions, and an edit that is cut off just before it commits."""
    generator = Mock(**{"reply.return_value": DESCRIPTION})
    generator.name = "sample"
    project.write(SOURCE).cli("index", "--no-daemon", env={"SYMSCOUT_HOME": str(home)})
    repo = project.open(home=home, learning_enabled=True, descriptions_enabled=True)
    with patch.object(describing, "load_generator", lambda *_: generator):
        repo.run(s.RefreshIndex(wait=True))
    repo.run(s.ReportSelection(query="the sales rate", symbol="rate"))
    repo.run(s.ReportFileAccess(path="cart.py", action="edit"))
    repo.close()

    repo = project.open(home=home)
    repo.run(s.GetIndexStats())
    with patch.object(Journal, "_finish_or_undo", list), suppress(s.SymscoutError):
        real = Journal._apply

        def cut_off(journal, *arguments):
            real(journal, *arguments)
            journal._done.rename(journal._begun)
            raise OSError

        with patch.object(Journal, "_apply", cut_off):
            repo.run(s.EditWithinSymbol(symbol="rate", find="0.2", replace="0.25"))


def _settings(names):
    values = Settings().model_dump(mode="json") | {"exclude_patterns": ["*.log"]}
    # TOML has no null.
    given = (name for name in names if values[name] is not None)
    return "".join(f"{name} = {json.dumps(values[name])}\n" for name in given)


def _as_text(file):
    if file.suffix != ".sqlite":
        return file.read_text("utf-8").removesuffix("\n") + "\n"
    with closing(sqlite3.connect(file)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (mode,) = connection.execute("PRAGMA journal_mode").fetchone()
        pragmas = f"PRAGMA user_version = {version}; PRAGMA journal_mode = {mode};\n"
        return "\n".join([*connection.iterdump(), pragmas])


def make_sample():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        with Project(root := folder / "shop") as project:
            _use(project, folder / "data")
        kept = [*root.iterdir(), *folder.rglob("*.sqlite"), *folder.rglob("*.begun")]
        files = {file.relative_to(folder).as_posix(): _as_text(file) for file in sorted(kept)}
    files["data/config.toml"] = _settings(name for name in Settings.model_fields if name != "home")
    files["shop/.symscout.toml"] = _settings(sorted(REPOSITORY_KEYS))
    record = Record(pid=1, port=17800, version=s.__version__, package="", installed=0)
    files["data/daemon/daemon.json"] = json.dumps(vars(record)) + "\n"

    text = "".join(f"#- {path}\n{content}" for path, content in files.items())
    text = text.replace(f"X'{bytes(root).hex().upper()}'", "CAST('{root}' AS BLOB)")
    text = text.replace(repository_id(root), "{id}")
    return re.sub(r'(?m)^(INSERT INTO "feedback".*,)[^,]+\);$', r"\1{now});", text)


if __name__ == "__main__":
    (SAMPLES / f"{s.__version__}.txt").write_text(make_sample(), "utf-8")
