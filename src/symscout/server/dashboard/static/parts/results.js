// The results under a query form: one request at a time, repeated if it came too early.

import { Outage, view } from "../api.js";
import { el, fill } from "../dom.js";
import { nudge } from "../polling.js";
import { kept, restorePlace } from "../visits.js";
import { failure, loading } from "./states.js";

export class Results {
  element = el("div.stack.results");
  #form;
  #signal;
  #asking = new AbortController();
  // The version of the chosen repositories when they were last asked.
  #version;
  // Whether what is shown would change with the repositories: a refusal, say.
  #isProvisional = false;
  // Whether it came from a part of an index.
  #isPartial = false;

  constructor(form, signal) {
    [this.#form, this.#signal] = [form, signal];
  }

  /** Call `refresh` once the repositories are known, and whenever its results are overtaken. */
  run(refresh) {
    const [form, memory] = [this.#form, kept()];
    let isFirst = true;
    this.#signal.addEventListener("abort", () => {
      const isSettled = !(this.element.ariaBusy || this.#isProvisional || this.#isPartial);
      if (!isFirst) memory.results = isSettled && { version: this.#version };
    });
    return form.watch(this.#signal, async () => {
      const hasChanged = form.version !== this.#version;
      const isOvertaken = this.#isPartial || (hasChanged && this.#isProvisional);
      if (isFirst) {
        isFirst = false;
        this.#version = form.version;
        const isReturn = "results" in memory;
        if (!isReturn) form.box.focus();
        await refresh(memory.results?.version === form.version);
        if (isReturn && !this.#signal.aborted) restorePlace();
      } else if (!form.isIndexing && (isOvertaken || (hasChanged && form.obstacle))) refresh(false);
    });
  }

  /** End any request. If nothing can be asked, show why or the `emptyState`, and return false. */
  begin(emptyState) {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.element.ariaBusy = null;
    const { obstacle, version, box } = this.#form;
    [this.#version, this.#isProvisional, this.#isPartial] = [version, Boolean(obstacle), false];
    const instead = obstacle ?? (box.value.trim() ? null : emptyState);
    if (instead) fill(this.element, instead);
    return !instead;
  }

  /** The reply; or null if it was refused, or a later request has taken its place. */
  async request(name, body, waiting, onFailure = (error) => fill(this.element, failure(error))) {
    const signal = AbortSignal.any([this.#signal, this.#asking.signal]);
    if (!this.element.querySelector(".panel")) fill(this.element, loading(waiting));
    this.element.ariaBusy = true;
    try {
      const found = await view(name, body, signal);
      this.#isPartial ||= !found.is_fresh;
      // A search of all leaves out, with a warning, those that have no index yet.
      const isWaiting = ({ state }) => state === "indexing" || state === "not indexed";
      this.#isProvisional ||= found.warnings.length > 0 && this.#form.chosen.some(isWaiting);
      return found;
    } catch (error) {
      if (signal.aborted) return null;
      this.#isProvisional = true;
      onFailure(error);
      if (error instanceof Outage) nudge();
      return null;
    } finally {
      if (!signal.aborted) this.element.ariaBusy = null;
    }
  }
}
