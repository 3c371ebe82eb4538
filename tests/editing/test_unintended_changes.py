"""An edit leaves its neighbours as they were: in its statement, list or block, and above it."""

import re
from functools import partial

import pytest

from symscout import BatchEdit, ErrorCode, HydrateSymbols, SymscoutError
from tests.editing.test_edits import delete, edit, insert, replace

GO = "package a\n\n"
IOTA = GO + "const (\n\tA Kind = iota\n\t// About B.\n\tB // second\n\tC\n)\n"
GROUP = GO + "const (\n\tA = 1\n\tB = 2\n)\n"

# ruff: noqa: E501
# The file's extension, its text, the edits, and the text that they leave.
# fmt: off
SIBLINGS = [
    ("go", GROUP, [delete("A")], GO + "const (\n\tB = 2\n)\n"),
    ("go", GROUP, [replace("A", "const A = 5")], GROUP.replace("1", "5")),
    ("go", GROUP, [delete("A"), delete("B")], "package a\n"),
    ("go", GROUP, [insert("A", "func F() {}")], GROUP + "func F() {}\n"),
    ("go", GO + "const ( A = 1; B = 2 )\n", [delete("A")], GO + "const ( B = 2 )\n"),
    ("go", GO + "type (\n\tA int\n)\n", [replace("A", "A uint")], GO + "type (\n\tA uint\n)\n"),
    ("go", GO + "var (\n\tA, B int\n\tC = 1\n)\n", [delete("B"), delete("C")], GO + "var (\n\tA int\n)\n"),
    ("go", GO + "type P struct {\n\tX, Y int\n}\n", [delete("X")], GO + "type P struct {\n\tY int\n}\n"),
    ("go", IOTA, [delete("A")], IOTA.replace("\tA", "\t_")),
    ("go", IOTA, [delete("B")], GO + "const (\n\tA Kind = iota\n\t_\n\tC\n)\n"),
    ("go", IOTA, [delete("C")], IOTA.replace("\tC\n", "")),
    ("go", IOTA, [insert("C", "D")], IOTA.replace("\tC\n", "\tC\n\tD\n")),
    ("go", GO + "const (\n\tA = 7\n\tB\n)\n", [delete("A")], GO + "const (\n\t_ = 7\n\tB\n)\n"),
    ("rs", "#[cfg(test)] // Why.\nfn f() {}\nfn g() {}\n", [delete("f")], "fn g() {}\n"),
    ("rs", "#[test]\n// Why.\n\nfn f() {}\nfn g() {}\n", [delete("f")], "fn g() {}\n"),
    ("ts", "class A {\n  @Get() // Why.\n  f() {}\n  g() {}\n}\n", [delete("f")], "class A {\n  g() {}\n}\n"),
    ("dart", "@deprecated // Why.\nvoid f() {}\nvoid g() {}\n", [delete("f")], "void g() {}\n"),
    ("py", "A = B = 3\n", [delete("A")], "B = 3\n"),
    ("py", "A = B = é.c = 3\n", [delete("B")], "A = é.c = 3\n"),
    ("py", "A = B = 3\nC = 1\n", [delete("A"), delete("B")], "C = 1\n"),
    ("py", "A, B = f()\nC = 1\n", [delete("A"), delete("B")], "C = 1\n"),
    ("py", "A = B = 3\n", [replace("B", "A = 3\nB = 4")], "A = 3\nB = 4\n"),
    ("py", "A = 1; B = 2; f()\n", [delete("B")], "A = 1; f()\n"),
    ("py", "A = 1; f()\n", [insert("A", "B = 2  # two")], "A = 1;\nB = 2  # two\nf()\n"),
    ("py", "class A:\n    # One.\n    x = 1\n    y = 2\n", [delete("x"), delete("y")], "class A:\n    pass\n"),
    ("py", "try:\n    f()\nexcept E: A = 1\n", [delete("A")], "try:\n    f()\nexcept E: pass\n"),
    ("py", 'A = 1\n"""About A."""\nB = 2\n', [delete("A")], "B = 2\n"),
    ("py", 'A = 1\n"""About A."""\n', [insert("A", "B = 2")], 'A = 1\n"""About A."""\nB = 2\n'),
    ("rb", "A = B = 3\n", [delete("A")], "B = 3\n"),
    ("rb", "class A\n  attr_accessor :a, :b\nend\n", [delete("A.b")], "class A\n  attr_accessor :a\nend\n"),
    ("rb", "class A\n  attr_reader :a,\n    :b\nend\n", [delete("A.a")], "class A\n  attr_reader :b\nend\n"),
    ("rb", "class A\n  # Own.\n  private def f\n  end\nend\n", [delete("f")], "class A\nend\n"),
    ("rb", "private def f() = 1\n", [insert("f", "X = 1", "before")], "X = 1\nprivate def f() = 1\n"),
    ("rb", "A = <<~E.strip\n  puts 1\nE\nB = 2\n", [delete("A")], "B = 2\n"),
    ("rb", "A = <<E\nx\nE\n", [insert("A", "B = 2")], "A = <<E\nx\nE\nB = 2\n"),
    ("pm", "our $A = <<E;\nx\nE\nour $B = 2;\n", [delete("$A")], "our $B = 2;\n"),
    ("pm", "use constant { A => 1, B => 2 };\n", [delete("A")], "use constant { B => 2 };\n"),
    ("c", "int a = 1, *b, c[2];\n", [delete("b"), delete("c")], "int a = 1;\n"),
    ("c", "int *a, b;\nint c;\n", [delete("a"), delete("b")], "int c;\n"),
    ("c", "int a,\n    b; /* b */\n", [delete("b")], "int a;\n"),
    ("c", "static struct pt { int x; } origin;\n", [delete("origin")], "struct pt { int x; };\n"),
    ("c", "typedef struct pt { int x; } point;\n", [delete("point")], "struct pt { int x; };\n"),
    ("c", "typedef struct { int x; } P, *PP;\n", [delete("PP")], "typedef struct { int x; } P;\n"),
    ("c", "typedef int A, B;\n", [delete("A")], "typedef int B;\n"),
    ("c", "int f(void), g(void);\n", [delete("g")], "int f(void);\n"),
    ("c", "typedef struct p { int x; } p, *pp;\n", [delete("pp")], "typedef struct p { int x; } p;\n"),
    ("go", GO + "const (A = 1; B = 2)\n", [delete("A")], GO + "const (B = 2)\n"),
    ("c", "enum { ON, OFF } mode;\n", [delete("mode")], "enum { ON, OFF };\n"),
    ("c", "enum e { A = 1, B = 2 };\n", [delete("B")], "enum e { A = 1 };\n"),
    ("cpp", "struct A { int x, y; };\n", [delete("x")], "struct A { int y; };\n"),
    ("java", "enum E {\n  A, // a\n  B,\n  C;\n  int x, y;\n}\n", [delete("B"), delete("C"), delete("x")], "enum E {\n  A; // a\n  int y;\n}\n"),
    ("java", "record R(int x, int y) {}\n", [delete("y")], "record R(int x) {}\n"),
    ("cs", "class A { const int X = 1, Y = 2; }\n", [delete("Y")], "class A { const int X = 1; }\n"),
    ("php", "<?php\nclass A { public $x = 1, $y; }\n", [delete("x")], "<?php\nclass A { public $y; }\n"),
    ("swift", "enum E { case a(Int), b }\nlet x = 1, y: Int = 2\n", [delete("E.a"), delete("y")], "enum E { case b }\nlet x = 1\n"),
    ("scala", "enum E {\n  case A, B\n  case C\n}\n", [delete("A"), delete("C")], "enum E {\n  case B\n}\n"),
    ("kt", "class A(\n    val x: Int,\n    val y: Int\n)\n", [delete("y")], "class A(\n    val x: Int\n)\n"),
    ("dart", "final x = 1, y = 2;\nclass A { int p, q; }\n", [delete("x"), delete("q")], "final y = 2;\nclass A { int p; }\n"),
    ("rs", "enum E {\n    A,\n    #[x]\n    B,\n}\n", [delete("B")], "enum E {\n    A,\n}\n"),
    ("hs", "data T\n  = A\n  | B\n  | C\n", [delete("A"), delete("C")], "data T\n  = B\n"),
    ("lua", "local x, y\n", [delete("x")], "local y\n"),
    ("sh", "export A=1 other=2\n", [delete("A")], "export other=2\n"),
    ("sh", "if x; then\n  f() { y; }\nfi\n", [delete("f")], "if x; then\n  :\nfi\n"),
    ("js", "const x = 1, y = 2;\n", [delete("x")], "const y = 2;\n"),
    ("js", "const x = 1,\n  y = 2;\nz = 3\n", [delete("y")], "const x = 1;\nz = 3\n"),
    ("js", "var x = 1\n  , y = 2\n  , z = 3\nf()\n", [delete("z")], "var x = 1\n  , y = 2\nf()\n"),
    ("js", "const x = 1, y = 2;\nf();\n", [delete("x"), delete("y")], "f();\n"),
    ("js", "const x = 1, y = 2;\n", [insert("x", "let z;")], "const x = 1, y = 2;\nlet z;\n"),
    ("js", "const x = 1, y = 2;\n", [insert("y", "z = 3")], "const x = 1, y = 2, z = 3;\n"),
    ("js", "const x = 1,\n  y = 2;\n", [insert("y", "let z;")], "const x = 1,\n  y = 2;\nlet z;\n"),
    ("cpp", "enum class E { A };\n", [insert("A", "B")], "enum class E { A, B };\n"),
    ("zig", "const S = struct {\n    x: u8,\n    fn f() void {}\n};\n", [delete("f")], "const S = struct {\n    x: u8,\n};\n"),
    ("js", "const x = 1, y = 2;\n", [replace("x", "const x = 5;")], "const x = 5, y = 2;\n"),
    ("ts", "export const { x, y } = f();\n", [delete("x")], "export const { y } = f();\n"),
]
SEMICOLONS = [
    ("js", "const x = 1\nconst y = 2\n;[0].map(f)\n", [delete("y")], "const x = 1\n;[0].map(f)\n"),
    ("ts", "const y = 2\n\n;(f as F)()\n", [replace("y", "const y = 3")], "const y = 3\n\n;(f as F)()\n"),
    ("js", "const y = 2\n;[0].map(f)\n", [insert("y", "g()")], "const y = 2\ng()\n;[0].map(f)\n"),
    ("js", "g()\nfunction f() {}\n[0].map(h)\n", [delete("f")], "g()\n;[0].map(h)\n"),
    ("js", "const y = 2;\n(g)()\n", [replace("y", "const y = 3")], "const y = 3\n;(g)()\n"),
    ("js", "const y = 2\n", [insert("y", "// Go.\n`a`.at(0)")], "const y = 2\n// Go.\n;`a`.at(0)\n"),
    ("js", "class A {\n  x = 1\n  f() {}\n  *g() {}\n}\n", [delete("f")], "class A {\n  x = 1\n  ;*g() {}\n}\n"),
    ("vue", "<script>\ng()\nlet y = 2;\n[0].map(f)\n</script>\n", [delete("y")], "<script>\ng()\n;[0].map(f)\n</script>\n"),
    ("lua", "g()\nlocal function f() end\n(h)()\n", [delete("f")], "g()\n;(h)()\n"),
]
# The file's extension, its text, an edit, and the cause given.
REFUSALS = [
    ("go", IOTA, insert("A", "Z"), "value of .*a.go::B"),
    ("go", IOTA, replace("A", "A Kind = 0"), "value of .*a.go::B"),
    ("go", GROUP, replace("A", "var A = 1"), "cannot hold a `var`"),
    ("go", GO + "var A, _ = f()\n", delete("A"), "one statement with _"),
    ("c", "enum e { A = 5, B };\n", delete("A"), "value of .*a.c::e.B"),
    ("ts", "enum E { A = 1, B, C }\n", delete("B"), "value of .*a.ts::E.C"),
    ("c", "struct pt { int x; } origin;\n", delete("pt"), "a.c::origin"),
    ("c", "struct pt { int x; } origin;\n", replace("origin", "struct pt origin;"), "a.c::pt"),
    ("c", "int x, y;\n", replace("x", "long x;"), "one statement with y"),
    ("c", "enum e { A };\n", delete("A"), "would be empty"),
    ("sh", "export A=1 other=2\n", replace("A", "export A=2"), "one statement with other"),
    ("py", "A = B = 3\n", replace("B", "B = 4"), "one statement with A"),
    ("py", "A = x.y = 3\n", replace("A", "A = 4"), "one statement with x.y"),
    ("py", "A, x[0] = f()\n", delete("A"), r"one statement with x\[0\]"),
    ("py", "class A: x = 1\n", insert("x", "y = 2"), "block on one line"),
    ("rb", "A, b = 1, 2\n", delete("A"), "one statement with b"),
    ("rb", "A = 1 if x\nputs 2\n", delete("A"), "a.rb"),
    ("lua", "local M = {}\nM.x, M.y = 1, 2\n", delete("M.x"), "one statement with M.y"),
    ("hs", "f, g :: Int\nf = 1\ng = 2\n", delete("f"), "one statement with g"),
    ("js", "var app = exports.x = {}\n", delete("app"), "one statement with exports.x"),
    ("js", "export const { x, ...rest } = f()\n", delete("x"), "one statement with ...rest"),
    ("js", "if (on)\n  var x = 1\nrun()\n", delete("x"), "beside it is read, at .*a.js:3"),
    ("js", "const x = 1\nrun()\n", replace("x", "const x = 1 +"), "beside it is read, at .*a.js:2"),
    ("kt", "val x = 1\nval y = 2\n", edit("x", "1", "1 /*"), "a.kt"),
]
# The file's extension, what heads it, and a definition of `f` with its own comment.
HEADERS = [
    ("js", "// Copyright 2020 Acme.\n// You may use it freely.\n", "/** Own. */\nfunction f() {}\n"),
    ("js", "/**\n * @license MIT\n */\n", "// Own.\nfunction f() {}\n"),
    ("js", "#!/usr/bin/env node\n/* eslint-disable no-var */\n", "// eslint-disable-next-line\nvar f\n"),
    ("ts", "// @ts-nocheck\n", "// @ts-ignore\nconst f = 1\n"),
    ("ts", '/// <reference types="node" />\n/** Tools.\n * @packageDocumentation */\n', "const f = 1\n"),
    ("py", "#!/usr/bin/python\n# -*- coding: utf-8 -*-\n# pylint: disable=all\n", "# Own.\n@g\ndef f(): ...\n"),
    ("py", "# ruff: noqa\n", "# Checks the licence key.\ndef f(): ...\n"),
    ("rb", "# This file is part of Acme.\n# frozen_string_literal: true\n", "def f\nend\n"),
    ("sh", "#!/bin/sh\n# shellcheck disable=SC2034\n", "# Own.\nf() { :; }\n"),
    ("c", "// SPDX-License-Identifier: MIT\n", "/* Own. */\nint f;\n"),
    ("php", "<?php\n/*\n * Released under the MIT licence.\n */\n", "function f() {}\n"),
    ("py", '# /// script\n# dependencies = ["rich"]\n# ///\n', "# Own.\ndef f(): ...\n"),
    ("php", "<?php\n/**\n * Plugin Name: Acme\n */\n", "function f() {}\n"),
    ("rs", "//! The crate.\n", "/// Own.\nfn f() {}\n"),
    ("swift", "// swiftlint:disable all\n", "// swiftlint:disable:next x\nfunc f() {}\n"),
    ("cs", "// <auto-generated/>\n", "class f {}\n"),
    ("sh", "#!/bin/sh\n# Deploys.\n# Usage: deploy\n# HOST\n", "f() { :; }\n"),
    ("dart", "// ignore_for_file: x\n", "void f() {}\n"),
    ("lua", "-- Copyright (c) Acme\n", "--- Own.\nlocal function f() end\n"),
    ("go", "//go:build linux\n\n// Package a.\npackage a\n\n//go:generate x\n\n", "var f int\n"),
    ("yaml", "# yaml-language-server: $schema=s.json\n", "# Own.\nf: 1\n"),
    ("toml", "# Copyright 2020 Acme\n", "f = 1\n"),
    ("css", "/*! Acme 1.0 */\n", "f { a: b }\n"),
]
# fmt: on


def in_folder(number, extension, change):
    return change | {"symbol": f"{number}/a.{extension}::{change['symbol']}"}


def written(scratch, cases):
    """Each case has a folder of its own, so that all are indexed at once."""
    files = {f"{n}/a.{extension}": text for n, (extension, text, *_) in enumerate(cases)}
    scratch.write(files)
    return [scratch.root / path for path in files]


def edited(scratch, cases):
    files = written(scratch, cases)
    edits = [in_folder(n, case[0], each) for n, case in enumerate(cases) for each in case[2]]
    scratch.run(BatchEdit(edits=edits))
    return [file.read_text(encoding="utf-8") for file in files]


@pytest.mark.parametrize("cases", [SIBLINGS, SEMICOLONS], ids=["siblings", "semicolons"])
def test_only_what_is_named_changes(scratch, cases):
    assert edited(scratch, cases) == [expected for *_, expected in cases]


def test_what_would_change_a_neighbour_is_refused(scratch):
    written(scratch, REFUSALS)
    for number, (extension, _, change, cause) in enumerate(REFUSALS):
        with pytest.raises(SymscoutError, match=cause) as refusal:
            scratch.run(BatchEdit(edits=[in_folder(number, extension, change)]))
        assert refusal.value.code is ErrorCode.UNSAFE_EDIT


def test_a_file_header_survives_deleting_the_first_symbol(scratch):
    cases = [(extension, header + own, [delete("f")]) for extension, header, own in HEADERS]
    assert [text.rstrip() for text in edited(scratch, cases)] == [h.rstrip() for _, h, _ in HEADERS]


@pytest.mark.parametrize("change", [replace, partial(insert, position="before")])
def test_new_code_goes_below_the_file_header(scratch, change):
    cases = [
        (extension, header + own, [change("f", re.sub(r"\bf\b", "h", own))])
        for extension, header, own in HEADERS
    ]
    for text, (_, header, own) in zip(edited(scratch, cases), HEADERS, strict=True):
        assert text.startswith(header + re.sub(r"\bf\b", "h", own))


def test_a_member_of_a_group_is_shown_alone(scratch):
    shown = scratch.write({"a.go": GROUP}).run(HydrateSymbols(ids=["A"])).symbols[0]
    assert shown.source.strip() == "A = 1"


def test_a_use_on_the_line_of_a_deletion_is_reported(scratch):
    result = scratch.write({"a.c": "int é, a = 1, b = a;\n"}).run(BatchEdit(edits=[delete("a")]))
    assert [(row.path, row.line) for row in result.affected[0].references] == [("a.c", 1)]


def test_a_plain_enum_may_be_renumbered_with_a_warning(scratch):
    result = scratch.write({"a.c": "enum e { A, B, C };\n"}).run(BatchEdit(edits=[delete("B")]))
    assert result.warnings == ["The members from a.c::e.C on get other numbers."]
