// What the pages of a file, a symbol and its uses share: loading, their place, and source.

import { current, link } from "../address.js";
import { Refusal, get, view } from "../api.js";
import { el, fill } from "../dom.js";
import { count, number, place } from "../format.js";
import { restorePlace } from "../visits.js";
import { labelOf, unclearRepository } from "./choosing.js";
import { codeBlock } from "./code.js";
import { panel, pathText } from "./layout.js";
import { fileLink, originTag, ownPath } from "./places.js";
import { failure, loading } from "./states.js";

const ROWS_ABOVE_MARK = 5;

/** Ask for a view, and fill the page with `draw(found)`. The reply gains `repos`. */
export async function read(main, name, body, signal, draw) {
  fill(main, loading("Reading"));
  const { repos } = await get("repos", signal);
  const obstacle = unclearRepository(repos, body.repo);
  if (obstacle) return fill(main, obstacle);
  try {
    fill(main, draw({ ...(await view(name, body, signal)), repos }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return fill(main, refusal(error, body));
  }
  if (restorePlace()) return;
  const marks = main.querySelectorAll(".marked");
  for (const mark of marks) {
    mark.closest(".tall").scrollTop = mark.offsetTop - ROWS_ABOVE_MARK * mark.offsetHeight;
  }
  if (marks.length || body.start) {
    main.querySelector(".panel:has(> .source)")?.scrollIntoView({ block: "nearest" });
  }
}

function refusal(error, { repo, symbol, path }) {
  const { page } = current();
  const candidate = (text) =>
    el("li", el("a", { href: link(page, { repo, [path ? "path" : "id"]: text }) }, text));
  const search = link("search", { q: (symbol ?? path).split("::").at(-1), repo });
  return failure(
    error,
    el("ul.candidates", error.candidates.map(candidate)),
    el("a.button", { href: search }, "Search for it"),
  );
}

/** The repository, any library, and the file. With lines, the file is a link to them. */
export function locationLine(found, { path, start_line: start, end_line: end }) {
  const repo = found.repos.find((each) => each.id === found.repo);
  const text = ownPath(found, path);
  const cited = place({ path: text, start_line: start, end_line: end });
  return el(
    "span.where",
    el("a.tag", { href: link("repository", { repo: repo.id }) }, labelOf(repo, found.repos)),
    originTag(found, path),
    start
      ? el("a.path", { href: fileLink(found, path, start), title: text }, cited)
      : pathText(text),
  );
}

/** Very long source comes in parts, which have addresses of their own. */
export function sourcePanel({ first, last, code, earlier }, language, line) {
  const { page, parameters } = current();
  const part = (text, start) => el("a", { href: link(page, { ...parameters, start }) }, text);
  if (!code.length) return panel("Source", language, el("p.nothing", "The file is empty."));
  const [top, bottom] = [code[0].number, code.at(-1).number];
  const extent =
    earlier || bottom < last
      ? `lines ${number(top)} to ${number(bottom)}`
      : count(last - first + 1, "line");
  const block = codeBlock(code, Number(line));
  Object.assign(block, { tabIndex: 0, role: "region", ariaLabel: "Source" });
  block.classList.add("source", "tall");
  const aside = el(
    "span.parts",
    el("span", `${language} · ${extent}`),
    earlier && part("Earlier lines", earlier),
    bottom < last && part("Later lines", bottom + 1),
  );
  return panel("Source", aside, block);
}
