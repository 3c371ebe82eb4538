// How far a job has come.

import { el } from "../dom.js";
import { count, number } from "../format.js";

export function progress({ files_done: done, files_total: total }) {
  // Only parsing is counted. The steps before and after it get a bar with no end.
  const isCounting = done < total;
  const uncounted = total ? "Linking and embedding" : "Listing files";
  const text = isCounting ? `${number(done)} of ${count(total, "file")}` : uncounted;
  const bar = el("progress", {
    "aria-label": "Indexing",
    ...(isCounting && { value: done, max: total }),
  });
  return el("div.progress", bar, el("span", text));
}

export const runningJob = (jobs, repo) =>
  jobs.find((job) => job.repo === repo.id && job.state === "running");
