// Search, in one repository or all of them.

import { link, rewrite } from "../address.js";
import { el, fill } from "../dom.js";
import { partOf } from "../format.js";
import { labelOf } from "../parts/choosing.js";
import { anyOf, hitPanel, nearestWords, stepThroughHits, verdict } from "../parts/hits.js";
import { segmented } from "../parts/layout.js";
import { QueryForm } from "../parts/query.js";
import { Results } from "../parts/results.js";
import { gains, legend } from "../parts/score.js";
import { empty, notices, toast } from "../parts/states.js";
import { kept } from "../visits.js";

export const title = "Search";

const PAGE = 10;
const TYPING_MS = 250;
const BOX = { label: "Query", placeholder: "Words, a name or an error", allowsAll: true };
const MODES = [
  ["", "Hybrid"],
  ["keyword", "Keyword"],
  ["vector", "Meaning"],
];

export function show(main, parameters, signal) {
  const form = new QueryForm(parameters, BOX, options(parameters));
  // `memory.found` is the first reply, with the hits of later pages added.
  const [results, memory] = [new Results(form, signal), kept()];
  let limit = Number(parameters.limit) || PAGE;
  let timer;

  async function search(isUnchanged) {
    clearTimeout(timer);
    if (signal.aborted) return;
    const { asked } = form;
    rewrite("search", { ...asked, limit: limit > PAGE && limit });
    if (!results.begin(emptyState())) return;
    if (!isUnchanged) {
      memory.found = await results.request("search", { ...bodyOf(asked), limit }, "Searching");
    }
    if (memory.found) draw(memory.found, asked);
  }

  function draw(found, asked) {
    const addressOf = (q) => link("search", { ...asked, q });
    if (!found.total) {
      return fill(results.element, notices(found.warnings), noHits(found, asked, addressOf));
    }
    const scale = Math.max(...found.hits.map(({ signals }) => gains(signals)));
    const panelOf = (shown) => hitPanel(shown, !asked.repo && repoLabel(shown.repo), scale);
    const tally = el("p", { role: "status" }, extent(found));
    const button = el("button.button.more", { onclick: more, hidden: isWhole(found) }, "Show more");

    async function more() {
      if (results.element.ariaBusy) return;
      const body = { ...bodyOf(asked), limit: PAGE, offset: limit };
      const page = await results.request("search", body, "Searching", toast);
      if (!page) return;
      // An edit between two pages can move a hit from the one to the other.
      const known = new Set(found.hits.map(keyOf));
      const added = page.hits.filter((shown) => !known.has(keyOf(shown)));
      const panels = added.map(panelOf);
      found.hits.push(...added);
      [found.total, limit] = [page.total, limit + PAGE];
      rewrite("search", { ...asked, limit });
      fill(tally, extent(found));
      button.before(...panels);
      button.hidden = isWhole(found);
      panels[0]?.querySelector("a").focus({ preventScroll: true });
    }

    fill(
      results.element,
      notices(found.warnings),
      verdict(found, addressOf),
      el("div.tally", tally, legend()),
      found.hits.map(panelOf),
      button,
    );
  }

  const isWhole = (found) => limit >= found.total;

  function repoLabel(id) {
    const repo = form.repos.find((each) => each.id === id);
    return repo ? labelOf(repo, form.repos) : id;
  }

  function searchAnew(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      limit = PAGE;
      search(false);
    }, delay);
  }

  form.element.addEventListener("submit", () => searchAnew(0));
  form.element.addEventListener("input", ({ target }) => {
    searchAnew(target === form.box ? TYPING_MS : 0);
  });
  fill(main, el("h1.unseen", title), form.element, results.element);
  main.addEventListener("keydown", stepThroughHits, { signal });
  return results.run(search);
}

const options = ({ mode = "", "no-tests": noTests }) => [
  segmented("mode", "Match by", MODES, mode),
  el(
    "label.check",
    el("input", { type: "checkbox", name: "no-tests", checked: Boolean(noTests) }),
    "Hide tests",
  ),
];

const bodyOf = (asked) => ({
  query: asked.q,
  repo: asked.repo,
  mode: asked.mode || "hybrid",
  exclude_tests: "no-tests" in asked,
});

const keyOf = ({ repo, hit }) => `${repo} ${hit.id}`;

const extent = ({ hits, total }) => partOf("The best", hits.length, total, "hit");

const emptyState = () =>
  empty(
    "search",
    "Find code by what it does",
    "Ask in plain words, such as “where are failed requests retried”. A name or a pasted error works too.",
    el(
      "p.keys",
      el("kbd", "/"),
      "search",
      el("kbd", "↑"),
      el("kbd", "↓"),
      "move",
      el("kbd", "Enter"),
      "open",
    ),
  );

function noHits({ suggestions }, asked, addressOf) {
  const ways = [
    "other words",
    asked.mode && "hybrid matching",
    "no-tests" in asked && "showing tests",
    asked.repo && "another repository",
  ];
  const advice = `Nothing in the index matches. Try ${anyOf(ways.filter(Boolean))}.`;
  return empty("search", "No hits", advice, nearestWords(suggestions, addressOf));
}
