// The places that use a symbol, file by file.

import { link } from "../address.js";
import { el } from "../dom.js";
import { count, nameOf, number } from "../format.js";
import { visible } from "../parts/code.js";
import { doubt } from "../parts/confidence.js";
import { breakable, header, panel } from "../parts/layout.js";
import { fileLink, nameIn, originTag, ownPath, symbolLink } from "../parts/places.js";
import { locationLine, read } from "../parts/reading.js";
import { empty, notices } from "../parts/states.js";

export const title = "Uses";
export const parent = "search";

export function show(main, parameters, signal) {
  const { repo, id = "", offset, guesses } = parameters;
  const body = { repo, symbol: id, offset, min_confidence: guesses ? 0 : null };
  return read(main, "uses", body, signal, (found) => draw(found, parameters));
}

function draw(found, parameters) {
  const { symbol, references, total, offset, truncated, possible, unanalysed } = found.uses;
  document.title = `Uses of ${nameOf(symbol)} · symscout`;
  const to = (changes) => ({ href: link("uses", { ...parameters, ...changes }) });
  const end = offset + references.length;
  const extent = references.length < total ? `${number(offset + 1)} to ${number(end)} of ` : "";
  const name = el("a", { href: symbolLink(found, symbol) }, el("code", nameOf(symbol)));
  const unread = unanalysed.files.map(({ cite, reason }) => `${cite} (${reason})`).join(", ");
  const lack = `There may be more in ${count(unanalysed.total, "file")} that the graph lacks`;
  const guesses = `Show ${count(possible, "guess", "guesses")} too`;
  return [
    header(["Uses of ", name], locationLine(found, symbol)),
    el(
      "div.stack",
      notices([...found.warnings, ...(unanalysed.total ? [`${lack}: ${unread}.`] : [])]),
      el(
        "div.tally",
        el("p", `${extent}${count(total, "place")}, without imports`),
        possible > 0 && el("a", to({ guesses: "on", offset: 0 }), guesses),
      ),
      total
        ? [...Map.groupBy(references, ({ path }) => path)].map((file) => filePanel(found, ...file))
        : empty("search", "No uses", "Nothing in this repository is known to use it."),
      truncated && el("a.button.more", to({ offset: end }), "Next page"),
    ),
  ];
}

function filePanel(found, path, references) {
  const row = (use) =>
    el(
      "li",
      el(
        "a",
        { href: symbolLink(found, { id: use.enclosing, path }, use.line) },
        el("small", use.line),
        el("strong", breakable(nameIn(use.enclosing, path) || "top level")),
        el("code", visible(use.text)),
        el("span.notes", doubt(use), el("span.tag", use.kind)),
      ),
    );
  const name = el("a.file", { href: fileLink(found, path) }, breakable(ownPath(found, path)));
  return panel(name, originTag(found, path), el("ul.uses", references.map(row)));
}
