// A question, answered with the lines that decide it.

import { link, rewrite } from "../address.js";
import { el, fill } from "../dom.js";
import { fileName, place } from "../format.js";
import { codeBlock } from "../parts/code.js";
import { matchLabel } from "../parts/confidence.js";
import { stepThroughHits } from "../parts/hits.js";
import { breakable, facts, panel, pathText } from "../parts/layout.js";
import { nameIn, originTag, ownPath, symbolLink } from "../parts/places.js";
import { QueryForm } from "../parts/query.js";
import { Results } from "../parts/results.js";
import { command, empty, notices, prose } from "../parts/states.js";
import { kept } from "../visits.js";

export const title = "Ask";

const BOX = { label: "Question", placeholder: "A question about the code", allowsAll: false };
const SHORT_HASH = 8;
const COVERAGE = {
  complete: "This very likely answers the question.",
  partial: "This is a partial answer.",
  no_hits: "Nothing was found.",
};
// The address of the page that shows what an operation would return, from its arguments.
const PAGES = {
  get_definition: (repo, { symbol }) => link("symbol", { repo, id: symbol }),
  get_call_hierarchy: (repo, { symbol }) => link("symbol", { repo, id: symbol }),
  find_references: (repo, { symbol, min_confidence: least }) =>
    link("uses", { repo, id: symbol, guesses: least === 0 && "on" }),
  search_code: (repo, { query }) => link("search", { repo, q: query }),
};

export function show(main, parameters, signal) {
  const form = new QueryForm(parameters, BOX, el("button.button", "Ask"));
  const [results, memory] = [new Results(form, signal), kept()];

  async function ask(isUnchanged) {
    const { q, repo } = form.asked;
    rewrite("ask", { repo, q });
    if (!results.begin(emptyState())) return;
    if (!isUnchanged) memory.found = await results.request("ask", { repo, question: q }, "Reading");
    if (memory.found) fill(results.element, answerOf(memory.found));
  }

  form.element.addEventListener("submit", () => ask(false));
  form.element.addEventListener("input", ({ target }) => target !== form.box && ask(false));
  fill(main, el("h1.unseen", title), form.element, results.element);
  main.addEventListener("keydown", stepThroughHits, { signal });
  return results.run(ask);
}

const emptyState = () =>
  empty(
    "ask",
    "Ask, and read the lines that decide it",
    "Try “how are sessions signed”, “who calls save” or “what breaks if I change Cart.total”. The answer is quoted source, and says what it lacks.",
  );

function answerOf(found) {
  const { commits, commands } = found.answer;
  const section = ([heading, quoted]) =>
    panel(
      heading,
      null,
      quoted.map((each) => quotation(found, each)),
    );
  return [
    notices(found.warnings),
    finding(found),
    [...Map.groupBy(found.quoted, ({ heading }) => heading)].map(section),
    commits.map(commitPanel),
    commands.map(command),
  ];
}

function finding({ repo, answer }) {
  const { status, missing } = answer.coverage;
  const further = answer.follow_up.filter(({ operation }) => operation in PAGES);
  const step = ({ why, operation, arguments: given }) =>
    el("li", el("a", { href: PAGES[operation](repo, given) }, why));
  const isOff = answer.match === "weak" && status === "partial";
  const meaning = isOff ? "This is probably not the answer." : COVERAGE[status];
  const lack = (what) => el("li", prose(what));
  return el(
    "section.panel.finding",
    { role: "status" },
    el("p.verdict", matchLabel(answer.match), el("span", meaning)),
    el("p.summary", prose(answer.finding)),
    missing.length + further.length > 0 &&
      facts([
        ["Missing", missing.length > 0 && el("ul", missing.map(lack))],
        ["See also", further.length > 0 && el("ul", further.map(step))],
      ]),
  );
}

function quotation(found, { first: { symbol: id, path, note }, code }) {
  const [start, end] = [code[0].number, code.at(-1).number];
  const href = symbolLink(found, { id, path }, start);
  const name = el("h3", el("a", { href }, breakable(nameIn(id, path) || fileName(path))));
  const cited = place({ path: ownPath(found, path), start_line: start, end_line: end });
  const where = el("p.where", originTag(found, path), pathText(cited));
  const top = el("header", name, where, note ? el("div.aside", note) : null);
  return el("article.hit.quotation", top, codeBlock(code));
}

const commitPanel = ({ reason, cite, hash, date, author, subject, body }) =>
  panel(
    `The commit that ${reason} ${cite}`,
    el("code", hash.slice(0, SHORT_HASH)),
    facts([
      ["Subject", [subject, body ? el("small", body) : null]],
      ["By", `${author}, ${date}`],
    ]),
  );
