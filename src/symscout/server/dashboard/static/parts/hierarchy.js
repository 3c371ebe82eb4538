// What a type or a method descends from, and what descends from it.

import { el } from "../dom.js";
import { number } from "../format.js";
import { doubt } from "./confidence.js";
import { breakable, chips, facts, panel } from "./layout.js";
import { originTag, ownPath, symbolLink } from "./places.js";

const HEADINGS = {
  base: "Bases",
  implements: "Implements",
  alias_of: "Alias of",
  overrides: "Overrides",
  subtype: "Subtypes",
  implementation: "Implemented by",
  alias: "Aliases",
  override: "Overridden by",
};

export function hierarchyPanel(found) {
  const { relatives, total, external_bases: unresolved } = found.hierarchy;
  if (!total && !unresolved.length) return null;
  const item = (row) => {
    const attributes = { href: symbolLink(found, row), title: ownPath(found, row.path) };
    const name = el("a", attributes, breakable(row.qualified_name));
    return el("li", name, originTag(found, row.path), doubt(row));
  };
  const lists = [...Map.groupBy(relatives, ({ relation }) => HEADINGS[relation])].map(
    ([heading, rows]) => [heading, el("ul.relatives", { "aria-label": heading }, rows.map(item))],
  );
  return panel(
    "Hierarchy",
    relatives.length < total && `The first ${number(relatives.length)} of ${number(total)}`,
    el("div.capped", facts([...lists, ["Bases without source", chips(unresolved)]])),
  );
}
