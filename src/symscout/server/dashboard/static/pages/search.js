// Search, in one repository or all of them.

import { link, rewrite } from "../address.js";
import { Outage, get, view } from "../api.js";
import { el, fill } from "../dom.js";
import { count, nameOf, number, place } from "../format.js";
import { codeBlock } from "../parts/code.js";
import { icon } from "../parts/icons.js";
import { kindLabel, pathText, segmented } from "../parts/layout.js";
import { gains, legend, scoreBar, scoreTable } from "../parts/score.js";
import { empty, failure, loading, noRepositories, notices } from "../parts/states.js";
import { nudge } from "../polling.js";

export const title = "Search";

const PAGE = 10;
const TYPING_MS = 250;
const MODES = [
  ["", "Hybrid"],
  ["keyword", "Keyword"],
  ["vector", "Meaning"],
];

export async function show(main, parameters, signal) {
  const { repos } = await get("repos", signal);
  const heading = el("h1.unseen", title);
  if (!repos.length) return fill(main, heading, noRepositories());
  const [form, results] = [searchForm(repos, parameters), el("div.stack.results")];
  let asking = new AbortController();
  let timer;

  async function search(limit = PAGE) {
    clearTimeout(timer);
    if (signal.aborted) return;
    asking.abort();
    asking = new AbortController();
    const asked = Object.fromEntries(new FormData(form));
    rewrite("search", { ...asked, limit: limit > PAGE && limit });
    results.ariaBusy = null;
    if (!asked.q.trim()) return fill(results, invitation());
    if (!results.querySelector(".hit")) fill(results, loading("Searching"));
    results.ariaBusy = true;
    try {
      const body = {
        query: asked.q,
        repo: asked.repo,
        mode: asked.mode || "hybrid",
        exclude_tests: "no-tests" in asked,
        limit,
      };
      const found = await view("search", body, AbortSignal.any([signal, asking.signal]));
      fill(
        results,
        notices(found.warnings),
        found.total ? hitList(found, repos, !asked.repo, more) : noHits(asked),
      );
    } catch (error) {
      if (error.name === "AbortError") return;
      fill(results, failure(error));
      if (error instanceof Outage) nudge();
    }
    results.ariaBusy = null;
  }

  async function more(shown) {
    await search(shown + PAGE);
    results.querySelectorAll(".hit h2 a")[shown]?.focus();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => search(), target === form.q ? TYPING_MS : 0);
  });
  fill(main, heading, form, results);
  main.addEventListener("keydown", (event) => step(event, main), { signal });
  form.q.focus();
  await search(Number(parameters.limit) || PAGE);
}

function searchForm(repos, { q = "", repo = "", mode = "", "no-tests": noTests }) {
  const hasNamesake = (one) => repos.some((other) => other !== one && other.name === one.name);
  const option = (each) =>
    el(
      "option",
      { value: each.id, selected: each.id === repo || repos.length === 1 },
      hasNamesake(each) ? each.path : each.name,
    );
  const box = {
    id: "query",
    type: "search",
    name: "q",
    value: q,
    placeholder: "Ask a question, or give a name",
    "aria-label": "Query",
    autocomplete: "off",
    spellcheck: "false",
  };
  return el(
    "form.search",
    { role: "search" },
    el("div.query", icon("search"), el("input", box)),
    el(
      "div.select",
      el(
        "select.button",
        { name: "repo", "aria-label": "Repository" },
        repos.length > 1 && el("option", { value: "" }, "All repositories"),
        repos.map(option),
      ),
      icon("chevron"),
    ),
    segmented("mode", "Match by", MODES, mode),
    el(
      "label.check",
      el("input", { type: "checkbox", name: "no-tests", checked: Boolean(noTests) }),
      "Hide tests",
    ),
  );
}

/** The arrow keys move between the box and the hits. */
function step(event, main) {
  const stops = [...main.querySelectorAll("#query, .hit h2 a")];
  const [from, by] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (from < 0 || !stops[from + by] || event.isComposing) return;
  event.preventDefault();
  stops[from + by].focus();
}

function hitList({ hits, total }, repos, isPooled, more) {
  const scale = Math.max(...hits.map(({ signals }) => gains(signals)));
  const nameOfRepo = (id) => isPooled && repos.find((repo) => repo.id === id)?.name;
  const extent = hits.length < total ? `The best ${number(hits.length)} of ` : "";
  return [
    el("div.tally", el("p", { role: "status" }, extent + count(total, "hit")), legend()),
    hits.map((shown) => hitPanel(shown, nameOfRepo(shown.repo), scale)),
    hits.length < total &&
      el("button.button.more", { onclick: () => more(hits.length) }, "Show more"),
  ];
}

function hitPanel({ repo, hit, code, signals }, repoName, scale) {
  const isPart = hit.start_line !== hit.symbol_start_line;
  const href = link("symbol", { repo, id: hit.id, line: isPart && hit.start_line });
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
  const name = el("h2", el("a", { href }, nameOf(hit)), kindLabel(hit.kind));
  const where = el("p.where", repoName && el("span.tag", repoName), pathText(place(hit)));
  return el(
    "article.panel.hit",
    el("header", el("div", name, where), score),
    reasons,
    codeBlock(code),
  );
}

const invitation = () =>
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

function noHits(asked) {
  const ways = [
    "other words",
    asked.mode && "hybrid matching",
    "no-tests" in asked && "showing tests",
    asked.repo && "another repository",
  ];
  const advice = new Intl.ListFormat("en", { type: "disjunction" }).format(ways.filter(Boolean));
  return empty("search", "No hits", `Nothing in the index matches. Try ${advice}.`);
}
