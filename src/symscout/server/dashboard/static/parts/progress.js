// How far a job has come, and what that makes of its repository's state.

import { el } from "../dom.js";
import { count, number } from "../format.js";
import { stateLabel } from "./layout.js";

const MODEL_WORK = { embedding: "embedded", describing: "described" };

export const isIndexing = (job) => !(job.kind in MODEL_WORK);

export const isAnyIndexing = (jobs) =>
  jobs.some((job) => job.state === "running" && isIndexing(job));

/** A bar with no `max` has no end. */
function bar(label, text, value, max) {
  const attributes = { "aria-label": label, ...(max && { value, max }) };
  return el("div.progress", el("progress", attributes), el("span", text));
}

/** Rounded down, so that 100% means all. */
export const shareDone = ({ kind, units_done: done, units_total: total }) =>
  `${Math.floor((100 * done) / (total || 1))}% ${MODEL_WORK[kind]}`;

export function progress(job) {
  if (!isIndexing(job)) return bar(job.kind, shareDone(job), job.units_done, job.units_total);
  const { files_done: done, files_total: total } = job;
  // Only parsing is counted, and not the steps before and after it.
  if (done >= total) return bar("Indexing", total ? "Linking and storing" : "Listing files");
  return bar("Indexing", `${number(done)} of ${count(total, "file")}`, done, total);
}

const runningJobs = (jobs, repo) =>
  jobs.filter((job) => job.repo === repo.id && job.state === "running");

/** The job that is indexing a repository. */
export const runningJob = (jobs, repo) => runningJobs(jobs, repo).find(isIndexing);

export const embeddingJob = (jobs, repo) =>
  runningJobs(jobs, repo).find((job) => job.kind === "embedding");

/** Its state as a label, or a bar while it is indexed. A model's work leaves it ready for use. */
export function repositoryState(repo, jobs) {
  const job = runningJob(jobs, repo);
  if (job) return progress(job);
  const hasFailed = repo.error && repo.state !== "missing" && repo.state !== "indexing";
  return [stateLabel(hasFailed ? "failed" : repo.state), runningJobs(jobs, repo).map(progress)];
}
