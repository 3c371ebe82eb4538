// Links to code, which may be in a library or in another repository.
// A `view` is a reply with the `repo` that was asked and the `origins` of files from outside it.

import { link } from "../address.js";
import { el } from "../dom.js";
import { icon } from "./icons.js";

const originOf = (view, path) => Object.hasOwn(view.origins, path) && view.origins[path];

/** A path within the library or the repository that holds it. */
export const ownPath = (view, path) => originOf(view, path).path ?? path;

/** A library is read through the repository that has it installed; a repository, by itself. */
function home(view, path) {
  const origin = originOf(view, path);
  return origin.repo ? origin : { repo: view.repo, path };
}

export function fileLink(view, cited, line) {
  const { repo, path } = home(view, cited);
  return link("file", { repo, path, line });
}

/** The name in a symbol's id. Lines outside all symbols have none. */
export const nameIn = (id, path) => (id?.startsWith(`${path}::`) ? id.slice(path.length + 2) : "");

/** Lines outside all symbols are shown in their file. */
export function symbolLink(view, { id, path: cited, start_line: start }, line) {
  const [name, { repo, path }] = [nameIn(id, cited), home(view, cited)];
  if (!name) return fileLink(view, cited, line || start);
  return link("symbol", { repo, id: `${path}::${name}`, line });
}

export function originTag(view, path) {
  const origin = originOf(view, path);
  if (!origin) return null;
  const kind = origin.repo ? "repository" : "library";
  const title = `In the ${kind} ${origin.name}`;
  return el("span.tag.origin", { title }, icon("outside"), el("span", `${kind} ${origin.name}`));
}
