// A hit's score, drawn as the sum that it is.

import { el } from "../dom.js";
import { table } from "./layout.js";

// Thirty signals are too many colours. Any that is not named here counts as standing.
const FAMILIES = {
  name: [
    "intent",
    "same_name",
    "exact_name",
    "name_words",
    "names_cover",
    "folders_cover",
    "file_name",
    "file_subject",
    "in_trace",
    "file_in_trace",
  ],
  keywords: ["keywords", "file_keywords", "fusion", "logs_message", "covers_part"],
  meaning: [
    "meaning",
    "file_meaning",
    "file_peak_meaning",
    "model_meaning",
    "file_model_meaning",
    "reranker",
    "description",
  ],
  graph: ["file_used_by_matches", "tested_by_matches", "popularity", "file_popularity", "fan_out"],
  standing: [],
  penalties: [],
};
const GAINS = Object.keys(FAMILIES).filter((family) => family !== "penalties");

function familyOf({ signal, contribution }) {
  if (contribution < 0) return "penalties";
  return GAINS.find((family) => FAMILIES[family].includes(signal)) ?? "standing";
}

const sum = (terms) => terms.reduce((total, term) => total + term.contribution, 0);
const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(3)}`;

export const gains = (terms) => sum(terms.filter((term) => term.contribution > 0));

export const legend = () =>
  el(
    "ul.legend",
    Object.keys(FAMILIES).map((family) => el("li", el(`i.${family}`), family)),
  );

/** Gains lie end to end, and penalties are struck off the end. `scale` fills the bar. */
export function scoreBar(terms, scale) {
  const segment = (family) => {
    const amount = sum(terms.filter((term) => familyOf(term) === family));
    const share = Math.min(Math.abs(amount), gains(terms)) / scale;
    const title = `${family} ${signed(amount)}`;
    return amount !== 0 && el(`i.${family}`, { title, "--share": share });
  };
  return el("span.bar", Object.keys(FAMILIES).map(segment));
}

export function scoreTable(terms) {
  const largest = Math.max(...terms.map((term) => Math.abs(term.contribution)));
  const bar = (term) =>
    el("span.bar", el(`i.${familyOf(term)}`, { "--share": Math.abs(term.contribution) / largest }));
  return table(
    [
      ["Adds", (term) => signed(term.contribution), "number"],
      ["", bar],
      ["Signal", (term) => el("code", term.signal)],
      ["Because", (term) => term.reason, "wide"],
    ],
    terms,
  );
}
