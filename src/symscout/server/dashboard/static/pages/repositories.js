// Every registered repository.

import { link } from "../address.js";
import { reposAndJobs } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { bytes, number } from "../format.js";
import { indexButtons } from "../parts/index_buttons.js";
import { figures, header, pathText, table, when } from "../parts/layout.js";
import { repositoryState } from "../parts/progress.js";
import { noRepositories, prose } from "../parts/states.js";
import { poll } from "../polling.js";

export const title = "Repositories";

export async function show(main, _parameters, signal) {
  const body = el("div.stack");
  fill(main, header(title, "What is indexed. Edits are taken in before every answer."), body);
  await poll(signal, async () => {
    const { repos, jobs } = await reposAndJobs(signal);
    refill(body, repos.length ? [totals(repos), list(repos, jobs)] : noRepositories());
    return repos.some((repo) => repo.state === "indexing");
  });
}

function totals(repos) {
  const sum = (field) => repos.reduce((total, repo) => total + repo[field], 0);
  return figures([
    ["Repositories", number(repos.length)],
    ["Files", number(sum("files"))],
    ["Symbols", number(sum("symbols"))],
    ["On disk", bytes(sum("size_bytes"))],
  ]);
}

function list(repos, jobs) {
  const name = (repo) => [
    el("a.name", { id: `open-${repo.id}`, href: link("repository", { repo: repo.id }) }, repo.name),
    pathText(repo.path),
    repo.error !== "" && el("span.error", prose(repo.error)),
  ];
  const state = (repo) => el("div.states", repositoryState(repo, jobs));
  const onceIndexed = (cell) => (repo) => (repo.updated_at ? cell(repo) : "–");
  const columns = [
    ["Repository", name, "fills"],
    ["State", state],
    ["Files", onceIndexed((repo) => number(repo.files)), "number"],
    ["Symbols", onceIndexed((repo) => number(repo.symbols)), "number"],
    ["On disk", onceIndexed((repo) => bytes(repo.size_bytes)), "number"],
    ["Updated", onceIndexed((repo) => when(repo.updated_at)), "faint"],
    [el("span.unseen", "Actions"), (repo) => el("div.actions.compact", indexButtons(repo))],
  ];
  return el("section.panel", table(columns, repos));
}
