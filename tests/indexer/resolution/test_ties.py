"""A tie between two overloads is listed, and one among more is only possible."""

from symscout import BatchRename, FindReferences


def test_a_tie_among_three_is_left_out_of_lists_but_not_out_of_a_rename(project):
    project.write("""
        #- Log.java
        class Log {
          void two(int a) {}
          void two(String a) {}
          void three(int a) {}
          void three(String a) {}
          void three(Log a) {}
          void use() { two(Library.get()); three(Library.get()); }
        }
    """)
    repo = project.open(embeddings_backend="none", workers=1)

    def confidences(line, **more):
        found = repo.run(FindReferences(symbol=f"Log.java:{line}", **more))
        return [each.confidence for each in found.references]

    assert confidences(2) == [0.5]
    assert confidences(4) == []
    assert confidences(4, min_confidence=0.3) == [0.3]
    renamed = repo.run(BatchRename(symbol="Log.java:4", new_name="trio", dry_run=True))
    assert "trio(Library.get())" in renamed.diff
