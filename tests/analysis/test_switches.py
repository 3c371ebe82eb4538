"""Each `=>` comment in `switches.txt` says what is found on its line; nothing else may be.

It gives the type and the variants handled, with `?` after one that only a guarded arm names.
"""

import re
from pathlib import Path

from symscout import FindDispatchSites
from tests.support import files_in

FILES = files_in(Path(__file__).with_name("switches.txt").read_text(encoding="utf-8"))


def test_switches_are_read_in_every_language(project):
    repo = project.write(FILES).open(embeddings_backend="none")
    found = set()
    for each in repo.run(FindDispatchSites(limit=100)).types:
        for site in repo.run(FindDispatchSites(symbol=each.id)).sites:
            assert sorted(site.handled + site.missing) == sorted(each.variants)
            words = [name + "?" * (name in site.guarded) for name in site.handled]
            words += ["nested"] * site.is_nested + ["default"] * site.has_default
            found.add((site.path, site.start_line, f"{each.name}: {' '.join(words)}"))
    assert found == {
        (path, number, expected[1])
        for path, text in FILES.items()
        for number, line in enumerate(text.split("\n"), 1)
        if (expected := re.search(r"(?://|#|--) => (.+)", line))
    }
