"""Ruby has two methods of one name in a class, and names methods by symbols."""

import pytest

from symscout.core.errors import SymscoutError
from symscout.operations.edit.rename import BatchRename
from symscout.operations.graph.references import FindReferences
from tests.support import Project

FILES = """
    #- app/models/post.rb
    class Post < ApplicationRecord
      belongs_to :writer
      delegate :greet, to: :writer
      before_save :tidy, if: :draft?
      scope :recent, -> { order(:id) }

      class << self
        def render = recent.first.render
      end

      def render = Post.render
      alias show render
      def tidy = send(:draft?)
      def draft?; end
    end
    #- app/models/writer.rb
    class Writer < ApplicationRecord
      def greet; end
      def latest = Post.recent.map(&:tidy)
      def display = Post.new.show
    end
    class Essay < Post; end
    class ApplicationRecord; end
"""


@pytest.fixture(scope="module")
def blog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blog")
    with Project(folder / "project").write(FILES) as project:
        project.repo = project.open(home=folder / "home", embeddings_backend="none", workers=1)
        yield project


def rename(symbol, new_name="fresh"):
    return BatchRename(symbol=symbol, new_name=new_name, dry_run=True)


@pytest.mark.parametrize(
    ("symbol", "lines"),
    [
        ("Post.render", ["def fresh = recent.first.render", "def render = Post.fresh"]),
        (
            "Post#render",
            ["def render = recent.first.fresh", "def fresh = Post.render", "alias show fresh"],
        ),
        ("Post#show", ["alias fresh render", "def display = Post.new.fresh"]),
        (
            "tidy",
            [
                "before_save :fresh, if: :draft?",
                "def fresh = send(:draft?)",
                "def latest = Post.recent.map(&:fresh)",
            ],
        ),
        (
            "recent",
            [
                "scope :fresh, -> { order(:id) }",
                "def render = fresh.first.render",
                "def latest = Post.fresh.map(&:tidy)",
            ],
        ),
    ],
)
def test_only_the_uses_of_that_method_change(blog, symbol, lines):
    diff = blog.run(rename(symbol)).diff.splitlines()
    assert [line[1:].strip() for line in diff if line.startswith("+ ")] == lines


@pytest.mark.parametrize(
    ("symbol", "row"),
    [
        ("Writer#greet", "app/models/post.rb:3 (it passes calls on"),
        ("Post#greet", "app/models/post.rb:3 (it passes calls on"),
        ("Post#writer", "app/models/post.rb:2 (Rails may find the class and the column"),
        ("Writer", "app/models/post.rb:2 (Rails may find the class"),
    ],
)
def test_a_word_that_names_two_things_is_uncertain(blog, symbol, row):
    with pytest.raises(SymscoutError) as caught:
        blog.run(rename(symbol, "Fresh" if symbol == "Writer" else "fresh"))
    assert any(each.startswith(row) for each in caught.value.candidates)


@pytest.mark.parametrize(
    ("symbol", "lines"), [("Essay.render", [11]), ("Essay#render", [4, 8, 12])]
)
def test_an_inherited_method_is_addressed_by_its_side(blog, symbol, lines):
    assert sorted(each.line for each in blog.run(FindReferences(symbol=symbol)).references) == lines
