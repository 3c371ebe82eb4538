"""A guessed encoding is named and never trusted with new text; a declared one is obeyed."""

import pytest

import symscout as s

# Enough English to outweigh the comment, if the whole file were the evidence.
CODE = "".join(f"def step_{n}(order):\n    return the_total_of(order)\n\n\n" for n in range(60))
COMMENTS = {
    "cp1250": "Błąd połączenia z bazą, spróbuj później",
    "cp1253": "Διαβάζει το αρχείο ρυθμίσεων",
    "cp1254": "Ayar dosyasını okur ve sonuçları değiştirir",
    "cp1255": "קורא את קובץ ההגדרות",
    "koi8-r": "Читает файл настроек и возвращает результат",
}


def program(comment):
    return f'{CODE}def pay():\n    """{comment}"""\n    return 1\n'


def test_a_guess_reads_right_and_is_named(scratch):
    scratch.write({f"{name}.py": program(text).encode(name) for name, text in COMMENTS.items()})
    for name, comment in COMMENTS.items():
        for request in s.GetFileContent(path=f"{name}.py"), s.SearchText(query=[comment]):
            result = scratch.run(request)
            assert comment in result.model_dump_json()
            [warning] = result.warnings
            assert warning.startswith(f"Not UTF-8, so read by a guess: {name}.py as ")
            guess = warning.split()[-1].removesuffix(".")
            assert comment.encode(guess) == comment.encode(name)


def test_only_ascii_is_added_to_a_guessed_file(scratch):
    text = program(COMMENTS["cp1250"])
    scratch.write({"a.py": text.encode("cp1250")})
    with pytest.raises(s.SymscoutError, match="cp1250 is only a guess"):
        scratch.run(s.EditWithinSymbol(symbol="pay", find="1", replace='"żółw"'))
    scratch.run(s.EditWithinSymbol(symbol="pay", find="z bazą", replace="z ta bazą"))
    assert (scratch.root / "a.py").read_bytes() == text.replace("z b", "z ta b").encode("cp1250")


@pytest.mark.parametrize(
    ("path", "text", "symbol", "encoding"),
    [
        ("a.py", '#!/bin/python\n# -*- coding: latin-1 -*-\nA = "old"\n', "A", "latin-1"),
        ("a.py", '# coding: cp1250\nA = "old"  # żółw\n', "A", "cp1250"),
        ("a.rb", '# encoding: ISO-8859-15\nA = "old"\n', "A", "iso8859-15"),
        ("a.css", '@charset "iso-8859-1";\n.a { content: "old"; }\n', "a.css:2", "latin-1"),
        (
            "a.html",
            '<html>\n<meta charset="windows-1252">\n<p id="a">old</p>\n',
            "a.html:3",
            "cp1252",
        ),
        ("a.py", "PAGE = '<meta charset=\"iso-8859-1\">'\nA = 'old'\n", "A", "utf-8"),
        ("a.py", '# coding: utf-8\nA = "old"\n', "A", "utf-8"),
    ],
)
def test_new_text_is_in_the_declared_encoding(scratch, path, text, symbol, encoding):
    scratch.write({path: text.encode(encoding)})
    assert scratch.run(s.EditWithinSymbol(symbol=symbol, find="old", replace="café")).warnings == []
    assert (scratch.root / path).read_bytes() == text.replace("old", "café").encode(encoding)
    assert "café" in scratch.run(s.GetFileContent(path=path)).source


@pytest.mark.parametrize("declared", ["latin-1", "ascii"])
def test_what_the_declared_encoding_lacks_is_refused(scratch, declared):
    scratch.write({"a.py": f'# coding: {declared}\nA = "old"\n'})
    with pytest.raises(s.SymscoutError, match="lacks '€'"):
        scratch.run(s.EditWithinSymbol(symbol="A", find="old", replace="€"))
