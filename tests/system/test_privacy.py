"""Folders and files that other users cannot read, by mode or by access list."""

import sys

from symscout.system.privacy import admits_others, is_exposed, make_private, restrict_file
from tests.system.sharing import share


def test_a_private_folder_is_closed_even_in_a_data_folder_that_is_open(tmp_path):
    (data := tmp_path / "dätä folder").mkdir()
    share(data)
    make_private(data / "daemon")
    make_private(data / "daemon")
    assert (admits_others(data), admits_others(data / "daemon")) == (True, False)
    assert not is_exposed(data / "daemon")
    share(data / "daemon")
    assert is_exposed(data / "daemon")


def test_a_new_data_folder_is_closed_which_shields_its_children_except_on_windows(tmp_path):
    make_private(folder := tmp_path / "new" / "data" / "daemon")
    assert not admits_others(folder.parent)
    share(folder)
    assert is_exposed(folder) == (sys.platform == "win32")


def test_a_shared_file_can_be_closed_and_its_owner_can_still_use_it(tmp_path):
    share(tmp_path)
    (file := tmp_path / "token").touch()
    share(file)
    assert admits_others(file)
    restrict_file(file)
    file.write_text("secret")
    assert (admits_others(file), file.read_text()) == (False, "secret")
