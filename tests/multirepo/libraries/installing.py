"""Lay libraries out as their installers do."""

import shutil

from tests.support import files_in

SITE = ".venv/lib/python3.11/site-packages"


def install(project, name, version, files):
    files = files_in(files) if isinstance(files, str) else files
    for earlier in (project.root / SITE).glob(f"{name}-*.dist-info"):
        shutil.rmtree(earlier)
    record = {f"{name}-{version}.dist-info/RECORD": "".join(f"{path},,\n" for path in files)}
    project.write({".gitignore": ".venv/\n", ".venv/pyvenv.cfg": ""})
    return project.write({f"{SITE}/{path}": text for path, text in (files | record).items()})


def write(folder, files):
    for path, text in (files_in(files) if isinstance(files, str) else files).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
