// One file: its source and its outline.

import { el } from "../dom.js";
import { fileName, partOf } from "../format.js";
import { header, kindLabel, panel } from "../parts/layout.js";
import { symbolLink } from "../parts/places.js";
import { locationLine, read, sourcePanel } from "../parts/reading.js";
import { notices } from "../parts/states.js";

export const title = "File";
export const parent = "search";

export const show = (main, { repo, path = "", line, start }, signal) =>
  read(main, "file", { repo, path, line, start }, signal, (found) => draw(found, line));

function draw(found, line) {
  const { path } = found.outline;
  document.title = `${fileName(path)} · symscout`;
  return [
    header(el("code", fileName(path)), locationLine(found, { path })),
    el(
      "div.stack",
      notices(found.warnings),
      el("div.columns", sourcePanel(found.source, found.language, line), outline(found, line)),
    ),
  ];
}

function outline(found, line) {
  const { symbols, total } = found.outline;
  const here = symbols.findLast((each) => each.start_line <= line && line <= each.end_line);
  const depths = new Map();
  const row = (symbol) => {
    depths.set(symbol.id, (depths.get(symbol.parent) ?? -1) + 1);
    const attributes = {
      href: symbolLink(found, symbol),
      title: symbol.signature,
      "aria-current": symbol === here && "location",
      "--depth": depths.get(symbol.id),
    };
    const parts = [el("code", symbol.name), kindLabel(symbol.kind), el("small", symbol.start_line)];
    return el("li", el(symbol === here ? "a.marked" : "a", attributes, parts));
  };
  const content = total
    ? el("ul.outline.tall", { "aria-label": "Outline" }, symbols.map(row))
    : el("p.nothing", "It defines no symbols.");
  const extent = total > 0 && partOf("The first", symbols.length, total, "symbol");
  return panel("Outline", extent, content);
}
