"""Which language a file is written in."""

import pytest

from symscout.languages.env import is_env_file
from symscout.languages.registry import SPECS, spec_for


@pytest.mark.parametrize(
    ("path", "text", "grammar"),
    [
        ("src/app.py", "", "python"),
        ("types.pyi", "", "python"),
        ("OLD.PY", "", "python"),
        ("view.jsx", "", "javascript"),
        ("index.d.ts", "", "typescript"),
        ("view.tsx", "", "tsx"),
        ("bin/tool", "#!/usr/bin/python3.12\n", "python"),
        ("bin/tool", "#!/usr/bin/env -S node --no-warnings\n", "javascript"),
        ("tool.go", "#!/usr/bin/env python\n", "go"),
        ("notes.txt", "#!/usr/bin/env python\n", None),
        ("bin/tool", "#!/usr/bin/env unheard-of\n", None),
        ("bin/tool", "#!/usr/bin/env -S LANG=C Rscript\n", "r"),
        ("bin/tool-1.2", "#! /bin/zsh\n", "bash"),
        ("index.cgi", "#!/usr/bin/perl -w\n", "perl"),
        ("Cart.h", "@interface Cart\nstd::string name;\n", "objc"),
        ("plot.m", "function y = f(x)\n% @interface\n", None),
        ("shop.install", "<?php\n", "php"),
        ("debian/shop.install", "usr/bin\n", None),
        ("scale.cuh", "", "cpp"),
        ("three.js/LICENSE", "", None),
    ],
)
def test_language(path, text, grammar):
    spec = spec_for(path, text)
    assert (spec and spec.grammar) == grammar


def test_no_extension_is_claimed_twice():
    extensions = [extension for spec in SPECS for extension in spec.extensions]
    assert len(extensions) == len(set(extensions))


def test_env_files():
    secret = [".env", "api/.env.local", "prod.env", ".envrc"]
    assert list(filter(is_env_file, [*secret, "env.py", ".env/site.py", ".environment"])) == secret
