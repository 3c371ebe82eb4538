// One symbol: its callers and callees, its source, its card and its relatives.

import { el } from "../dom.js";
import { nameOf } from "../format.js";
import { callPicture } from "../parts/calls.js";
import { cardPanel } from "../parts/card.js";
import { hierarchyPanel } from "../parts/hierarchy.js";
import { header, kindLabel } from "../parts/layout.js";
import { locationLine, read, sourcePanel } from "../parts/reading.js";
import { notices } from "../parts/states.js";

export const title = "Symbol";
export const parent = "search";

export const show = (main, { repo, id = "", line, start }, signal) =>
  read(main, "symbol", { repo, symbol: id, line, start }, signal, (found) => draw(found, line));

function draw(found, line) {
  const { symbol, card, callers, callees } = found;
  document.title = `${nameOf(symbol)} · symscout`;
  const source = sourcePanel(found.source, symbol.language, line);
  const hasCalls = card && [callers, callees].some((side) => side.total + side.possible > 0);
  return [
    header([el("code", nameOf(symbol)), kindLabel(symbol.kind)], locationLine(found, symbol)),
    el(
      "div.stack",
      card?.summary
        ? el("p.summary", card.summary, card.summary_is_generated && el("span.tag", "generated"))
        : null,
      notices(found.warnings),
      hasCalls && callPicture(found),
      card
        ? el("div.columns", source, el("div.stack", cardPanel(found), hierarchyPanel(found)))
        : source,
    ),
  ];
}
