// The course of each link: out of one tile, through the gaps of the rows between, and into another.

import { rowsBetween } from "./layout.js";
import { LANE, centre, clamp, spread } from "./spacing.js";

const CLEARANCE = 8;
// The room for an arrowhead.
export const HEAD = 7;

/** For each link, its path and its last point. `heading` is 1 if it ends going down, or else -1. */
export function route(links, boxes, { rows, lanes, width }) {
  // The stretches that links share: a tile's top or bottom, or a gap in a row.
  const stretches = new Map();
  function stop(key, low, high, wish, rank) {
    if (!stretches.has(key)) stretches.set(key, { low, high, stops: [] });
    const made = { x: clamp(wish, low, high), rank };
    stretches.get(key).stops.push(made);
    return made;
  }
  function port(index, side, towards) {
    const box = boxes[index];
    const reach = Math.min(box.size / 2 - 2, box.size * 0.36);
    const wish = centre(box) + (towards - centre(box)) * 0.15;
    const made = stop(`${index} ${side}`, centre(box) - reach, centre(box) + reach, wish, towards);
    const y = box.y + (box.height + side * box.tileHeight) / 2;
    return Object.assign(made, { y, rowEdge: rows[box.row][side > 0 ? "bottom" : "top"] });
  }
  function pass(link, source, target) {
    let x = centre(source);
    return rowsBetween(source, target).map((row, index) => {
      const straight = x + (centre(target) - x) / (Math.abs(target.row - row) + 1);
      const wish = lanes.get(link)?.[index].x ?? straight;
      const detour = ([low, high]) => Math.abs(clamp(wish, low, high) - wish);
      const [[low, high]] = gapsOf(rows[row], width).sort((a, b) => detour(a) - detour(b));
      const made = stop(`${row} at ${low}`, low, high, wish, wish);
      const { top, bottom } = rows[row];
      [made.from, made.to] = source.row < target.row ? [top, bottom] : [bottom, top];
      x = made.x;
      return made;
    });
  }
  const courses = links.map((link) => {
    const [source, target] = [boxes[link.source], boxes[link.target]];
    const step = Math.sign(target.row - source.row);
    // Within a row a link arches over the boxes, or under them if it points back.
    const arch = link.source < link.target ? -1 : 1;
    const between = pass(link, source, target);
    const start = port(link.source, step || arch, between[0]?.x ?? centre(target));
    const end = port(link.target, -step || arch, between.at(-1)?.x ?? centre(source));
    return { link, start, between, end, heading: step || -arch, isArch: !step };
  });
  for (const stretch of stretches.values()) separate(stretch);
  return courses.map((course) => ({ ...course, path: pathOf(course) }));
}

function gapsOf({ boxes }, width) {
  const edges = [0, ...boxes.flatMap((box) => [box.x, box.x + box.width]), width];
  return [...boxes, null].map((_, index) => [
    edges[2 * index] + CLEARANCE,
    edges[2 * index + 1] - CLEARANCE,
  ]);
}

function separate({ low, high, stops }) {
  stops.sort((a, b) => a.rank - b.rank);
  const gap = Math.min(LANE, (high - low) / Math.max(stops.length - 1, 1));
  const [wishes, lengths] = [stops.map(({ x }) => x), stops.map(() => 0)];
  spread(wishes, lengths, gap, low, high).forEach((x, index) => (stops[index].x = x));
}

/** It is straight within a row, where there are labels to miss, and curves between rows. */
function pathOf({ start, between, end, heading, isArch }) {
  const tip = end.y - heading * HEAD;
  const edge = heading > 0 ? Math.min(end.rowEdge, tip) : Math.max(end.rowEdge, tip);
  const steps = [`M${start.x} ${start.y}V${start.rowEdge}`];
  if (isArch) {
    const y = end.rowEdge - heading * clamp(Math.abs(end.x - start.x) / 8, 20, 36);
    return `${steps}C${start.x} ${y} ${end.x} ${y} ${end.x} ${edge}V${tip}`;
  }
  let [x, y] = [start.x, start.rowEdge];
  for (const next of [...between, { x: end.x, from: edge, to: tip }]) {
    const middle = (y + next.from) / 2;
    steps.push(`C${x} ${middle} ${next.x} ${middle} ${next.x} ${next.from}V${next.to}`);
    [x, y] = [next.x, next.to];
  }
  return steps.join("");
}
