// A tile: a square whose area is its lines, cut into a cell for each file, tinted by its commits.

import { svg } from "../dom.js";
import { clamp, sum } from "./spacing.js";
import { cellText } from "./words.js";

const TINTS = 5;
const LEAST_SIZE = 8;
// The share of a square as wide as the picture that all tiles together may cover.
const COVER = 0.085;

export const isTile = (node) => node.side === "inside" && node.kind !== "more";

/** The square pixels for one line. */
export function scaleOf(tiles, width) {
  const largest = Math.max(1, ...tiles.map((node) => node.lines));
  const all = Math.max(
    1,
    sum(tiles, (node) => node.lines),
  );
  const widest = clamp(width * 0.16, 104, 160);
  return Math.min(widest ** 2 / largest, (COVER * Math.max(width, 640) ** 2) / all);
}

export const sizeOf = (lines, scale) => Math.max(LEAST_SIZE, Math.round(Math.sqrt(lines * scale)));

/** The fewest commits of each tint, in steps that grow by one factor. Null without history. */
export function tintSteps(tiles) {
  if (tiles.some((node) => node.commits === null)) return null;
  const most = Math.max(0, ...tiles.flatMap((node) => node.cells.map((cell) => cell.commits)));
  const leasts = [0];
  while (leasts.length <= Math.min(most, TINTS)) {
    leasts.push(Math.max(leasts.at(-1) + 1, Math.round(most ** ((leasts.length - 1) / TINTS))));
  }
  return leasts.map((least, index) => ({
    least,
    most: (leasts[index + 1] ?? most + 1) - 1,
    tint: index,
  }));
}

const tintOf = (commits, steps) =>
  steps?.findLast((step) => step.least <= commits).tint ?? "unknown";

export function tile(node, size, steps, unit) {
  const cell = ([each, box]) =>
    svg(
      "rect",
      { ...box, "data-tint": tintOf(each.commits, steps) },
      node.cells.length > 1 && svg("title", cellText(each, node, unit)),
    );
  const cells = node.cells.length ? node.cells : [{ lines: 1, commits: 0 }];
  const attributes = { width: size, height: size, "aria-hidden": "true" };
  return svg("svg.tile", attributes, [...squarify(cells, size)].map(cell));
}

/** A squarified treemap: strips along the shorter side, each as long as keeps its cells squarest. */
function* squarify(cells, size) {
  const scale = size ** 2 / sum(cells, (cell) => cell.lines);
  const free = { x: 0, y: 0, width: size, height: size };
  for (let first = 0; first < cells.length;) {
    const [along, across, length, depth] =
      free.width >= free.height ? ["y", "x", "height", "width"] : ["x", "y", "width", "height"];
    const side = free[length];
    const worst = (area, last) =>
      Math.max(
        (side ** 2 * cells[first].lines * scale) / area ** 2,
        area ** 2 / (side ** 2 * cells[last].lines * scale),
      );
    let [end, area] = [first + 1, cells[first].lines * scale];
    while (cells[end] && worst(area + cells[end].lines * scale, end) <= worst(area, end - 1)) {
      area += cells[end++].lines * scale;
    }
    const thickness = area / side;
    let at = free[along];
    for (const cell of cells.slice(first, end)) {
      const extent = (cell.lines * scale) / thickness;
      yield [cell, { [along]: at, [across]: free[across], [length]: extent, [depth]: thickness }];
      at += extent;
    }
    free[across] += thickness;
    free[depth] -= thickness;
    first = end;
  }
}
