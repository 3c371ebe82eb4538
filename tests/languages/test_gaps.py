"""Valid code that a grammar does not know is not called broken, and broken code still is."""

import pytest

from symscout import BatchRename
from symscout.languages.inspection.syntax import problems_in
from tests.languages.checks import facts_of

VALID = {
    "a.kt": [
        "class C { fun n(): Int = 1 }",
        'class C { companion object { const val A = "${ b }" } }',
        "sealed class S { object A : S(); data class B(val a: Int) : S() }",
        "enum class E { A, B; fun a() = b.map { it } }",
        "class A<T>\n// Why.\n@Inject\ninternal constructor(\n  actual val a: B,\n)",
        "val a = f(object : B by c {\n  override fun d() {}\n})",
        "fun f() {\n  final = 0b01\n  for (i in 0..<c[1,]) {}\n}",
        "val a = b\n  as T",
        'context(a: A)\nfun f() = $$"""a"""',
        "fun f() = when (a) {\n  is B if a.c -> 1\n  1, 2, -> d - 1\n  in 3..4 -> 2\n}",
        "fun f() { if (a) b(); else c() }",
        "class A {fun a() {}}",
        "class A {companion object {val b = '}'; val c = f(1)}}",
        "val f = suspend fun() {}\nfun g() = run(suspend fun(a: Int): Int { return a })",
        "class A {\n  val b: List<Int>\n    field = f()\n  val c: B\n    field: C<D> = g()\n}",
    ],
    "a.ts": [
        "interface P {\n  <A>(f: A[]): A\n  <A, B>(f: A[], g: B): A | B\n}",
        "type P = {\n  (f: A): void\n  // Why.\n  <A>(f: A): A[]\n  <\n    C,\n  >(): C\n}",
        'export type * from "a"\nexport { b } from "b" with { type: "json" }',
        'const m = await f<typeof import("a")>()\nlet a: import("a").B[]',
        "interface A<in out T> {\n  a: string\n  in: string\n}",
        'import defer * as a from "a"\nfor (using b of c) {}',
        "class A { static accessor x = 1 }",
    ],
    "a.jsx": ['const a = <a href="?a=1&b=2">R&D &amp; {b && c}</a>'],
    "a.swift": [
        "func f() { g(.success(()), v: ()) }\nlet a: () -> () = { () }",
        "nonisolated(unsafe) var a = 1",
        "func f(_ e: sending A) throws(E) { _ = consume e }",
        "func f() { if let a = try? await b() {} }",
    ],
    "A.java": [
        "import module java.base;\nclass A { void f(String @N ... a) {} }",
        "class A { boolean b = a instanceof B.C(var d); }",
        "class A extends B { A(int a) { if (a < 0) { f(); } super(a); } A() { f(); this(1); } }",
    ],
    "a.go": [
        'package a\nvar a, b, c = new(1), new("b"), new(f(1))\nvar d, e = new(T), new([]int)',
        "package a\nvar a, b, c = new(T{}), new(x + 1), new([]int{1})\nvar d = new(struct{})",
    ],
    "a.rs": [
        'unsafe extern "C" { safe fn a(); pub safe static B: u8; unsafe static C: u8; }',
        "pub const trait A: [const] B {}\nimpl<T> const A for C<T> {}\nconst impl D {}",
        "fn f<F: ~const Fn()>(f: F) {}\npub macro m($a:item) { }",
    ],
}
SAMPLES = [(name, text + "\n") for name, texts in VALID.items() for text in texts]


@pytest.mark.parametrize(("name", "text"), SAMPLES)
def test_valid_code_has_no_problem(name, text):
    assert problems_in(name, text) == []
    assert not facts_of(name, text).problem


@pytest.mark.parametrize(("name", "text"), SAMPLES)
def test_it_can_still_be_broken(name, text):
    assert problems_in(name, text + "}\n")


def test_names_and_lines_are_those_of_the_real_text():
    source = "class A\nprivate constructor(\n  val final: Int,\n) { fun b() = 1 }\n"
    found = [
        (each.qualified_name, each.start_line) for each in facts_of("a.kt", source).definitions
    ]
    assert found == [("A", 1), ("A.final", 3), ("A.b", 4)]


def test_code_after_an_insertion_is_read_and_renamed_in_its_own_place(project):
    project.write("""
        #- a.kt
        class A {companion object {fun b() {}; fun c() = b()}}; fun d() = A.b()
    """)
    project.run(BatchRename(symbol="A.b", new_name="made"))
    assert (project.root / "a.kt").read_text("utf-8").strip() == (
        "class A {companion object {fun made() {}; fun c() = made()}}; fun d() = A.made()"
    )
