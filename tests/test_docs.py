"""The docs name only files, modules and headings that exist, and show every command."""

import re
from functools import cache
from pathlib import Path

import pytest

from symscout.cli.commands import descriptions
from symscout.operations.framework.registry import all_operations

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
# Each starts with a slash, and a folder ends with one.
PATHS = [
    f"/{path.relative_to(ROOT).as_posix()}{'/' * path.is_dir()}"
    for top in ("src", "tests", "benchmarks", "scripts", "docs")
    for path in [ROOT / top, *(ROOT / top).rglob("*")]
    if "__pycache__" not in path.parts
]
# These belong to users' projects or to the data folder.
NOT_OURS = {"app/", "daemon/", "indexes/"}
NOT_OURS |= {"composables/", "server/utils/", "shared/utils/", "stores/", "utils/"}
_CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
_SOURCE_PATH = re.compile(r"`([\w/]+(?:/|\.py|\.scm)|(?:src/symscout|tests|benchmarks)/[\w/.]+)`")


def prose_of(page):
    return _CODE_BLOCK.sub("", page.read_text("utf-8"))


def exists(name):
    """A path may be given from any folder on, as `search/query.py` is."""
    return any(path.endswith((f"/{name}", f"/{name}/")) for path in PATHS)


@cache
def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_source_paths_exist(page):
    names = set(_SOURCE_PATH.findall(prose_of(page))) - NOT_OURS
    modules = re.findall(r"-m ((?:tests|benchmarks|symscout)\.[\w.]*\w)", page.read_text("utf-8"))
    names |= {f"{module.replace('.', '/')}.py" for module in modules}
    assert sorted(name for name in names if not exists(name)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for link in set(re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_every_command_is_shown_outside_the_reference():
    pages = (page for page in ROOT.glob("docs/*.md") if page.name != "commands.md")
    guide = "".join(page.read_text("utf-8") for page in pages)
    shown = set(re.findall(r"(?:`|symscout )(?!symscout )([a-z-]+)", guide))
    commands = {*(each.command for each in all_operations()), *descriptions()}
    assert commands - shown == set()
