"""A folder has one name, also where the file system takes several for it."""

import os

from symscout.core.folders import real_path


def test_links_are_followed_and_what_is_missing_keeps_its_name(tmp_path):
    (tmp_path / "App").mkdir()
    (tmp_path / "link").symlink_to("App")
    assert real_path(tmp_path / "link/../link/New") == tmp_path / "App/New"


def test_case_and_accents_are_spelt_as_on_disk_where_they_do_not_count(tmp_path, monkeypatch):
    (folder := tmp_path / "Code/caf\xe9").mkdir(parents=True)
    typed = tmp_path / "cODE/CAFE\u0301"
    if not typed.exists():
        assert real_path(typed) == typed
        monkeypatch.setattr(os.path, "lexists", lambda _: True)
    assert real_path(typed) == folder
