"""Names, as code and stack traces spell them. `names.txt` has namesakes in every language."""

from pathlib import Path

import pytest

import symscout as s
from symscout.operations.framework.dispatch import error_envelope
from tests.operations.shop import failure
from tests.support import Project

SOUP = "java/src/main/java/org/soup/Soup.java::Soup"
MENU = "kotlin/Menus.kt::"
MAPPER = "cs/Mapper.cs::Mapper"
TABLE = "cpp/db.cc::store.Table"
MOVER = "swift/Sources/Kit/Mover.swift::Mover"
REPO = "ex/lib/repo.ex::App.Repo"
REQUEST = "py/crawl/http/request.py::"
ROUTING = "rs/src/routing/mod.rs::"
USER = "php/app/Models/User.php::User"
STORY = "rb/story.rb::Blog.Story"

SPELLINGS = {
    SOUP: [
        "org.soup.Soup",
        "`org.soup.Soup<T>`",
        "org/soup/Soup",
        "soup.Soup",
        "import org.soup.Soup;",
    ],
    f"{SOUP}.Soup": ["org.soup.Soup.<init>()", "at org.soup.Soup.<init>(Soup.java:6)"],
    f"{SOUP}.Soup#2": ["org.soup.Soup(int)", "new org.soup.Soup<>(3)", "Soup.<init>(int)"],
    f"{SOUP}.parse": ["Soup.parse(String)", "Soup#parse(java.lang.String)", 'Soup.parse("a, b")'],
    f"{SOUP}.parse#2": [
        "org.soup.Soup.parse(String, String)",
        "org.soup.Soup.parse(String html, String base)",
        "org.soup.Soup.parse(html, base)",
        "soup/Soup.java::parse(String,String)",
        "\tat app//org.soup.Soup.parse(Soup.java:9) ~[soup.jar:1.0]",
    ],
    f"{SOUP}.parse#3": [
        "parse(File, String)",
        "public static String parse(java.io.File file, @Nullable final String charset) {",
    ],
    f"{SOUP}.parse#4": ["parse(byte[], int...)", "parse(byte[], int[])", "parse(byte data[])"],
    f"{SOUP}.parse#5": ["parse(List)", "parse(java.util.List<String>)"],
    f"{SOUP}.parse#6": ["parse(byte)"],
    f"{SOUP}.put": ["Soup<T>.put(T)", "put(Object)"],
    f"{SOUP}.put#2": ["put(int)", "this.put(1);"],
    f"{SOUP}.Pot": ["org.soup.Soup$Pot"],
    f"{SOUP}.Pot.stir": [
        "Soup$Pot.stir",
        "at org.soup.Soup$Pot.lambda$stir$0(Soup.java:21)",
        "at org.soup.Soup$Pot$1.run(Soup.java:21)",
    ],
    f"{MENU}Menu.add#2": ["org.menu.Menu.add(String, Int)", "add(name: String, price: Int = 0)"],
    f"{MENU}Menu.empty": ["Menu.Companion.empty", "org.menu.Menu$Companion.empty"],
    f"{MENU}String.garnish": ["org.menu.garnish", "org.menu.MenusKt.garnish"],
    f"{MENU}serve#2": ["serve(List<String>)", "at org.menu.MenusKt.serve(Menus.kt:12)"],
    "scala/Oven.scala::Oven.heat#2": ["org.bake.Oven$.heat(String, Boolean)"],
    "scala/Oven.scala::Oven.+": ["org.bake.Oven.+"],
    f"{MAPPER}.Mapper": ["Data.Sql.Mapper`1..ctor(Int32 size)"],
    f"{MAPPER}.Count": ["at Data.Sql.Mapper`1.get_Count()"],
    f"{MAPPER}.Query": ["Mapper<T>.Query<U>(string)", "Query(System.String)"],
    f"{MAPPER}.Query#2": [
        "Query(string, ref int)",
        "at Data.Sql.Mapper`1.Query[U](String sql, Int32& rows)",
        "at Data.Sql.Mapper`1.<Query>d__3.MoveNext() in C:\\src\\Mapper.cs:line 8",
    ],
    f"{MAPPER}.First": ["First<T>", "M:Data.Sql.Mapper{T}.First{U}(string)", "First``1(String)"],
    f"{MAPPER}.First#2": ["First(string)"],
    f"{SOUP}.size#2": ["Soup#size()"],
    "cpp/db.h::store.Mode.kFast": ["store::kFast"],
    f"{MAPPER}.Row.Read": ["Data.Sql.Mapper`1+Row.Read"],
    "cs/Other.cs::Reader.Read": ["global::Data.Text.Reader.Read"],
    f"{TABLE}.Get": ["store::Table::Get(std::string const&) const", "Table::Get(string)"],
    f"{TABLE}.Get#2": [
        "::store::Table::Get(int, char *)",
        "#1 0x4005 in store::Table::Get (this=0x1, row=2, out=0x0) at db.cc:5",
    ],
    f"{TABLE}.~Table": ["store::Table::~Table()"],
    "cpp/db.h::store.Table.operator==": ["Table::operator==(const Table&)"],
    "cpp/db.h::store.Table.operator()": ["Table::operator()", "Table::operator()(int)"],
    f"{MOVER}.init": ["Mover.init(speed:)", "Mover(speed: 3)"],
    f"{MOVER}.move": ["Kit.Mover.move(to:)", "move(to: 3)"],
    f"{MOVER}.move#2": ["move(from:to:)"],
    f"{MOVER}.move#3": ["Mover.move(_:)"],
    f"{REPO}.get": ["get/1", "&App.Repo.get/1"],
    f"{REPO}.get#2": ["Elixir.App.Repo.get/2", "(app 0.1.0) lib/repo.ex:3: App.Repo.get/2"],
    f"{REPO}.all": ["Repo.all/1", "Repo.all/2"],
    f"{REPO}.valid?": ["Repo.valid?/1"],
    f"{REQUEST}Request": ["crawl.Request", "crawl.http.Request", "crawl.Request(url)"],
    f"{REQUEST}Request.replace": [
        "crawl.Request.replace",
        "request.py#replace",
        "def replace(self):",
    ],
    f"{REQUEST}Request.replace.inner": ["Request.replace.<locals>.inner"],
    f"{REQUEST}Request.url": ["self.url"],
    f"{REQUEST}Base.copy": ["crawl.Request.copy"],
    f"{REQUEST}fetch": ["crawl.http.request:fetch", "crawl.download", "await fetch(u, retries=2)"],
    "py/crawl/queue.py::deliver": ["crawl.deliver"],
    "py/crawl/tools.py::cached": ["@crawl.cached", "@tools.cached(60)"],
    f"{ROUTING}Router.nest": [
        "web_kit::Router::nest",
        "crate::routing::Router::<S>::nest",
        "routing::Router<S>::nest",
        "  12: web_kit::routing::Router<S>::nest::{{closure}}::h0123456789abcdef",
    ],
    f"{ROUTING}Router.fmt": ["<Router<S> as Show>::fmt"],
    f"{ROUTING}Router.fmt#2": [
        "<web_kit::routing::Router<S> as web_kit::routing::Dump>::fmt",
        "web_kit::routing::<impl Dump for Router<S>>::fmt",
    ],
    f"{ROUTING}Show.fmt": ["<T as Show>::fmt"],
    f"{ROUTING}run": ["crate::routing::run"],
    "rs/src/lib.rs::run": ["crate::run", "web_kit::run"],
    "rs/src/jobs.rs::spawn": ["spawn!", "spawn!()"],
    "go/context.go::Context.JSON": [
        "gin.Context.JSON",
        "(*gin.Context).JSON",
        "github.com/acme/gin/v2.(*Context).JSON(0xc000, {0x1, 0x2})",
        "gin.(*Context).JSON.func1()",
        "context.go::func (c *Context) JSON()",
    ],
    "go/render/text.go::New": ["render.New", "github.com/acme/gin/v2/render.New"],
    "js/box.js::Box": ["@acme/boxes.Box", "boxes.Box"],
    "js/box.js::Box.#open": ["Box.#open", "this.#open()", "#open", "Box.prototype.#open"],
    "js/box.js::Box.open": [
        "Box#open",
        "Box.prototype.open",
        "at Box.open (/app/dist/box.js:30:5)",
        "at Object.<anonymous> (js/box.js:3:5)",
        "at js/box.js:3:5",
    ],
    "js/box.js::$pick": ["$pick()", "box.$pick"],
    "js/crate.ts::pad": ["pad(string)"],
    f"{USER}.find": [
        "App\\Models\\User::find",
        "\\App\\Models\\User::find($id)",
        "#0 /var/www/index.php(12): App\\Models\\User::find(1)",
    ],
    f"{USER}.email": ["User::$email", "$this->email"],
    f"{STORY}.build": ["Blog::Story.build"],
    f"{STORY}.build#2": ["Story#build", "rb/story.rb:4:in 'block in Blog::Story#build'"],
    f"{STORY}.title=": ["Blog::Story#title="],
    f"{STORY}.[]": ["Story#[]"],
    f"{STORY}.initialize": ["Blog::Story.new"],
    "lua/util/text.lua::M.wrap": ["M:wrap", "util.text.wrap"],
    "pl/lib/My/Tool.pm::My.Tool.polish": ["My::Tool->polish", "&My::Tool::polish"],
    "hs/src/Data/Queue.hs::enqueue": ["Data.Queue.enqueue"],
    "dart/lib/point.dart::Point.shift": ["#0      Point.shift (package:app/point.dart:3:5)"],
    "zig/list.zig::List.append": ["list.List.append"],
}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    with Project(folder / "tree") as project:
        project.write(Path(__file__).with_name("names.txt").read_text())
        yield project.open(home=folder / "data", embeddings_backend="none")


def define(repo, name):
    return repo.run(s.GetDefinition(symbol=name))


@pytest.mark.parametrize(
    ("name", "wanted"), [(name, wanted) for wanted, names in SPELLINGS.items() for name in names]
)
def test_a_spelling_names_its_symbol(repo, name, wanted):
    assert define(repo, name).symbol.id == wanted


@pytest.mark.parametrize(
    "name",
    [
        "org.broth.Soup",
        "org.stew.Soup.put",
        "Menu.parse(String)",
        "at org.broth.Soup.parse(Soup.java:9)",
        "at org.broth.Soup$1.run(Soup.java:9)",
        "at open (node_modules/lib/door.js:3:5)",
        "Data.Text.Mapper",
        "other::Table::Get",
        "requests.Request",
        "crawl.mail.fetch",
        "crate::nest",
        "crate::jobs::Show",
        "tokio::run",
        "<Router as Display>::fmt",
        "http.Context.JSON",
        "github.com/other/gin.New",
        "App\\Other\\User::find",
        "self.cached",
        "fetch().close",
    ],
)
def test_a_qualifier_that_contradicts_the_symbol_finds_nothing(repo, name):
    assert failure(define, repo, name).code == "not_found"


@pytest.mark.parametrize("name", ["org.soup.Soup.parse(int)", "move(by:)", "Repo.get/3"])
def test_parameters_that_no_overload_has_list_those_that_exist(repo, name):
    error = failure(define, repo, name)
    assert error.code == "not_found"
    assert [define(repo, each).symbol.signature for each in error.candidates] == [
        match.signature for match in error.matches
    ]
    assert len(error.choices) > 1


def test_overloads_are_listed_with_their_lines_and_signatures(repo):
    error = failure(define, repo, "Soup.put()")
    assert error.choices == [
        f"{SOUP}.put  line 14: public void put(T item)",
        f"{SOUP}.put#2  line 15: public void put(int count)",
    ]
    listed = error_envelope("definition", error)["error"]
    assert listed["candidates"] == [f"{SOUP}.put", f"{SOUP}.put#2"]
    assert listed["matches"][1]["signature"] == "public void put(int count)"


@pytest.mark.parametrize("name", ["(*Context).JSON", "Soup.parse(String, String)", "Router::nest"])
def test_namesakes_stay_ambiguous(repo, name):
    assert len(failure(define, repo, name).candidates) == 2


@pytest.mark.parametrize("name", ["crawl.Request.copy", "crawl.download"])
def test_an_inherited_or_aliased_name_is_read_with_a_warning_and_is_not_edited(repo, name):
    result = define(repo, name)
    assert f"{name} is defined as {result.symbol.qualified_name} in" in result.warnings[-1]
    error = failure(repo.run, s.BatchRename(symbol=name, new_name="other"))
    assert error.candidates == [result.symbol.id]


def test_a_list_is_not_split_between_parameters(repo):
    result = repo.run(s.HydrateSymbols(ids=["parse(File, String), parse(byte[], int...),get/1"]))
    wanted = [f"{SOUP}.parse#3", f"{SOUP}.parse#4", f"{REPO}.get"]
    assert [symbol.id for symbol in result.symbols] == wanted


def test_a_module_is_said_to_be_one(repo):
    assert "is the module py/crawl/tools.py" in failure(define, repo, "crawl.tools").message


@pytest.mark.parametrize("name", ["org.soup.Soup.parse(String, String)", "crawl.Request"])
def test_every_operation_takes_the_same_names(repo, name):
    wanted = define(repo, name).symbol.id
    assert repo.run(s.SearchSymbols(query=name)).symbols[0].id == wanted
    assert repo.run(s.GetFileContent(symbol=name)).path == wanted.partition("::")[0]
    for request in s.FindReferences(symbol=name), s.Investigate(mode="impact", target=name):
        assert wanted.partition("::")[0] in repo.run(request).model_dump_json()
