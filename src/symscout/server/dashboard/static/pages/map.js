// The map of a repository, from its folders down to its symbols.

import { link } from "../address.js";
import { Refusal, reposAndJobs, view } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { fillWithMap } from "../map/content.js";
import { labelOf, reposNamed, unclearRepository } from "../parts/choosing.js";
import { progress, runningJob } from "../parts/progress.js";
import { backToRepositories, empty, failure, loading } from "../parts/states.js";
import { poll } from "../polling.js";
import { restorePlace } from "../visits.js";

export const title = "Map";

export async function show(main, parameters, signal) {
  const page = new MapPage(main, parameters, signal);
  await poll(signal, async () => {
    const { repos, jobs } = await reposAndJobs(signal);
    return page.update(repos, jobs);
  });
}

/** It waits for an index, and draws the map again whenever that changes. */
class MapPage {
  #main;
  #parameters;
  #signal;
  #placeholder = el("div");
  #picture;
  // The version of the index when it was last asked, and the reply that is drawn, as text.
  #version;
  #shown;
  #isAsking = false;
  #hasWaited = false;
  #fault;

  constructor(main, parameters, signal) {
    [this.#main, this.#parameters, this.#signal] = [main, parameters, signal];
    // Drawing changes the height that is observed, so it waits for the next frame.
    const resizing = new ResizeObserver(() => requestAnimationFrame(() => this.#picture?.draw()));
    resizing.observe(main);
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  /** True while it expects a change soon. */
  update(repos, jobs) {
    if (this.#fault) throw this.#fault;
    const unclear = unclearRepository(repos, this.#parameters.repo);
    const [repo] = reposNamed(repos, this.#parameters.repo);
    const job = !unclear && runningJob(jobs, repo);
    if (unclear) {
      this.#version = null;
      this.#showInstead(unclear);
    } else if (job && !this.#shown) {
      [this.#version, this.#hasWaited] = [null, true];
      this.#showInstead(empty("map", "Indexing", "The map follows.", progress(job)));
    } else if (this.#hasWaited && !this.#shown && repo.error) {
      // Asking now would only start the index that has just failed.
      this.#showInstead(failure({ message: repo.error }, backToRepositories()));
    } else if (!job && !this.#isAsking) this.#ask(repo, labelOf(repo, repos));
    return this.#isAsking || Boolean(job);
  }

  /** It is not awaited, so that the progress of an index that it starts is seen. */
  async #ask(repo, label) {
    const version = `${repo.state} ${repo.updated_at}`;
    if (version === this.#version) return;
    [this.#version, this.#isAsking] = [version, true];
    if (!this.#shown) this.#showInstead(loading("Drawing the map"));
    const { path, within, extent, days } = this.#parameters;
    try {
      const body = { repo: repo.id, path, within, extent, days };
      this.#draw(await view("module_map", body, this.#signal), repo, label);
    } catch (error) {
      const whole = el("a.button", { href: link("map", { repo: repo.id }) }, "Show the whole map");
      const isWaiting = error.code === "workspace_unavailable" && !this.#version;
      if (!(error instanceof Refusal)) this.#fault = error;
      else if (!isWaiting) this.#showInstead(failure(error, path ? whole : backToRepositories()));
    }
    this.#isAsking = false;
  }

  #draw(found, repo, label) {
    const text = JSON.stringify(found);
    // A change elsewhere in the repository must not disturb the reader.
    if (text === this.#shown) return;
    const [wasShown, top, href] = [
      this.#shown,
      scrollY,
      document.activeElement.getAttribute("href"),
    ];
    this.#shown = text;
    this.#picture = fillWithMap(this.#main, found, label, { ...this.#parameters, repo: repo.id });
    if (!wasShown) return restorePlace();
    this.#main.querySelector(`[href="${CSS.escape(href)}"]`)?.focus({ preventScroll: true });
    scrollTo(0, top);
  }

  #showInstead(content) {
    this.#shown = null;
    if (!this.#placeholder.isConnected) fill(this.#main, el("h1.unseen", title), this.#placeholder);
    refill(this.#placeholder, content);
  }
}
