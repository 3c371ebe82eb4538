// Which links are drawn while no node is singled out.

import { isTile } from "./tiles.js";

// So few need no choosing.
const FEW = 12;
// With fewer than this among the tiles, there is room for a link to each node outside.
const SPARSE = 20;
const STRONGEST = 3;
const CYCLES = 3;
// The most that a tile is given each way. A narrow picture has more rows for each link to pass.
const mostIn = (width) => (width < 560 ? 3 : 6);

/** Each tile's strongest, less those that a longer way implies. `links` come strongest first. */
export function restingLinks({ nodes, links }, width) {
  if (links.length <= FEW) return links;
  const most = mostIn(width);
  const ends = (link) => [link.source, link.target];
  const forward = links.filter(
    (link) => link.source < link.target && ends(link).every((end) => isTile(nodes[end])),
  );
  const strong = new Set([...firstOf(forward, "source", 2), ...firstOf(forward, "target", 1)]);
  const direct = new Set(withoutImplied([...strong]));
  const capped = firstOf(
    firstOf(
      forward.filter((link) => direct.has(link)),
      "source",
      most,
    ),
    "target",
    most,
  );
  const chosen = new Set([
    ...capped,
    ...forward.slice(0, STRONGEST),
    ...links.filter((link) => link.closes_cycle).slice(0, CYCLES),
  ]);
  const isSparse = chosen.size < SPARSE;
  const joined = new Set([...chosen].flatMap(ends));
  const lacksLink = (end) => !joined.has(end) && (isSparse || isTile(nodes[end]));
  const isFull = (link, end) =>
    [...chosen].filter((each) => each[end] === link[end]).length >= most;
  for (const link of links) {
    if (!ends(link).some(lacksLink) || isFull(link, "source") || isFull(link, "target")) continue;
    chosen.add(link);
    for (const end of ends(link)) joined.add(end);
  }
  return links.filter((link) => chosen.has(link));
}

/** The first few links that each node is this end of. */
function firstOf(links, end, most) {
  const counts = [];
  return links.filter((link) => (counts[link[end]] = (counts[link[end]] ?? 0) + 1) <= most);
}

/** The transitive reduction of links that all point forward. */
function withoutImplied(links) {
  const reached = new Map();
  return links
    .toSorted((a, b) => b.source - a.source || a.target - b.target)
    .filter(({ source, target }) => {
      const known = reached.get(source) ?? [];
      if (known.includes(target)) return false;
      reached.set(source, [...new Set([...known, target, ...(reached.get(target) ?? [])])]);
      return true;
    });
}
