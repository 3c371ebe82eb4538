"""What the map's page asks for, and what it is given."""

from typing import Literal

from pydantic import BaseModel, Field

from symscout.operations.framework.base import Request, Result

# Each takes in more files than the one before.
Extent = Literal["source", "tests", "all"]
# In view, or outside it: a user of what is in view, or used by it.
Side = Literal["inside", "users", "used"]


class Cell(BaseModel):
    """One file or symbol of a tile, or several small ones with the same number of commits."""

    name: str
    count: int
    lines: int
    commits: int | None


class Node(BaseModel):
    name: str
    # `folder`, `file`, a symbol's kind, or `more` for all of a side's nodes that are not drawn.
    kind: str
    side: Side = "inside"
    # Where it leads: to a symbol's page if it has an `id`, and otherwise to another map.
    path: str = ""
    within: str = ""
    id: str = ""
    # The files or symbols in it, or the nodes that it stands for.
    count: int
    lines: int = 0
    # Null outside the view, and where there is no history.
    commits: int | None = None
    # How many nodes it depends on, and how many depend on it, whether or not they are drawn.
    uses: int = 0
    used_by: int = 0
    is_drawn: bool = True
    cells: list[Cell] = []


class Link(BaseModel):
    # Positions in `nodes`. The source depends on the target.
    source: int
    target: int
    # Imports and references.
    strength: int
    confidence: float
    # It is in a cycle, and runs against the order of the nodes.
    closes_cycle: bool


class Crumb(BaseModel):
    name: str
    path: str
    within: str = ""


class MapView(Result):
    # From the root down to what is in view. Empty if there is nothing to show.
    crumbs: list[Crumb] = Field(default_factory=list)
    unit: Literal["file", "symbol"] = "file"
    # Wider than what was asked for, if that holds nothing here.
    extent: Extent
    days: int
    # The files here that the extent leaves out, by category.
    left_out: dict[str, int] = Field(default_factory=dict)
    # If no path was asked for and the map opens below the root: its share of the lines.
    share: float | None = None
    # Those that are drawn come first, each before what it depends on.
    nodes: list[Node] = Field(default_factory=list)
    links: list[Link] = Field(default_factory=list)


class ShowMap(Request[MapView]):
    # The root is `.`. By default, the deepest folder that holds most of the code.
    path: str = ""
    # The qualified name of a symbol in that file.
    within: str = ""
    extent: Extent = "source"
    days: int = Field(default=365, ge=1, le=10_000)
