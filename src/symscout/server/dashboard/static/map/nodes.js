// A node as it is drawn: a link with a tile and a label, or a chip if it lies outside the view.

import { el, fill } from "../dom.js";
import { count, number } from "../format.js";
import { isPath, nameOf, splitName, summary, tiesText } from "./words.js";

const foldersOf = (node) => node.path.split("/").slice(0, -1);

/** What comes before its name, its name, and the note under them. */
function labelOf(node) {
  const [before, own] = splitName(node);
  const lines = count(node.lines, "line");
  if (node.kind === "more") return ["", own, node.side === "inside" ? lines : "in the list"];
  if (!isPath(node)) {
    const owner = before && `in ${before.slice(0, -1)}`;
    return ["", own, node.side === "inside" ? `${lines} ${owner}` : owner || "in this file"];
  }
  if (node.side === "inside") return [before, own, lines];
  return ["", own, `in ${foldersOf(node).slice(-2).join("/") || "the root"}`];
}

/** `square` is its tile, if it is inside. */
export function nodeElement(found, index, square, attributes) {
  const node = found.nodes[index];
  const [before, own, note] = labelOf(node);
  return el(
    `${node.kind === "more" ? "button" : "a"}.place.${square ? "tiled" : "chip"}`,
    {
      "aria-label": [nameOf(node), ...summary(node, found.unit)].join(", "),
      "aria-description": tiesText(index, found) || null,
      ...attributes,
    },
    square,
    el(
      "span.label",
      el("span.title", before && el("span.before", before), el("strong", own)),
      el("small.note", note),
      el("small.ties"),
    ),
  );
}

/** In place of a node's note, how often it is used by, or uses, the one that is singled out. */
export function showCounts(element, links, singled) {
  const line = ({ source, strength }) =>
    source === singled
      ? el("span.out", `used ${number(strength)}×`)
      : el("span.in", `uses it ${number(strength)}×`);
  fill(element.querySelector(".ties"), links.map(line));
}
