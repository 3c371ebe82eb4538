// The map as a table, which also has the nodes that the picture has no room for.

import { el, fill } from "../dom.js";
import { number, partOf } from "../format.js";
import { panel, table } from "../parts/layout.js";
import { nameOf } from "./words.js";

const FIRST_ROWS = 8;
const MORE_ROWS = 500;
const SIDES = ["inside", "users", "used"];

export class List {
  element = el("div");
  #nodes;
  #hrefOf;
  #memory;

  /** How many rows are shown is kept in `memory`. */
  constructor({ nodes }, hrefOf, memory) {
    const order = (a, b) => SIDES.indexOf(a.side) - SIDES.indexOf(b.side) || b.lines - a.lines;
    this.#nodes = nodes.filter((node) => node.kind !== "more").sort(order);
    [this.#hrefOf, this.#memory] = [hrefOf, memory];
    memory.rows ??= FIRST_ROWS;
    this.#draw();
  }

  /** Go to the first row of a side that the picture lacks. */
  showUndrawn(side) {
    this.#showFrom(this.#nodes.findIndex((node) => node.side === side && !node.is_drawn));
  }

  #showFrom(row) {
    this.#memory.rows = Math.max(this.#memory.rows, row + MORE_ROWS);
    this.#draw();
    this.element.querySelectorAll("a")[row].focus();
  }

  #draw() {
    const rows = this.#nodes.slice(0, this.#memory.rows);
    const left = this.#nodes.length - rows.length;
    const name = (node) =>
      el(
        "span.where",
        el("a.name", { href: this.#hrefOf(node) }, nameOf(node)),
        node.side !== "inside" && el("span.tag", "outside"),
      );
    const figure = (field, side) => (node) =>
      ["inside", side].includes(node.side) && node[field] !== null ? number(node[field]) : "–";
    const columns = [
      ["Name", name, "fills"],
      ["Lines", figure("lines"), "number"],
      ["Commits", figure("commits"), "number"],
      ["Uses", figure("uses", "users"), "number"],
      ["Used by", figure("used_by", "used"), "number"],
    ];
    const more = el(
      "button.quiet",
      { onclick: () => this.#showFrom(rows.length) },
      `Show ${number(Math.min(left, MORE_ROWS))} more`,
    );
    const aside = partOf("The largest", rows.length, this.#nodes.length, "entry", "entries");
    fill(
      this.element,
      panel("As a list", aside, table(columns, rows), left > 0 && el("p.further", more)),
    );
  }
}
