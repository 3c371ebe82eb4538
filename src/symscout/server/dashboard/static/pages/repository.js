// One repository: its statistics, and the files that were left out.

import { link } from "../address.js";
import { Refusal, get, view } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { bytes, count, number } from "../format.js";
import { icon } from "../parts/icons.js";
import {
  breakable,
  facts,
  figures,
  header,
  panel,
  pathText,
  stateLabel,
  table,
  when,
} from "../parts/layout.js";
import { progress, runningJob } from "../parts/progress.js";
import { backToRepositories, empty, failure, loading, notices } from "../parts/states.js";
import { upkeepButtons } from "../parts/upkeep.js";
import { poll } from "../polling.js";

export const title = "Repository";
export const parent = "repositories";

const MOST_NOTES = 1000;
const NO_STATISTICS = {
  missing: [
    "warning",
    "Its folder is gone",
    "It was moved or deleted. Delete the index to free its space.",
  ],
  "not indexed": [
    "repositories",
    "Not indexed yet",
    "Index it now, or let the first search do so.",
  ],
};

export async function show(main, { repo: id }, signal) {
  const [top, body] = [el("div"), el("div.stack")];
  fill(main, top, body);
  let drawn;
  await poll(signal, async () => {
    const [{ repos }, { jobs }] = await Promise.all([get("repos", signal), get("jobs", signal)]);
    const repo = repos.find((each) => each.id === id);
    if (!repo) return refill(main, unregistered());
    if (!top.isConnected) fill(main, top, body);
    document.title = `${repo.name} · symscout`;
    const ownJobs = jobs.filter((job) => job.repo === id);
    refill(top, heading(repo, ownJobs));
    // Statistics open the repository, so they are asked for only when it has changed.
    const version = `${repo.state} ${repo.updated_at} ${ownJobs[0]?.id}`;
    if (version !== drawn) await drawBody(body, repo, signal);
    drawn = version;
    return repo.state === "indexing";
  });
}

const unregistered = () =>
  empty(
    "repositories",
    "No such repository",
    "Its index may have been deleted.",
    backToRepositories(),
  );

function heading(repo, jobs) {
  const job = runningJob(jobs, repo);
  const leave = () => location.replace(link("repositories"));
  return [
    header(
      [repo.name, job ? progress(job) : stateLabel(repo.state)],
      pathText(repo.path),
      repo.state !== "missing" &&
        el(
          "a.button",
          { id: "search-it", href: link("search", { repo: repo.id }) },
          icon("search"),
          "Search",
        ),
      upkeepButtons(repo, leave),
    ),
    jobs[0]?.error ? notices([`The last job failed. ${jobs[0].error}`]) : null,
  ];
}

async function drawBody(body, repo, signal) {
  if (repo.state in NO_STATISTICS) return fill(body, empty(...NO_STATISTICS[repo.state]));
  const isIndexing = repo.state === "indexing";
  if (!body.querySelector(".figures")) {
    fill(body, loading(isIndexing ? "Statistics follow once it is indexed" : "Reading the index"));
  }
  if (isIndexing) return;
  try {
    fill(body, statistics(await view("stats", { repo: repo.id, limit: MOST_NOTES }, signal)));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(body, failure(error));
  }
}

function statistics(stats) {
  const languages = Object.entries(stats.languages).map(([name, of]) => ({ name, ...of }));
  languages.sort((a, b) => b.lines - a.lines);
  const skipped = fileNotes("Skipped files", stats.skipped, stats.skipped_total);
  const unparsed = fileNotes("Parse problems", stats.parse_failures, stats.parse_failures_total);
  return [
    notices(stats.warnings),
    figures([
      ["Files", number(stats.files)],
      ["Lines", number(languages.reduce((total, each) => total + each.lines, 0))],
      ["Symbols", number(stats.symbols)],
      ["Edges", number(stats.edges)],
      ["On disk", bytes(stats.size_bytes)],
    ]),
    el("div.columns", panel("Languages", null, languageTable(languages)), indexFacts(stats)),
    skipped,
    stats.parse_failures_total > 0 && unparsed,
  ];
}

function languageTable(languages) {
  if (!languages.length) return el("p.nothing", "There are no files to index.");
  const share = ({ lines }) =>
    el("span.bar", el("i", { "--share": lines / (languages[0].lines || 1) }));
  return table(
    [
      ["Language", ({ name }) => name],
      ["", share, "wide"],
      ["Lines", ({ lines }) => number(lines), "number"],
      ["Files", ({ files }) => number(files), "number"],
      ["Symbols", ({ symbols }) => number(symbols), "number"],
    ],
    languages,
  );
}

function indexFacts({ model, backend, embedded, served, ...stats }) {
  const filling = embedded < 1 ? `, ${Math.round(embedded * 100)}% embedded` : "";
  const quoted = `${count(served.tokens, "token")} in ${count(served.replies, "reply", "replies")}`;
  return panel(
    "Index",
    null,
    facts([
      ["Updated", when(stats.updated_at)],
      ["Watcher", stats.watcher],
      [
        "Model",
        backend === "none" ? "none; search is by keyword" : `${model} (${backend})${filling}`,
      ],
      ["Source served", served.replies ? quoted : "none yet"],
      ["Location", el("code", breakable(stats.location))],
    ]),
  );
}

function fileNotes(heading, notes, total) {
  const columns = [
    ["File", ({ path }) => pathText(path), "fills"],
    ["Reason", ({ reason }) => reason],
  ];
  const extent = notes.length < total ? `The first ${number(notes.length)} of ` : "";
  const content = total
    ? el("div.capped", table(columns, notes))
    : el("p.nothing", "None. Every file that is not ignored is indexed.");
  return panel(heading, total > 0 && extent + count(total, "file"), content);
}
