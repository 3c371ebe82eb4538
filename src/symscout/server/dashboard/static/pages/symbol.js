// One symbol: its callers and callees, its source and its card.

import { link } from "../address.js";
import { Refusal, get, view } from "../api.js";
import { el, fill } from "../dom.js";
import { count, nameOf, number, place } from "../format.js";
import { callPicture } from "../parts/calls.js";
import { cardPanel } from "../parts/card.js";
import { codeBlock } from "../parts/code.js";
import { header, kindLabel, panel, pathText } from "../parts/layout.js";
import { failure, loading, notices } from "../parts/states.js";

export const title = "Symbol";
export const parent = "search";

export async function show(main, { repo, id = "", line }, signal) {
  fill(main, loading("Reading the symbol"));
  try {
    const [found, { repos }] = await Promise.all([
      view("symbol", { repo, symbol: id }, signal),
      get("repos", signal),
    ]);
    draw(main, repos.find((each) => each.id === repo) ?? repos[0], found, Number(line));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const candidate = (id) => el("li", el("a", { href: link("symbol", { repo, id }) }, id));
    const search = link("search", { q: id.split("::").at(-1), repo });
    fill(
      main,
      failure(
        error,
        el("ul.candidates", error.candidates.map(candidate)),
        el("a.button", { href: search }, "Search for it"),
      ),
    );
  }
}

function draw(main, repo, found, line) {
  const { symbol, card } = found;
  document.title = `${nameOf(symbol)} · symscout`;
  const where = el(
    "span.where",
    el("a.tag", { href: link("repository", { repo: repo.id }) }, repo.name),
    pathText(place(symbol)),
  );
  const source = sourcePanel(found, line);
  const hasCalls =
    card &&
    (found.callers.total ||
      found.callees.total ||
      found.callers.possible ||
      found.callees.possible) > 0;
  fill(
    main,
    header([el("code", nameOf(symbol)), kindLabel(symbol.kind)], where),
    el(
      "div.stack",
      notices(found.warnings),
      card?.summary
        ? el("p.summary", card.summary, card.summary_is_generated && el("span.tag", "generated"))
        : null,
      hasCalls && callPicture(repo.id, found),
      card ? el("div.columns", source, cardPanel(repo.id, card)) : source,
    ),
  );
  const marked = source.querySelector(".marked");
  if (marked) marked.closest(".code").scrollTop = marked.offsetTop - 4 * marked.offsetHeight;
}

function sourcePanel({ symbol, code }, line) {
  const missing = symbol.end_line - (code.at(-1)?.number ?? symbol.end_line);
  const extent = missing > 0 ? `the first ${number(code.length)} of ` : "";
  const block = codeBlock(code, line);
  Object.assign(block, { tabIndex: 0, role: "region", ariaLabel: "Source" });
  block.classList.add("source");
  return panel(
    "Source",
    `${symbol.language} · ${extent}${count(code.length + missing, "line")}`,
    block,
  );
}
