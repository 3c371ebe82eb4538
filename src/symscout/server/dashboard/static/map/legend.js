// What the map's areas, tints and lines stand for, in the units of the one in view.

import { el, svg } from "../dom.js";
import { count, number } from "../format.js";
import { isUnsure } from "../parts/confidence.js";
import { sizeOf } from "./tiles.js";
import { PERIODS } from "./words.js";

const LARGEST_SAMPLE = 26;

const entry = (heading, ...content) => el("div", el("dt", heading), el("dd", content));

export function legend({ links, unit, days }, scale, steps, cyclesBox) {
  const closing = links.filter((link) => link.closes_cycle).length;
  return el(
    "dl.key",
    entry(`Area; a cell is a ${unit}`, area(scale)),
    entry(`Commits to a ${unit} in ${PERIODS[days] ?? count(days, "day")}`, tints(steps)),
    links.length > 0 &&
      entry(unit === "file" ? "Imports and references" : "References", samples(links)),
    closing > 0 &&
      entry(
        `${count(closing, "closes", "close")} a cycle`,
        sample("cycle", 0.3),
        el("label.check", cyclesBox, "Show only these"),
      ),
  );
}

/** A square for a round number of lines. */
function area(scale) {
  const most = Math.max(1, LARGEST_SAMPLE ** 2 / scale);
  const power = 10 ** Math.floor(Math.log10(most));
  const lines = [5, 2, 1].map((digit) => digit * power).find((each) => each <= most);
  return el(
    "span",
    el("i.sample", { "--size": `${sizeOf(lines, scale)}px` }),
    count(lines, "line"),
  );
}

function tints(steps) {
  if (!steps) return "Not known";
  const range = ({ least, most }) => [...new Set([least, most])].map(number).join("–");
  return steps.map((step) => el("span.step", el("i", { "data-tint": step.tint }), range(step)));
}

const sample = (kind, weight, text) =>
  el(
    "span",
    svg(
      "svg.links",
      { viewBox: "0 0 28 10", "aria-hidden": "true" },
      svg(
        `g.wire.${kind}`,
        { "--weight": weight },
        svg("path.line", { d: "M1 5h20" }),
        svg("path.head", { d: "M28 5l-7-4v8z" }),
      ),
    ),
    text,
  );

function samples(links) {
  const [most, least] = [links[0].strength, links.at(-1).strength];
  return [
    least < most && sample("", Math.sqrt(least / most), number(least)),
    sample("", 1, number(most)),
    links.some(isUnsure) && sample("unsure", 0.3, "uncertain"),
  ];
}
