// Where boxes stand within their rows. Each moves towards those that it is tied to, which shortens
// links and uncrosses them. A lane is a box with no node, which keeps a link's way clear.

import { LANE, centre, clamp, spread, sum } from "./spacing.js";

export const MARGIN = 16;
export const LEAST_GAP = 18;
const WIDEST_GAP = 48;
// The search settles near where it starts, so it starts several times.
const STARTS = 10;
const SWEEPS = 8;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Give each box and lane an `x`, and sort each row's boxes by it. */
export function placeAcross(rows, width) {
  // Boxes with no ties stay at the left, in order of size.
  const tied = rows.filter((row) => row.boxes[0].ties.size);
  for (const row of rows) settle(row, [...row.boxes, ...row.lanes], () => 0, width);
  const all = tied.flatMap((row) => [...row.boxes, ...row.lanes]);
  let best = { cost: Infinity };
  for (let start = 1; start <= STARTS; start++) {
    all.forEach((box, index) => (box.x = (((index + 1) ** 2 * start * GOLDEN) % 1) * width));
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const row of sweep % 2 ? tied.toReversed() : tied) improve(row, width);
      const left = Math.min(...all.map((box) => box.x));
      const right = Math.max(...all.map((box) => box.x + box.width));
      for (const box of all) box.x += Math.round((width - right - left) / 2);
    }
    const cost = costOf(all);
    if (cost < best.cost) best = { cost, places: all.map((box) => box.x) };
  }
  all.forEach((box, index) => (box.x = best.places[index]));
  for (const row of rows) row.boxes.sort((a, b) => a.x - b.x);
}

/** How far sideways their links run. One long run is worse than two short ones. */
function costOf(boxes) {
  let cost = 0;
  for (const box of boxes) {
    for (const [other, weight] of box.ties) cost += weight * (centre(box) - centre(other)) ** 2;
  }
  return cost;
}

function improve(row, width) {
  const pull = ({ ties }) =>
    sum([...ties], ([other, weight]) => centre(other) * weight) / sum([...ties.values()], Number);
  const wishes = new Map([...row.boxes, ...row.lanes].map((box) => [box, pull(box)]));
  const costIn = (order) => {
    settle(row, order, (box) => wishes.get(box), width);
    return costOf(order);
  };
  let order = [...wishes.keys()].sort((a, b) => wishes.get(a) - wishes.get(b));
  let cost = costIn(order);
  // A label is to the right of its tile, so the order of wishes is not always the best.
  for (let index = order.length - 1; index > 0; index--) {
    const swapped = order.toSpliced(index - 1, 2, order[index], order[index - 1]);
    const other = costIn(swapped);
    if (other < cost) [order, cost] = [swapped, other];
  }
  costIn(order);
}

/** Place a row in this order, with each box as near its wish as the others allow. */
function settle(row, order, wishOf, width) {
  const gaps = Math.max(row.boxes.length - 1, 1);
  const free = width - 2 * MARGIN - sum(order, (box) => box.width);
  const lane = clamp((free - gaps * LEAST_GAP) / (row.lanes.length || 1), 0, LANE);
  const gap = Math.min(WIDEST_GAP, (free - lane * row.lanes.length) / gaps);
  const marginOf = (box) => (box.node ? gap : lane) / 2;
  const starts = order.map((box) => wishOf(box) - box.size / 2 - marginOf(box));
  const lengths = order.map((box) => box.width + 2 * marginOf(box));
  spread(starts, lengths, 0, MARGIN - gap / 2, width - MARGIN + gap / 2).forEach((x, index) => {
    order[index].x = Math.round(x + marginOf(order[index]));
  });
}
