// One map on its page: the way down to it, its choices, its picture and its list.

import { link } from "../address.js";
import { el, fill } from "../dom.js";
import { count, number } from "../format.js";
import { breakable, header, segmented } from "../parts/layout.js";
import { empty, notices } from "../parts/states.js";
import { kept } from "../visits.js";
import { List } from "./list.js";
import { Picture } from "./picture.js";
import { PERIODS } from "./words.js";

const EXTENTS = Object.entries({ source: "Source", tests: "With tests", all: "All files" });

// The choice that was just made, which keeps the focus when the page is drawn for it.
let chosenControl = "";

/** Fill the page, and return its picture. */
export function fillWithMap(main, found, label, parameters) {
  const { repo, extent, days } = parameters;
  const to = ({ path, within }) => link("map", { repo, path, within, extent, days });
  const hrefOf = (node) => {
    if (node.id) return link("symbol", { repo, id: node.id });
    return node.kind === "code" ? link("file", { repo, path: node.path }) : to(node);
  };
  const here = found.crumbs.at(-1);
  document.title = `Map of ${here?.name || label} · symscout`;
  if (!here) {
    const nothing = empty("map", "Nothing to draw", "This repository has no indexed files.");
    return fill(main, header(label, null), nothing);
  }
  const list = new List(found, hrefOf, kept());
  const showList = (side) => list.showUndrawn(side);
  const picture = new Picture(found, { hrefOf, showList });
  const source =
    found.unit === "symbol" &&
    el("a.button", { href: link("file", { repo, path: here.path }) }, "Read the file");
  const chooser = controls(found, parameters);
  fill(
    main,
    el("div.mapped", header(trail(found.crumbs, label, to), subtitle(found), source, chooser)),
    el("div.stack", notices(found.warnings), picture.element, leftOut(found), list.element),
  );
  picture.draw();
  main.querySelector(`[name="${CSS.escape(chosenControl)}"]:checked`)?.focus();
  chosenControl = "";
  return picture;
}

function controls(found, parameters) {
  function onchange({ target }) {
    chosenControl = target.name;
    location.replace(link("map", { ...parameters, [target.name]: target.value }));
  }
  return el(
    "div.actions",
    { onchange },
    segmented("extent", "Files", EXTENTS, found.extent),
    segmented("days", "Commits of the last", Object.entries(PERIODS), String(found.days)),
  );
}

function trail(crumbs, label, to) {
  // A root with one child has no map of its own.
  const named = crumbs.map((crumb, index) => ({
    ...crumb,
    name: index ? crumb.name : [label, crumb.name].filter(Boolean).join("/"),
  }));
  const step = (crumb) => [
    el("a", { href: to(crumb) }, breakable(crumb.name)),
    el("span.slash", "/"),
  ];
  return el("span.trail", named.slice(0, -1).map(step), el("span", breakable(named.at(-1).name)));
}

function subtitle({ share }) {
  const why = share && ` This folder has ${Math.floor(share * 100)}% of the lines.`;
  return ["Arrows lead down to what is used.", why];
}

function leftOut(found) {
  const sorts = Object.entries(found.left_out).sort(([, a], [, b]) => b - a);
  const told = sorts.map(
    ([sort, files], index) => `${index ? number(files) : count(files, "file")} of ${sort}`,
  );
  return told.length > 0 && el("p.footnote", `Left out here: ${told.join(", ")}.`);
}
