// Which links are drawn while no node is singled out.

// So few need no choosing.
const FEW = 12;
const STRONGEST = 3;
const CYCLES = 3;
const OF_EACH_TILE = 2;

/** Each node's strongest, less those that a longer way implies. `links` come strongest first. */
export function restingLinks({ nodes, links }) {
  if (links.length <= FEW) return links;
  const isTile = (index) => nodes[index].side === "inside" && nodes[index].kind !== "more";
  const forward = links.filter((l) => isTile(l.source) && isTile(l.target) && l.source < l.target);
  const strong = new Set(
    nodes.flatMap((_, index) =>
      isTile(index) && nodes[index].is_drawn
        ? [
            ...forward.filter((link) => link.source === index).slice(0, OF_EACH_TILE),
            ...forward.filter((link) => link.target === index).slice(0, 1),
          ]
        : [],
    ),
  );
  const chosen = new Set([
    ...withoutImplied([...strong]),
    ...forward.slice(0, STRONGEST),
    ...links.filter((link) => link.closes_cycle).slice(0, CYCLES),
  ]);
  const joined = new Set([...chosen].flatMap((link) => [link.source, link.target]));
  for (const link of links) {
    if (joined.has(link.source) && joined.has(link.target)) continue;
    chosen.add(link);
    joined.add(link.source).add(link.target);
  }
  return links.filter((link) => chosen.has(link));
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
