// Which repository an address means, and how repositories are told apart.

import { current, link } from "../address.js";
import { el } from "../dom.js";
import { empty, noRepositories, noSuchRepository } from "./states.js";

/** Those that an address may mean. It names one by id, path or name, and all by none. */
export const reposNamed = (repos, named) =>
  repos.filter(({ id, path, name }) => !named || [id, path, name].includes(named));

/** A repository's name, with as many of the folders above it as tell it from its namesakes. */
export function labelOf(repo, repos) {
  const namesakes = repos.filter(({ id, name }) => name === repo.name && id !== repo.id);
  if (!namesakes.length) return repo.name;
  const starts = [...repo.path.matchAll(/[/\\]/g)].map(({ index }) => index).reverse();
  const isShared = (at) => namesakes.some(({ path }) => path.endsWith(repo.path.slice(at)));
  const start = starts.find((at) => !isShared(at));
  return start ? repo.path.slice(start + 1) : repo.path;
}

/** What to show unless `named` means exactly one. It has a link to this page in each candidate. */
export function unclearRepository(repos, named) {
  const meant = reposNamed(repos, named);
  if (meant.length === 1) return null;
  if (!repos.length) return noRepositories();
  const { page, parameters } = current();
  const choice = ({ id, path }) =>
    el("li", el("a", { href: link(page, { ...parameters, repo: id }) }, path));
  const choices = el("ul.candidates", (meant.length ? meant : repos).map(choice));
  if (!meant.length) {
    return noSuchRepository(el("p", `“${named}” is not registered, but these are:`), choices);
  }
  const why = named ? `${meant.length} are named “${named}”.` : "This page is about one of them.";
  return empty("repositories", "Which repository?", why, choices);
}
