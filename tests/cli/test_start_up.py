"""A search of a small repository imports only what it uses, in the command and in its worker."""

import os
import subprocess
import sys

from tests.indexer.asking import function

UNUSED = ("lancedb", "pyarrow", "symscout.agents", "symscout.operations.edit.")


def test_a_first_search_leaves_large_imports_alone(project):
    project.write({"mail.py": function("send_email"), "shapes.py": function("draw_circle")})
    command = [sys.executable, "-m", "symscout", "search", "--no-daemon", "deliver an email"]
    variables = {"PYTHONPROFILEIMPORTTIME": "1", "SYMSCOUT_EMBEDDINGS_BACKEND": "static"}
    done = subprocess.run(
        command, cwd=project.root, env=os.environ | variables, capture_output=True, text=True
    )
    assert "send_email" in done.stdout
    imported = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    assert [name for name in imported if name.startswith(UNUSED)] == []
    # Both processes report, so a library that the worker also loaded would be there twice.
    assert imported.count("symscout.indexer.analysis") == 2
    assert [imported.count(name) for name in ("numpy", "pydantic", "tokenizers")] == [1, 1, 1]
