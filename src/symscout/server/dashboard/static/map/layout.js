// Where the map's boxes go. A box is a node's tile with its label, and no two of them overlap.
// The nodes come in an order in which dependencies point forward, and rows keep that order.

import { LEAST_GAP, MARGIN, placeAcross } from "./across.js";
import { sum } from "./spacing.js";

const BANDS = ["users", "inside", "used", "apart"];
const CAPTION = 32;
const ROW_GAP = 46;
// Between rows that few links pass.
const TIGHT_ROW_GAP = 14;
// What a row costs, where a link that is drawn within one costs 1.
const ROW_COST = 1.6;
const UNDRAWN_WEIGHT = 0.04;

/** Give each box `x`, `y` and `row`. It has `node`, `width`, `height` and its tile's `size`. */
export function arrange(boxes, links, resting, width) {
  for (const box of boxes) box.ties = new Map();
  for (const link of links) {
    tie(boxes[link.source], boxes[link.target], resting.includes(link) ? 1 : UNDRAWN_WEIGHT);
  }
  const bandOf = (box) => (links.length && !box.ties.size ? "apart" : box.node.side);
  const bands = BANDS.map((name) => ({
    name,
    rows: cut(
      boxes.filter((box) => bandOf(box) === name),
      width - 2 * MARGIN,
    ),
  })).filter((band) => band.rows.length);
  const rows = bands.flatMap((band) => band.rows);
  rows.forEach((row, index) => row.boxes.forEach((box) => (box.row = index)));
  const lanes = new Map(
    resting.map((link) => [link, reserveLanes(rows, boxes[link.source], boxes[link.target])]),
  );
  placeAcross(rows, width);
  return { bands, rows, lanes, width, height: placeDown(bands, links.length > 0) };
}

export function rowsBetween(source, target) {
  const down = target.row - source.row;
  const length = Math.abs(down) - 1;
  return Array.from({ length }, (_, index) => source.row + Math.sign(down) * (index + 1));
}

function tie(one, other, weight) {
  const total = (one.ties.get(other) ?? 0) + weight;
  one.ties.set(other, total);
  other.ties.set(one, total);
}

/** A link gets a box of no width in each row that it passes, so that the others make way for it. */
function reserveLanes(rows, source, target) {
  const lanes = rowsBetween(source, target).map((row) => {
    const lane = { width: 0, size: 0, ties: new Map() };
    rows[row].lanes.push(lane);
    return lane;
  });
  const chain = [source, ...lanes, target];
  if (lanes.length) chain.slice(1).forEach((next, index) => tie(chain[index], next, 1));
  return lanes;
}

/** The cheapest way to cut a sequence into rows that fit: few, even, and with few links within. */
function cut(boxes, room) {
  const best = [{ cost: 0, rows: [] }];
  for (let end = 1; end <= boxes.length; end++) {
    let [taken, within] = [-LEAST_GAP, 0];
    for (let start = end - 1; start >= 0; start--) {
      const row = boxes.slice(start, end);
      taken += row[0].width + LEAST_GAP;
      if (taken > room && row.length > 1) break;
      within += sum(row, (other) => row[0].ties.get(other) ?? 0);
      const cost = best[start].cost + ROW_COST + within + (taken / room) ** 4;
      if (!best[end] || cost < best[end].cost)
        best[end] = { cost, rows: [...best[start].rows, row] };
    }
  }
  return best.at(-1).rows.map((row) => ({ boxes: row, lanes: [] }));
}

/** Give the rows and bands a `top` and a `bottom`, and return the height of them all. */
function placeDown(bands, hasLinks) {
  let y = 0;
  for (const band of bands) {
    const gap = band.name === "inside" && hasLinks ? ROW_GAP : TIGHT_ROW_GAP;
    // A caption stands on the side that no link crosses.
    const sides = { inside: [CAPTION, CAPTION], used: [MARGIN, CAPTION] };
    const [above, below] = sides[band.name] ?? [CAPTION, MARGIN];
    band.top = y;
    y += above;
    for (const row of band.rows) {
      const height = Math.max(...row.boxes.map((box) => box.height));
      for (const box of row.boxes) box.y = Math.round(y + (height - box.height) / 2);
      Object.assign(row, { top: y, bottom: y + height });
      y += height + gap;
    }
    band.bottom = y += below - gap;
  }
  return y;
}
