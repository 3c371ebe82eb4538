// The buttons that re-index and delete a repository.

import { call } from "../api.js";
import { el } from "../dom.js";
import { nudge } from "../polling.js";
import { icon } from "./icons.js";
import { toast } from "./states.js";

async function reindex(repo) {
  await call("POST", `repos/${repo.id}/reindex`, { body: { full: true } });
  toast(`Indexing ${repo.name}.`);
  nudge();
}

async function remove(repo, afterwards) {
  if (!(await confirmDeletion(repo))) return;
  await call("DELETE", `repos/${repo.id}`);
  toast(`Deleted the index of ${repo.name}.`);
  afterwards();
}

function confirmDeletion(repo) {
  const { promise, resolve } = Promise.withResolvers();
  const dialog = el(
    "dialog",
    { "aria-labelledby": "question", onclose: () => resolve(dialog.returnValue === "delete") },
    el("h2", { id: "question" }, `Delete the index of ${repo.name}?`),
    el("p.path", repo.path),
    el("p", "It leaves the list, and agents can no longer name it. Its own files are not touched."),
    el(
      "div.actions",
      el("button.button", { autofocus: true, onclick: () => dialog.close() }, "Cancel"),
      el("button.button.danger", { onclick: () => dialog.close("delete") }, "Delete index"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return promise.finally(() => dialog.remove());
}

function button(repo, symbol, text, isOff, act) {
  const attributes = {
    id: `${symbol}-${repo.id}`,
    title: text,
    "aria-label": `${text} ${repo.name}`,
    // Not `disabled`, which would drop the focus of whoever has just pressed it.
    "aria-disabled": isOff && "true",
    onclick: () => isOff || act().catch(toast),
  };
  return el(`button.button.${symbol}`, attributes, icon(symbol), el("span", text));
}

export function indexButtons(repo, afterDeletion = nudge) {
  const isOff = repo.state === "indexing" || repo.state === "missing";
  return [
    button(repo, "refresh", repo.updated_at ? "Re-index" : "Index", isOff, () => reindex(repo)),
    button(repo, "delete", "Delete", false, () => remove(repo, afterDeletion)),
  ];
}
