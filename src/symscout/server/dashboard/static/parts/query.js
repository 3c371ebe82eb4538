// The form of the pages that search and ask: its box, and its choice of repository.

import { reposAndJobs } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { poll } from "../polling.js";
import { labelOf, reposNamed, unclearRepository } from "./choosing.js";
import { icon } from "./icons.js";
import { embeddingJob, progress, runningJob } from "./progress.js";

/** It grows with its text, so that a pasted stack trace keeps its lines. Enter submits. */
function queryBox(text, label, placeholder) {
  const box = el("textarea", {
    id: "query",
    name: "q",
    rows: 1,
    role: "searchbox",
    "aria-multiline": "true",
    "aria-label": label,
    placeholder,
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    oninput: () => (frame.dataset.text = box.value),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      box.form.requestSubmit();
    },
  });
  const frame = el("div.query", { "data-text": text }, icon("search"), box);
  box.value = text;
  return frame;
}

export class QueryForm {
  /** The registered repositories, as last read. */
  repos = [];
  #allowsAll;
  // As the address or the user named it: by id, path or name. Empty for all.
  #named;
  #select = el("select.button", {
    "aria-label": "Repository",
    oninput: () => (this.#named = this.#select.value),
  });
  #indexing = el("div.indexing");

  constructor({ q = "", repo = "" }, { label, placeholder, allowsAll }, ...controls) {
    [this.#named, this.#allowsAll] = [repo, allowsAll];
    const chooser = el("div.select", this.#select, icon("chevron"));
    const parts = [queryBox(q, label, placeholder), chooser, controls, this.#indexing];
    this.element = el("form.search", { role: "search" }, parts);
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.box = this.element.q;
  }

  /** The repositories that the choice may mean. */
  get chosen() {
    return reposNamed(this.repos, this.#named);
  }

  /** The parameters of the page's address. */
  get asked() {
    return { ...Object.fromEntries(new FormData(this.element)), repo: this.#named };
  }

  /** What to show in place of results, if the choice is not one that can be asked. */
  get obstacle() {
    const isAll = this.#allowsAll && !this.#named && this.repos.length > 0;
    return isAll ? null : unclearRepository(this.repos, this.#named);
  }

  /** It differs once a chosen repository has come or gone, or its index has changed. */
  get version() {
    return this.chosen.map((each) => `${each.id} ${each.state} ${each.updated_at}`).join();
  }

  get isIndexing() {
    return this.chosen.some((each) => each.state === "indexing");
  }

  /** Keep the list of repositories current, and call `onRead` after each reading of it. */
  watch(signal, onRead) {
    return poll(signal, async () => {
      const { repos, jobs } = await reposAndJobs(signal);
      this.repos = repos;
      if (this.chosen.length === 1) this.#named = this.chosen[0].id;
      this.#drawChoices();
      const line = (repo) => {
        const job = runningJob(jobs, repo) ?? embeddingJob(jobs, repo);
        return job && el("div", el("span", `Indexing ${labelOf(repo, repos)}`), progress(job));
      };
      refill(this.#indexing, this.chosen.map(line));
      onRead();
      return this.isIndexing;
    });
  }

  #drawChoices() {
    const choices = this.repos.map((each) => [each.id, labelOf(each, this.repos), each.path]);
    if (this.#allowsAll && choices.length > 1) choices.unshift(["", "All repositories"]);
    const options = choices.map(([value, text, title]) => el("option", { value, title }, text));
    if (!choices.some(([value]) => value === this.#named)) {
      options.unshift(el("option", { value: this.#named, disabled: true }, "Choose a repository"));
    }
    // Filling the list would close it, if the user has it open.
    const draft = this.#select.cloneNode(false);
    fill(draft, options);
    if (!draft.isEqualNode(this.#select)) fill(this.#select, options);
    if (this.#select.value !== this.#named) this.#select.value = this.#named;
    this.element.hidden = !this.repos.length;
  }
}
