"""Which missing files count as damage."""

import pytest

from symscout.core.errors import DamagedIndexError
from symscout.storage.file_checksums import verify_files, writing_files


def test_a_segment_that_was_deleted_but_lingered_is_not_missed(tmp_path):
    with writing_files(tmp_path):
        for name in ("old.fast", "new.fast"):
            (tmp_path / name).write_text(name)
        (tmp_path / ".managed.json").write_text('["new.fast"]')
    (tmp_path / "old.fast").unlink()
    verify_files(tmp_path)
    (tmp_path / "new.fast").unlink()
    with pytest.raises(DamagedIndexError, match=r"new\.fast was missing"):
        verify_files(tmp_path)
