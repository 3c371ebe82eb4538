"""Every case in `cases/` gives exactly the edges that it lists."""

import pytest

from tests.indexer.resolution.checks import CASES, check_edges


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_edges(case, tmp_path):
    check_edges(case, tmp_path)
