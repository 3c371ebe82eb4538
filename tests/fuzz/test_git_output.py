"""Histories full of odd names, authors, dates and messages, read from a real git."""

import random
import subprocess
import sys
import time

import pytest

import symscout as s
from symscout.operations.framework.text import to_text
from tests.fuzz.effort import SCALE
from tests.support import not_on_windows

NAMES = [b"a.py", b":1 b.py", b"-c.py", b"t\tab.py", b"new\nline.py", b'"q\\.py', b"*.py", b" .py"]
NAMES += ["d/中.py".encode(), b"d/filename x.py", b"1\t2\t.py", b"{a => b}.py", b"cr\r.py"]
# Elsewhere a name must be Unicode.
NAMES += [b"caf\xe9.py", b"caf\xe8.py"] * (sys.platform == "linux")
TEXTS = [
    b"",
    b"/",
    b"fix",
    b"filename a.py",
    b":100644 1",
    b"\xff\xfe",
    b"\x1b[2J",
    b"%s %x00",
    b"\r",
]
TEXTS += ["\u2028é".encode(), b" ", b"\t"]
BODIES = [b"", b"\0\1", b"def (", b"def f():\r    return 1\r", b"def f():\n    return 2\n\nf()"]
BODIES += [b"def f():\n    return 1\n\ndef g():\n    f()\n"] * 3
ZONES = [b"+0000", b"-1200", b"+1400", b"+9999", b"-0"]


def history(chance):
    """The input of `git fast-import`, which takes what `git commit` would refuse."""

    def text():
        return b"".join(chance.choices(TEXTS, k=chance.randrange(3)))

    def data(content):
        return b"data %d\n%s\n" % (len(content), content)

    def quoted(name):
        return b'"%s"' % b"".join(b"\\%03o" % byte for byte in name)

    def person():
        moment = chance.choice([0, 10**12, 2**63, 2**64 - 1, *[int(time.time()) - 60] * 8])
        return b"%s <%s> %d %s\n" % (text(), text(), moment, chance.choice(ZONES))

    present = []
    for _ in range(6):
        yield b"commit refs/heads/main\nauthor " + person() + b"committer " + person()
        yield data(b"\n".join(text() for _ in range(chance.randrange(3))))
        for name in chance.sample(NAMES, chance.randrange(6)):
            if name in present and chance.random() < 0.3:
                present.remove(name)
                yield b"D %s\n" % quoted(name)
            elif present and name not in present and chance.random() < 0.3:
                yield b"R %s %s\n" % (quoted(present.pop(0)), quoted(name))
                present.append(name)
            else:
                mode = chance.choice([b"100644", b"100644", b"100644", b"100755", b"120000"])
                body = b"a.py" if mode == b"120000" else chance.choice(BODIES)
                yield b"M %s inline %s\n%s" % (mode, quoted(name), data(body))
                present += [name] * (name not in present)


@not_on_windows("Windows allows no such file names.")
@pytest.mark.parametrize("seed", range(SCALE))
def test_any_history_is_read(project, seed):
    chance = random.Random(seed)
    project.git("init", "-q", "-b", "main")
    command = ["git", "fast-import", "--quiet", "--date-format=raw-permissive"]
    subprocess.run(command, input=b"".join(history(chance)), cwd=project.root, check=True)
    project.git("reset", "-q", "--hard")
    files = sorted(file for file in project.root.rglob("*.py") if not file.is_symlink())
    for file in chance.sample(files, min(len(files), 3)):
        chance.choice([file.unlink, file.touch, lambda f=file: f.write_bytes(BODIES[-1])])()

    repo = project.open(embeddings_backend="none", watch_mode="poll")
    requests = [s.GetChurn(), s.WhatChanged(), s.WhatChanged(since="1d"), s.DiffSymbols()]
    requests += [s.DiffSymbols(ref="HEAD~4..HEAD"), s.AnalyzeChangeImpact(target="HEAD~3")]
    for row in repo.run(s.SearchSymbols(query="f", limit=3)).symbols:
        requests += [s.GetBlame(symbol=row.id), s.PredictImpact(symbol=row.id)]
        requests += [s.SummarizeFile(path=row.path)]
    for request in requests:
        result = repo.run(request)
        assert result.model_dump_json()
        assert set(to_text(result.lines())).isdisjoint("\0\r\x1b"), request
