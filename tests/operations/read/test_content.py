"""Reading a file's lines, and the paths that may be read."""

import pytest

from symscout import GetFileContent, GetFileSymbols
from tests.operations.shop import failure

NUMBERS = "odd/numbers.txt"


def read(shop, path=NUMBERS, **more):
    return shop.run(GetFileContent(path=path, **more))


@pytest.mark.parametrize(
    ("arguments", "start", "end", "total"),
    [
        ({}, 1, 400, 500),
        ({"offset": 400}, 401, 500, 500),
        ({"start_line": 3, "end_line": 5}, 3, 5, 3),
        ({"start_line": 498, "end_line": 9999}, 498, 500, 3),
        ({"end_line": 2}, 1, 2, 2),
        ({"start_line": 10, "offset": 5, "limit": 2}, 15, 16, 491),
        ({"line": 100}, 80, 120, 41),
        ({"line": 1, "context_lines": 1}, 1, 2, 2),
        ({"match": "row 250", "context_lines": 0}, 250, 250, 1),
        ({"path": f"{NUMBERS}:7-9"}, 7, 9, 3),
        ({"path": f"{NUMBERS}:100"}, 80, 120, 41),
        ({"path": ".\\odd\\numbers.txt", "limit": 1}, 1, 1, 500),
    ],
)
def test_selections(shop, arguments, start, end, total):
    result = read(shop, **arguments)
    assert (result.start_line, result.end_line, result.total) == (start, end, total)
    assert result.source == "\n".join(f"row {number}" for number in range(start, end + 1))


@pytest.mark.parametrize(
    "arguments",
    [
        {"path": "", "symbol": "Parcel.total"},
        {"path": "shipping/parcel.py", "symbol": "total"},
        {"path": "shipping/parcel.py::Parcel.total"},
    ],
)
def test_a_symbol_selects_its_lines(shop, arguments):
    assert read(shop, **arguments).source == "    def total(self):\n        return self.weight"


def test_further_matches_are_pointed_out(shop):
    assert "line 490" in read(shop, match="row 49").warnings[0]


@pytest.mark.parametrize("arguments", [{"path": "odd/empty.py"}, {"offset": 500}])
def test_nothing_to_show_is_no_error(shop, arguments):
    result = read(shop, **arguments)
    assert (result.source, result.truncated) == ("", False)


def test_an_env_file_shows_names_only(shop):
    result = read(shop, ".env")
    assert "MAIL_PASSWORD" in result.source
    assert "hunter2" not in result.source
    assert result.warnings


@pytest.mark.parametrize(
    ("arguments", "code", "advice"),
    [
        ({"line": 501}, "invalid_argument", "it has 500"),
        ({"start_line": 5, "end_line": 4}, "invalid_argument", "ends before"),
        ({"line": 1, "match": "row"}, "invalid_argument", "only one"),
        ({"path": ""}, "invalid_argument", "a path or a symbol"),
        ({"path": "odd"}, "invalid_argument", "folder"),
        ({"match": "qqqq"}, "not_found", "qqqq"),
        ({"path": "even/numbers.txt"}, "not_found", NUMBERS),
        ({"path": "logo.png"}, "not_found", "binary"),
        ({"path": "a\0b"}, "not_found", "No file"),
    ],
)
def test_failures(shop, arguments, code, advice):
    error = failure(read, shop, **arguments)
    assert error.code == code
    assert advice in str(error)


@pytest.mark.parametrize("reader", [GetFileContent, GetFileSymbols])
@pytest.mark.parametrize(
    "path", ["../x.py", "odd/../../x.py", "..\\x.py", "C:\\x.py", "{root}/../x.py"]
)
def test_paths_that_could_leave_the_repository_are_refused(shop, reader, path):
    assert failure(shop.run, reader(path=path.format(root=shop.root))).code == "invalid_argument"
