"""Which files are indexed: git's list, inside the root, with a reason for each one left out."""

import os
import random
import shutil

import pytest

import symscout
from symscout import GetIndexStats, RefreshIndex
from symscout.core.globs import PatternList
from symscout.core.settings import Settings
from symscout.indexer.discovery import list_files
from tests.indexer.asking import found, function, indexed, outline, skipped
from tests.support import ON_WINDOWS, Project, not_on_windows

NAMES = ["a", "b", "ab", "a.py", "b.log", "1", "c d", " e", "#f", "!g", "[h]", "中", "i ", "-"]
# Windows drops a space at the end of a name.
NAMES = [name for name in NAMES if not (ON_WINDOWS and name.endswith(" "))]
GLOBS = [
    *["a", "b", "ab", "a.py", "c d", " e", "中", "#f", "*", "**", "***", "?", "???", "a*", "*b"],
    *["*.log", "*.*", "?**", "**b", "[ab]", "[!a]", "[^a]*", "[a-c]*", "a[!x]b", "[]a]", "[a-]"],
    *["[[:digit:]]", "[[:alpha:]1]", "[c-a]", "[a", r"\#f", r"\!g", r"\[h\]", r"i\ ", "a\\", ""],
]


def random_rule(chance):
    glob = "/".join(chance.choices(GLOBS, k=chance.choice([1, 1, 1, 2, 2, 3])))
    start = chance.choice(["", "", "!"]) + chance.choice(["", "", "/", "**/"])
    return start + glob + chance.choice(["", "", "", "/", "/**", " ", "\r"])


def test_the_walk_lists_what_git_lists_under_random_rules(project, tmp_path):
    chance = random.Random(0)
    folders = ["", "a/", "b/", "a/b/", "a/a/", "a/b/ab/", "b/c d/", "中/"]
    paths = {folder + name for folder in folders for name in NAMES}
    project.write({path: "" for path in paths if f"{path}/" not in folders})
    project.git("init", "-q", "--bare", tmp_path / "elsewhere")
    for _ in range(80):
        rules = {
            f"{folder}.gitignore": "\n".join(
                random_rule(chance) for _ in range(chance.randrange(5))
            )
            for folder in folders[:4]
        }
        project.write(rules)
        listing = project.git(
            f"--git-dir={tmp_path / 'elsewhere'}",
            "--work-tree=.",
            *["ls-files", "-z", "--others", "--exclude-standard"],
        )
        expected = set(os.fsdecode(listing).split("\0")[:-1])
        assert set(list_files(project.root, Settings())) == expected, rules


def test_exclude_patterns_leave_out_what_git_would_ignore(project):
    chance = random.Random(1)
    folders = ["", "a/", "a/b/", "a/a/", "a/b/ab/", "b/c d/"]
    paths = {folder + name for folder in folders for name in NAMES if name.isascii()}
    paths = {path for path in paths if not any(f.startswith(f"{path}/") for f in folders)}
    project.write(dict.fromkeys(paths, "")).git("init", "-q")
    for _ in range(80):
        rules = [random_rule(chance).removesuffix("\r") for _ in range(chance.randrange(1, 6))]
        project.write({".git/info/exclude": "\n".join(rules)})
        listing = project.git("ls-files", "-z", "--others", "--exclude-standard").decode()
        ignored = set(filter(PatternList(rules).ignores, paths))
        assert paths - ignored == set(listing.split("\0")[:-1]), rules


@pytest.mark.parametrize("with_git", [True, False])
def test_only_gits_ignore_files_count(project, tmp_path, with_git):
    Project(tmp_path / "user").write({".config/git/ignore": "*.mine\n"})
    kept = {"keep.log", "src/top.txt", "other/deep.txt"}
    rules = {".gitignore": "*.log\n!keep.log\n/top.txt\n", "src/.gitignore": "deep.txt\n"}
    project.write(rules | {".dockerignore": "*\n"})
    project.write(dict.fromkeys([*kept, "a.log", "top.txt", "src/x/deep.txt", "a.mine"], "text\n"))
    if with_git:
        project.commit()
    assert indexed(project) == {*kept, *rules, ".dockerignore"}


def test_a_tracked_file_in_an_ignored_folder_is_indexed(project):
    project.write({"build/kept.txt": "x\n"}).commit()
    project.write({".gitignore": "build/\n", "build/made.txt": "x\n"})
    assert indexed(project) == {".gitignore", "build/kept.txt"}


def test_a_root_that_an_outer_repository_ignores_is_walked(project):
    project.write({".gitignore": "vendor/\n", "vendor/a.txt": "x\n", "vendor/b/c.txt": "x\n"})
    project.commit()
    (project.root / "vendor/b/.git").mkdir()
    assert indexed(Project(project.root / "vendor")) == {"a.txt", "b/c.txt"}


@pytest.fixture
def with_submodule(project, tmp_path):
    library = Project(tmp_path / "library").write({"a.txt": "x\n", ".gitignore": "*.o\n"}).commit()
    project.write({"main.txt": "x\n"}).commit().git("submodule", "add", library.root, "lib")
    return project.commit()


def test_a_submodule_is_indexed_under_its_own_rules(with_submodule):
    project = with_submodule.write({".gitignore": "*.new\n", "lib/b.new": "x\n", "lib/c.o": "x\n"})
    inside = {path for path in indexed(project) if path.startswith("lib/")}
    assert inside == {"lib/.gitignore", "lib/a.txt", "lib/b.new"}


def test_a_submodule_that_is_absent_or_broken_is_listed_as_skipped(with_submodule):
    project = with_submodule
    project.git("submodule", "deinit", "lib")
    assert "not checked out" in skipped(project.repo)["lib"]
    (project.root / "lib/.git").mkdir()
    assert skipped(project.repo) == {"lib": "another repository"}


def test_a_nested_repository_is_indexed_only_when_the_root_is_not_one(project):
    Project(project.root / "inner").write({"a.txt": "x\n"}).commit()
    assert indexed(project) == {"inner/a.txt"}
    project.git("init", "-q")
    assert skipped(project.repo) == {"inner": "another repository"}


@pytest.mark.parametrize("with_git", [True, False])
def test_links_are_listed_and_never_followed(project, tmp_path, with_git):
    outside = Project(tmp_path / "outside").write({"a.py": function("walrus")}).root
    project.write({"a.py": function("heron")})
    links = {"in.py": "a.py", "loop": "loop", "up": ".", "dangling": "gone", "out": outside}
    for name, target in links.items():
        (project.root / name).symlink_to(target)
    if with_git:
        project.commit()
    assert skipped(project.repo) == dict.fromkeys(links, "symbolic link")
    assert found(project.repo, "heron walrus") == {"a.py"}


def test_a_folder_swapped_for_a_link_loses_its_files(project, tmp_path):
    outside = Project(tmp_path / "outside").write({"a.py": function("walrus")}).root
    project.write({"src/a.py": function("heron")}).commit()
    assert found(project.repo, "heron") == {"src/a.py"}
    shutil.rmtree(project.root / "src")
    (project.root / "src").symlink_to(outside)
    assert found(project.repo, "heron walrus") == set()
    assert skipped(project.repo) == {"src": "symbolic link"}


@not_on_windows("It has no FIFOs.")
def test_a_fifo_is_not_opened(project):
    os.mkfifo(project.root / "pipe.py")
    os.mkfifo(project.root / ".gitignore")
    assert skipped(project.repo) == dict.fromkeys(["pipe.py", ".gitignore"], "not a regular file")


def test_what_is_unreadable_is_listed_until_it_can_be_read(project):
    project.write({"a.py": function("heron"), "src/b.py": function("heron")})
    locked = [project.root / "a.py", project.root / "src"]
    for path in locked:
        path.chmod(0)
    if os.access(locked[0], os.R_OK):
        pytest.skip("this user may read anything")
    reasons = skipped(project.repo)
    for path in locked:
        path.chmod(0o700)
    assert reasons == {"a.py": "unreadable: Permission denied", "src": "unreadable folder"}
    assert found(project.repo, "heron") == {"a.py", "src/b.py"}


def test_odd_names_are_indexed_in_the_c_locale(project):
    paths = ["中文/a.py", "a b/'c'/\"d\".py", "[id]/(x).PY", "-rf/new\nline.py"]
    if ON_WINDOWS:
        paths = [path.replace('"', "").replace("\n", "") for path in paths]
    project.write(dict.fromkeys(paths, "# 解析配置文件\n" + function("heron"))).commit()
    environment = os.environ | {"LANG": "C", "LC_ALL": "C"}
    hits = project.envelope("search", "配置", env=environment)["result"]["hits"]
    assert {hit["id"] for hit in hits} == {f"{path}::heron" for path in paths}


@not_on_windows("Its names are not bytes.")
def test_a_name_that_is_not_utf8_is_listed(project):
    try:
        project.write({os.fsdecode(b"caf\xe9/a.py"): "", "b.py": function("heron")})
    except OSError:
        pytest.skip("this file system refuses such names")
    assert skipped(project.repo) == {r"caf\xe9/a.py": "its name is not valid UTF-8"}
    assert outline(project.repo, "b.py") == [("heron", 1, 2)]


def test_every_spelling_of_a_root_shares_one_index(project, tmp_path):
    project.write({"src/a.py": function("heron")})
    (tmp_path / "link").symlink_to(project.root)
    location = project.run(GetIndexStats()).location
    for spelling in (tmp_path / "link", f"{project.root}/", project.root / "src/.."):
        with symscout.open(spelling) as repo:
            assert repo.run(RefreshIndex()).parsed == 0
            assert repo.run(GetIndexStats()).location == location


def test_an_empty_folder_says_so(project):
    assert "the folder is empty" in project.run(RefreshIndex()).warnings[0]


@pytest.mark.parametrize("folder", ["node_modules", ".venv", "env/Lib/site-packages"])
def test_installed_libraries_are_left_out_unless_tracked_or_included(project, folder):
    def listed(**settings):
        return sorted(list_files(project.root, Settings(**settings)))

    kept, installed = f"a/{folder}/kept/index.js", f"{folder}/web/index.js"
    project.write({"app.js": "", kept: "", installed: ""})
    assert listed() == ["app.js"]
    assert listed(include_ignored=[folder]) == sorted(["app.js", installed])
    project.git("init", "-q")
    project.git("add", kept)
    assert listed() == [kept, "app.js"]
