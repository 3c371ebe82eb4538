// What the map says of its nodes, in labels, in its list and to a screen reader.

import { count, number } from "../format.js";

export const PERIODS = { 90: "90 days", 365: "1 year", 1826: "5 years" };

const isKnown = (commits) => commits !== null;

export const isPath = (node) => node.kind === "folder" || node.kind === "file";

export function nameOf(node) {
  if (node.kind === "more") return `${number(node.count)} more`;
  return node.kind === "folder" ? `${node.name}/` : node.name;
}

/** A name as the folder or class just before it, and its own last step. */
export function splitName(node) {
  const mark = isPath(node) ? "/" : ".";
  const steps = node.name.split(mark);
  // The name of a test or a heading is prose, whose dots part nothing.
  if (steps.length === 1 || (mark === "." && node.name.includes(" "))) return ["", nameOf(node)];
  return [steps.at(-2) + mark, nameOf({ ...node, name: steps.at(-1) })];
}

export function summary(node, unit) {
  if (node.kind === "more") {
    const what = node.side === "inside" ? `${count(node.lines, "line")} in all` : "outside";
    return [what, "listed under the map"];
  }
  if (node.side !== "inside") return [node.kind, "outside"];
  return [
    node.kind === "code" ? "outside every symbol" : node.kind,
    count(node.lines, "line"),
    node.count > 1 && count(node.count, unit),
    isKnown(node.commits) && count(node.commits, "commit"),
    `uses ${number(node.uses)}`,
    `used by ${number(node.used_by)}`,
  ].filter(Boolean);
}

export function cellText({ name, count: size, lines, commits }, node, unit) {
  const churn = isKnown(commits) ? `, ${count(commits, "commit")}${size > 1 ? " each" : ""}` : "";
  return `${size > 1 ? count(size, `small ${unit}`) : name || node.name}: ${count(lines, "line")}${churn}`;
}

/** All of one node's links, in sentences. */
export function tiesText(index, { nodes, links }) {
  const sentence = (lead, own, far) => {
    const ties = links.filter((link) => link[own] === index);
    const tie = (link) =>
      `${nameOf(nodes[link[far]])} ${count(link.strength, "time")}` +
      (link.closes_cycle ? ", closing a cycle" : "");
    return ties.length ? `${lead} ${ties.map(tie).join("; ")}.` : "";
  };
  return `${sentence("Uses", "source", "target")} ${sentence("Used by", "target", "source")}`.trim();
}
