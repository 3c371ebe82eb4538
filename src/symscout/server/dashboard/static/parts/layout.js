// The pieces that pages are laid out with.

import { el } from "../dom.js";
import { ago } from "../format.js";

export const header = (title, subtitle, ...actions) =>
  el(
    "header.page",
    el("div", el("h1", title), el("p.subtitle", subtitle)),
    el("div.actions", actions),
  );

export const panel = (title, aside, ...content) =>
  el("section.panel", el("header", el("h2", title), el("div.aside", aside)), content);

/** Each column is `[heading, row => content, class]`. */
export function table(columns, rows) {
  const heading = ([text, , kind = ""]) => el(`th.${kind}`, { scope: "col" }, text);
  const line = (row) =>
    el(
      "tr",
      columns.map(([text, cell, kind = ""]) =>
        // A narrow table has no row of headings, so each cell carries its own.
        el(`td.${kind}`, { "data-label": (typeof text === "string" && text) || null }, cell(row)),
      ),
    );
  return el(
    "div.scrolls",
    el("table", el("thead", el("tr", columns.map(heading))), el("tbody", rows.map(line))),
  );
}

/** Pairs of a name and a value; those with no value are left out. */
export const facts = (pairs) =>
  el(
    "dl.facts",
    pairs.map(([name, value]) => (value ? [el("dt", name), el("dd", value)] : null)),
  );

export const figures = (pairs) =>
  el(
    "dl.figures",
    pairs.map(([name, value]) => el("div", el("dt", name), el("dd", value))),
  );

/** A long name or path, with places where its line may break. */
export const breakable = (text) => text.split(/(?<=[./_])/).map((part) => [part, el("wbr")]);

export const chips = (names) =>
  names.length > 0 &&
  el(
    "span.chips",
    names.map((name) => el("code", breakable(name))),
  );

/** Radio buttons, drawn as one control. Each choice is `[value, text]`. */
export function segmented(name, label, choices, chosen) {
  const radio = ([value, text]) =>
    el("label", el("input", { type: "radio", name, value, checked: value === chosen }), text);
  return el("fieldset.segmented", { "aria-label": label }, choices.map(radio));
}

export const when = (time, text = ago(time)) =>
  el("time", { datetime: time, title: new Date(time).toLocaleString() }, text);

export const pathText = (text) => el("span.path", { title: text }, text);

const TONES = {
  indexed: "good",
  done: "good",
  indexing: "busy",
  running: "busy",
  missing: "bad",
  failed: "bad",
};

export const stateLabel = (state) => el(`span.status.${TONES[state] ?? ""}`, state);

export const kindLabel = (kind) => el("span.kind", { "data-kind": kind }, kind);
