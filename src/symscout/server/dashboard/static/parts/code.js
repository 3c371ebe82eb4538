// Numbered lines of source, from the styled runs that the daemon sends.

import { el } from "../dom.js";

// Controls and bidirectional overrides could hide or reorder code, so they are spelt out.
const UNSEEN = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
const spelt = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const visible = (text) => text.replace(UNSEEN, spelt);

const run = ([style, text]) => (style ? el(`span.${style}`, visible(text)) : visible(text));

function commonIndent(lines) {
  const texts = lines.map(({ runs }) => runs.map(([, text]) => text).join(""));
  return Math.min(...texts.map((text) => text.search(/[^ \t]/)).filter((width) => width >= 0));
}

function dedented(runs, width) {
  return runs.map(([style, text]) => {
    const rest = text.slice(Math.max(width, 0));
    width -= text.length;
    return [style, rest];
  });
}

/** A rule stands where lines are left out. `marked` is the number of a line to point out. */
export function codeBlock(lines, marked) {
  const indent = commonIndent(lines);
  const line = ({ number, runs }, index) => {
    const isAfterGap = index > 0 && number > lines[index - 1].number + 1;
    return el(
      `div.line.${isAfterGap ? "gap" : ""}.${number === marked ? "marked" : ""}`,
      { "data-number": number },
      dedented(runs, indent).map(run),
      "\n",
    );
  };
  const digits = String(lines.at(-1)?.number).length;
  return el("div.code", { "--digits": Math.max(digits, 3) }, el("div", lines.map(line)));
}
