"""One stale import keeps every page from loading, and `make test` runs no browser to notice."""

import re

from symscout.server.dashboard.assets import FILES

IMPORT = re.compile(r'^import (?:\{([^}]*)\}|\* as \w+) from "([^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export (?:async )?(?:const|let|class|function\*?) (\w+)", re.MULTILINE)


def test_every_name_that_a_module_imports_is_exported():
    sources = {f.resolve(): f.read_text("utf-8") for f in FILES.values() if f.suffix == ".js"}
    exports = {file: EXPORT.findall(text) for file, text in sources.items()}
    imports = [
        (file.name, name, (file.parent / target).resolve())
        for file, text in sources.items()
        for names, target in IMPORT.findall(text)
        for name in re.findall(r"(\w+)(?: as \w+)?", names)
    ]
    assert imports
    assert [(user, name) for user, name, file in imports if name not in exports[file]] == []
