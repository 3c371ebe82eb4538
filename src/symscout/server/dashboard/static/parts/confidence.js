// How sure a search, an answer or an edge is, in plain words.

import { el } from "../dom.js";
import { capitalised } from "../format.js";

// From this confidence up, an edge needs no remark.
const TRUSTED = 0.7;
const TONES = { strong: "good", likely: "fair", weak: "bad" };

export const isUnsure = ({ confidence }) => confidence < TRUSTED;

export const doubt = (edge) =>
  isUnsure(edge) && el("em", { title: edge.reason }, `${Math.round(edge.confidence * 100)}% sure`);

export const matchLabel = (match) =>
  el(`span.status.${TONES[match]}`, `${capitalised(match)} match`);
