// A search's hits, and how sure it is of them.

import { el } from "../dom.js";
import { nameOf, place } from "../format.js";
import { codeBlock } from "./code.js";
import { matchLabel } from "./confidence.js";
import { icon } from "./icons.js";
import { breakable, kindLabel, pathText } from "./layout.js";
import { symbolLink } from "./places.js";
import { scoreBar, scoreTable } from "./score.js";

const MOST_ABSENT = 5;
const MEANINGS = {
  strong: "The answer is very likely among the first three hits.",
  likely: "There is code on this subject, but no hit stands out.",
  weak: "Nothing here is clearly about this.",
};

export const anyOf = (items) => new Intl.ListFormat("en", { type: "disjunction" }).format(items);

/** The repository's own words, as links to `addressOf(word)`. */
export const nearestWords = (words, addressOf) =>
  words.length > 0 &&
  el(
    "span.words",
    "The nearest words here:",
    words.map((word) => el("a", { href: addressOf(word) }, word)),
  );

export function verdict({ match, absent, suggestions }, addressOf) {
  const words = absent.slice(0, MOST_ABSENT).map((word) => `“${word}”`);
  const lack = words.length > 0 && `Nothing here mentions ${anyOf(words)}.`;
  return el(
    "p.verdict",
    matchLabel(match),
    el("span", lack || MEANINGS[match]),
    nearestWords(suggestions, addressOf),
  );
}

/** `scale` is the score that fills its bar. */
export function hitPanel({ repo, hit, code, signals, line }, repoName, scale) {
  const href = symbolLink({ repo, origins: {} }, hit, line);
  const reasons = el("div.reasons", { hidden: true }, scoreTable(signals));
  const toggle = () => {
    reasons.hidden = !reasons.hidden;
    score.ariaExpanded = !reasons.hidden;
  };
  const score = el(
    "button.score",
    {
      "aria-expanded": "false",
      "aria-label": `Score ${hit.score.toFixed(2)}, by signal`,
      onclick: toggle,
    },
    scoreBar(signals, scale),
    el("b", hit.score.toFixed(2)),
    icon("chevron"),
  );
  const name = el("h2", el("a", { href }, breakable(nameOf(hit))), kindLabel(hit.kind));
  const where = el("p.where", repoName && el("span.tag", repoName), pathText(place(hit)));
  return el(
    "article.panel.hit",
    el("header", el("div", name, where), score),
    reasons,
    codeBlock(code),
  );
}

/** The arrow keys move between the box and the hits, once the caret can go no further. */
export function stepThroughHits(event) {
  const { target, key, currentTarget: main } = event;
  const stops = [...main.querySelectorAll("#query, .hit :is(h2, h3) a")];
  const [from, by] = [stops.indexOf(target), { ArrowDown: 1, ArrowUp: -1 }[key]];
  const isInText = from === 0 && target.value.includes("\n", target.selectionEnd);
  if (from < 0 || !stops[from + by] || isInText || event.isComposing) return;
  event.preventDefault();
  stops[from + by].focus();
}
