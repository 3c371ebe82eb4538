// What is shown in place of content: nothing yet, nothing found, or something wrong.

import { link } from "../address.js";
import { el } from "../dom.js";
import { icon } from "./icons.js";

const TOAST_MS = 6000;
const TITLES = { not_found: "Not found", ambiguous: "Which one?" };

export const command = (text) => el("pre.command", el("code", text));

export const empty = (symbol, title, text, ...more) =>
  el("section.state", el("span.emblem", icon(symbol)), el("h2", title), el("p", text), more);

export const loading = (text) => el("p.loading", { role: "status" }, el("span.spinner"), text);

/** Messages put commands between backticks. */
export const prose = (text) =>
  text.split("`").map((part, index) => (index % 2 ? el("code", part) : part));

export const notices = (messages) =>
  messages.map((message) => el("p.notice", icon("warning"), el("span", prose(message))));

export function failure(error, ...more) {
  const title = TITLES[error.code] ?? "That did not work";
  const state = empty("warning", title, prose(`${error.message} ${error.hint ?? ""}`), more);
  state.role = "alert";
  return state;
}

/** A passing message, or an error. */
export function toast(message) {
  const isError = message instanceof Error;
  const text = isError ? `${message.message} ${message.hint ?? ""}` : message;
  const note = el(isError ? "p.toast.bad" : "p.toast", text);
  document.getElementById("toasts").append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

export const backToRepositories = () =>
  el("a.button", { href: link("repositories") }, "Show the repositories");

export const noSuchPage = () =>
  empty("warning", "No such page", "The address may be mistyped.", backToRepositories());

export const noSuchRepository = (...more) =>
  empty("repositories", "No such repository", "Its index may have been deleted.", more);

export const noRepositories = () =>
  empty(
    "repositories",
    "No repositories yet",
    "Index one from a terminal. It appears here at once.",
    command("symscout index --repo ~/code/app"),
  );

export const daemonGone = () =>
  empty(
    "clients",
    "The daemon is not running",
    "Your indexes are kept. This starts it again, and signs you in:",
    command("symscout dashboard"),
  );

export const signedOut = (hadCode) =>
  empty(
    "lock",
    hadCode ? "This link is used or has expired" : "You are signed out",
    hadCode
      ? "A sign-in link works once, and not for long. This makes another:"
      : "The dashboard shows your code, so it opens only from your terminal:",
    command("symscout dashboard"),
  );
