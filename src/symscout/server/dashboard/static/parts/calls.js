// The picture of a symbol between its callers and its callees.

import { el, fill, svg } from "../dom.js";
import { count, nameOf, number, shortPath } from "../format.js";
import { kept } from "../visits.js";
import { doubt, isUnsure } from "./confidence.js";
import { panel } from "./layout.js";
import { originTag, ownPath, symbolLink } from "./places.js";

const FIRST_ROWS = 7;

function node(found, call) {
  const isCaller = call.direction === "callers";
  const line = isCaller ? call.call_lines[0] : call.start_line;
  const notes = [call.is_test && "test", call.edge === "value" && "as a value"];
  const origin = originTag(found, call.path);
  const attributes = {
    href: symbolLink(found, call, isCaller && line),
    title: `${call.id}\nConfidence ${call.confidence}: ${call.reason}`,
  };
  return el(
    "li",
    el(
      `a.node.${origin ? "outside" : ""}.${isUnsure(call) ? "unsure" : ""}`,
      attributes,
      el("strong", nameOf(call)),
      el(
        "small",
        el("span.at", `${shortPath(ownPath(found, call.path))}:${line}`),
        notes.map((note) => note && el("em", note)),
        doubt(call),
        origin,
      ),
    ),
  );
}

/** Rows have one height, so the curves are drawn in rows, and nothing needs measuring. */
function wires(calls, top, middle, isInward) {
  const rows = Math.max(top + calls.length, 2 * middle);
  const wire = (call, index) => {
    const row = top + index + 0.5;
    const [from, to] = isInward ? [row, middle] : [middle, row];
    const d = `M0 ${from}C0.55 ${from} 0.45 ${to} 1 ${to}`;
    return svg(isUnsure(call) ? "path.unsure" : "path", { d });
  };
  const attributes = {
    viewBox: `0 0 1 ${rows}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  return svg("svg.wires", { ...attributes, "--rows": rows }, calls.map(wire));
}

function leftOut({ calls, total, possible }, isWhole) {
  const notes = [
    isWhole && total > calls.length && `${number(total - calls.length)} more are not drawn`,
    possible > 0 && `${count(possible, "guess", "guesses")} left out`,
  ];
  return notes.map((note) => note && el("span", note));
}

export function callPicture(found) {
  const { symbol, callers, callees } = found;
  const picture = el("div.picture");
  const sides = { callers, callees };
  const expanded = (kept().expanded ??= new Set());
  const middle = Math.max(1, ...[callers, callees].map((s) => Math.min(s.total, FIRST_ROWS))) / 2;

  function toggle(name) {
    if (!expanded.delete(name)) expanded.add(name);
    draw();
    picture.querySelector(`.${name} button`).focus({ preventScroll: expanded.has(name) });
  }

  function column(name) {
    const side = sides[name];
    const isWhole = expanded.has(name);
    const calls = isWhole ? side.calls : side.calls.slice(0, FIRST_ROWS);
    const top = Math.max(middle - Math.max(calls.length, 1) / 2, 0);
    const label = isWhole ? "Show fewer" : `Show ${number(side.calls.length - FIRST_ROWS)} more`;
    const list = el(
      `div.side.${name}`,
      { "--top": top },
      el("h3", name, el("span", number(side.total))),
      el(
        "ul",
        { "aria-label": name },
        calls.length
          ? calls.map((call) => node(found, call))
          : el("li.none", side.possible ? "None that is certain" : "None found"),
      ),
      el(
        "footer",
        side.total > FIRST_ROWS && el("button.quiet", { onclick: () => toggle(name) }, label),
        leftOut(side, isWhole),
      ),
    );
    return [list, wires(calls, top, middle, name === "callers")];
  }

  function draw() {
    const centre = el(
      `div.node.centre.${callers.total ? "called" : ""}`,
      { "--top": middle - 0.5, title: symbol.id },
      el("strong", symbol.name),
      el("small", shortPath(ownPath(found, symbol.path))),
    );
    fill(picture, column("callers"), centre, column("callees").reverse());
  }

  draw();
  const hasDoubt = [...callers.calls, ...callees.calls].some(isUnsure);
  const notes = [
    // A library's own calls are known only from the caller's end.
    originTag(found, symbol.path) && "Only this repository's callers are listed",
    hasDoubt && "A dashed line is uncertain",
  ];
  return panel("Calls", notes.filter(Boolean).join(" · "), el("div.scrolls", picture));
}
