// The daemon's indexing jobs.

import { link } from "../address.js";
import { get } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { count, duration, fileName } from "../format.js";
import { header, pathText, stateLabel, table, when } from "../parts/layout.js";
import { progress } from "../parts/progress.js";
import { backToRepositories, empty } from "../parts/states.js";
import { poll } from "../polling.js";

export const title = "Jobs";

const repository = (job) => [
  el(
    "a.name",
    { id: `job-${job.id}`, href: link("repository", { repo: job.repo }) },
    fileName(job.path),
  ),
  job.error ? el("span.error", job.error) : pathText(job.path),
];

function outcome(job) {
  if (job.state === "running") return progress(job);
  if (job.files_done) return `${count(job.files_done, "file")} read`;
  return job.state === "done" ? "Nothing to read" : "–";
}

const COLUMNS = [
  ["Repository", repository, "fills"],
  ["Kind", (job) => (job.full ? "Rebuild" : "Update")],
  ["State", (job) => stateLabel(job.state)],
  ["Progress", outcome],
  ["Time", (job) => duration(job.seconds), "number"],
  ["Started", (job) => when(job.started_at), "faint"],
];

export async function show(main, _parameters, signal) {
  const body = el("div");
  fill(main, header(title, "Indexing since the daemon started, newest first."), body);
  await poll(signal, async () => {
    const { jobs } = await get("jobs", signal);
    const none = empty(
      "jobs",
      "No jobs yet",
      "One runs when a repository is opened or re-indexed.",
      backToRepositories(),
    );
    refill(body, jobs.length ? el("section.panel", table(COLUMNS, jobs)) : none);
    return jobs.some((job) => job.state === "running");
  });
}
