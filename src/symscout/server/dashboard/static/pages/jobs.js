// The daemon's jobs: indexing, and the models' work after it.

import { link } from "../address.js";
import { reposAndJobs } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { capitalised, count, duration, fileName, number } from "../format.js";
import { header, pathText, stateLabel, table, when } from "../parts/layout.js";
import { isAnyIndexing, isIndexing, progress, shareDone } from "../parts/progress.js";
import { backToRepositories, empty, prose } from "../parts/states.js";
import { poll } from "../polling.js";

export const title = "Jobs";

/** A library has no page, nor has a repository that was deleted. */
function subject(job, repos) {
  const name = job.title === job.path ? fileName(job.path) : job.title;
  const target = { id: `job-${job.id}`, href: link("repository", { repo: job.repo }) };
  return [
    repos.some(({ id }) => id === job.repo) ? el("a.name", target, name) : el("span.name", name),
    pathText(job.path),
    job.state === "failed" && el("span.error", prose(job.error)),
    job.state === "cancelled" && el("span.reason", job.error),
  ];
}

function outcome(job) {
  if (job.state === "running") return progress(job);
  if (!isIndexing(job)) return shareDone(job);
  if (job.state !== "done") return "–";
  if (job.kind !== "update") return `${count(job.files_done, "file")} read`;
  const changes = ["added", "modified", "removed"].filter((change) => job[change]);
  const text = changes.map((change) => `${number(job[change])} ${change}`).join(", ");
  return text || (job.parsed ? `${count(job.parsed, "file")} read` : "Nothing had changed");
}

const columns = (repos) => [
  ["Repository", (job) => subject(job, repos), "fills"],
  ["Kind", ({ kind }) => capitalised(kind)],
  ["State", (job) => stateLabel(job.state)],
  ["Progress", outcome],
  ["Time", (job) => duration(job.seconds), "number"],
  ["Started", (job) => when(job.started_at), "faint"],
];

export async function show(main, _parameters, signal) {
  const body = el("div");
  fill(main, header(title, "The latest indexing and embedding, newest first."), body);
  await poll(signal, async () => {
    const { repos, jobs } = await reposAndJobs(signal);
    const none = empty(
      "jobs",
      "No jobs yet",
      "One runs when a repository is indexed, and after its files change.",
      backToRepositories(),
    );
    refill(body, jobs.length ? el("section.panel", table(columns(repos), jobs)) : none);
    return isAnyIndexing(jobs);
  });
}
