// One repository: its statistics, and the files that were left out.

import { link } from "../address.js";
import { Refusal, reposAndJobs, view } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { bytes, count, number, partOf } from "../format.js";
import { icon } from "../parts/icons.js";
import { indexButtons } from "../parts/index_buttons.js";
import {
  breakable,
  facts,
  figures,
  header,
  panel,
  pathText,
  table,
  when,
} from "../parts/layout.js";
import { embeddingJob, repositoryState, shareDone } from "../parts/progress.js";
import {
  backToRepositories,
  empty,
  failure,
  loading,
  noSuchRepository,
  notices,
} from "../parts/states.js";
import { poll } from "../polling.js";

export const title = "Repository";
export const parent = "repositories";

const MOST_NOTES = 1000;
const STATISTICS_MS = 30_000;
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
  let latest;
  await poll(signal, async () => {
    const { repos, jobs } = await reposAndJobs(signal);
    const repo = repos.find((each) => each.id === id);
    if (!repo) {
      latest = null;
      return refill(main, noSuchRepository(backToRepositories()));
    }
    if (!top.isConnected) fill(main, top, body);
    document.title = `${repo.name} · symscout`;
    refill(top, heading(repo, jobs));
    if (!latest) refill(body, placeholder(repo));
    if (repo.state === "indexed") latest = await freshStatistics(latest, repo, jobs, signal);
    else if (repo.state !== "indexing") latest = null;
    refill(body, content(repo, latest, embeddingJob(jobs, repo)));
    return repo.state === "indexing";
  });
}

/**
 * Reading them counts as a use of the repository, which puts off its maintenance. So they are read
 * after each job, and otherwise only now and then, for the edits that no watcher has seen.
 */
async function freshStatistics(latest, repo, jobs, signal) {
  const lastDone = jobs.find((job) => job.repo === repo.id && job.state === "done");
  const version = JSON.stringify([repo.updated_at, repo.error, lastDone?.id]);
  if (latest?.version === version && Date.now() - latest.time < STATISTICS_MS) return latest;
  const stamp = { version, time: Date.now() };
  try {
    return { ...stamp, stats: await view("stats", { repo: repo.id, limit: MOST_NOTES }, signal) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...stamp, error };
  }
}

function content(repo, latest, embedding) {
  if (latest?.error) return failure(latest.error);
  if (!latest) return placeholder(repo);
  const failures = repo.error ? [`The last job failed. ${repo.error}`] : [];
  return [notices(failures), statistics(latest.stats, embedding)];
}

function placeholder(repo) {
  if (repo.state === "not indexed" && repo.error) return failure({ message: repo.error });
  if (repo.state in NO_STATISTICS) return empty(...NO_STATISTICS[repo.state]);
  const isIndexing = repo.state === "indexing";
  return loading(isIndexing ? "Statistics follow once it is indexed" : "Reading the index");
}

function heading(repo, jobs) {
  const leave = () => location.replace(link("repositories"));
  const open = (page, text) =>
    el("a.button", { id: `${page}-it`, href: link(page, { repo: repo.id }) }, icon(page), text);
  return header(
    [repo.name, repositoryState(repo, jobs)],
    pathText(repo.path),
    repo.state !== "missing" && [open("map", "Map"), open("search", "Search")],
    indexButtons(repo, leave),
  );
}

function statistics(stats, embedding) {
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
    el(
      "div.columns",
      panel("Languages", null, languageTable(languages)),
      indexFacts(stats, embedding),
    ),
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

function indexFacts({ model, backend, embedded, served, ...stats }, embedding) {
  const share = embedding ? shareDone(embedding) : `${Math.round(embedded * 100)}% embedded`;
  const isPartial = embedding || embedded < 1;
  const quoted = `${count(served.tokens, "token")} in ${count(served.replies, "reply", "replies")}`;
  return panel(
    "Index",
    null,
    facts([
      ["Updated", when(stats.updated_at)],
      ["Watcher", stats.watcher],
      ["Model", backend === "none" ? "none; search is by keyword" : `${model} (${backend})`],
      [
        "Vectors",
        backend !== "none" && [share, isPartial && el("small", "Searches improve as it fills in.")],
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
  const content = total
    ? el("div.capped", table(columns, notes))
    : el("p.nothing", "None. Every file that is not ignored is indexed.");
  return panel(heading, total > 0 && partOf("The first", notes.length, total, "file"), content);
}
