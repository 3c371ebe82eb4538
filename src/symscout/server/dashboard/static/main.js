// The frame: which page is shown, signing in and out, and what happens when the daemon goes.

import { current, link, rewrite } from "./address.js";
import { Outage, get, hasKey, signIn, signOut } from "./api.js";
import { el, fill } from "./dom.js";
import * as ask from "./pages/ask.js";
import * as clients from "./pages/clients.js";
import * as file from "./pages/file.js";
import * as jobs from "./pages/jobs.js";
import * as logs from "./pages/logs.js";
import * as map from "./pages/map.js";
import * as repositories from "./pages/repositories.js";
import * as repository from "./pages/repository.js";
import * as search from "./pages/search.js";
import * as symbol from "./pages/symbol.js";
import * as uses from "./pages/uses.js";
import { icon } from "./parts/icons.js";
import { isAnyIndexing } from "./parts/progress.js";
import { endSilence, promptly } from "./parts/silence.js";
import { daemonGone, failure, noSuchPage, signedOut, toast } from "./parts/states.js";
import { poll } from "./polling.js";
import { beginVisit } from "./visits.js";

// Each page exports `title` and `show(main, parameters, signal)`. One with a `parent` has no tab.
const PAGES = new Map(
  Object.entries({
    repositories,
    repository,
    map,
    search,
    ask,
    file,
    symbol,
    uses,
    jobs,
    clients,
    logs,
  }),
);
const main = document.querySelector("main");
const nav = document.querySelector("nav");
const signOutButton = document.getElementById("sign-out");
let visit = new AbortController();

/** End whatever the last page is still doing. */
function leave() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

async function route() {
  const signal = leave();
  beginVisit();
  const report = (error) => {
    if (signal.aborted) return;
    if (error instanceof Outage) showOutage(error.reason);
    else fill(main, failure(error));
  };
  const { page: name, parameters } = current();
  if (name === "sign-in") return enter(parameters).then(route, report);
  if (!hasKey()) return showOutage("signed-out");

  const page = PAGES.get(name || "repositories");
  markTab(page);
  fill(main, !page && noSuchPage());
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  page?.show(main, parameters, signal).catch(report);
  poll(signal, () => checkDaemon(signal)).catch(report);
}

async function enter({ code, repo }) {
  rewrite(repo ? "repository" : "repositories", { repo });
  try {
    // A browser that is signed in already has no need of a good code.
    await signIn(code).catch(() => get("status"));
  } catch (error) {
    throw error.reason === "signed-out" ? new Outage("bad-code") : error;
  }
}

async function checkDaemon(signal) {
  const status = await promptly(get("status", signal), () => showDaemon("silent", "Not answering"));
  showDaemon("up", `Version ${status.version} · port ${status.port}`);
  const badge = nav.querySelector(".badge");
  badge.hidden = !status.running_jobs;
  fill(badge, status.running_jobs);
  return isAnyIndexing(status.jobs);
}

function showDaemon(state, text) {
  const line = document.getElementById("daemon");
  line.dataset.state = state;
  if (state !== "silent") endSilence();
  fill(line, text);
  signOutButton.hidden = state !== "up";
}

function showOutage(reason) {
  const signal = leave();
  const isGone = reason === "gone";
  nav.querySelector(".badge").hidden = true;
  markTab(null);
  showDaemon(reason, isGone ? "Not running" : "Signed out");
  fill(main, isGone ? daemonGone() : signedOut(reason === "bad-code"));
  if (!isGone) return;
  poll(signal, async () => {
    const error = await get("status").then(
      () => null,
      (error) => error,
    );
    if (error?.reason !== "gone" && !signal.aborted) route();
  });
}

function markTab(page) {
  document.title = page ? `${page.title} · symscout` : "symscout";
  for (const tab of nav.children) {
    const isCurrent = page?.parent === tab.id || page === PAGES.get(tab.id);
    tab.ariaCurrent = isCurrent ? "page" : null;
  }
}

function tab([name, page]) {
  const extra = { search: el("kbd", "/"), jobs: el("span.badge", { hidden: true }) }[name];
  if (extra) extra.ariaHidden = true;
  return !page.parent && el("a", { id: name, href: link(name) }, icon(name), page.title, extra);
}

function goToSearch(event) {
  const isTyping = event.target.matches("textarea, select, dialog *");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const box = document.getElementById("query");
  if (box) box.select();
  else location.hash = link("search", { repo: current().parameters.repo });
}

fill(nav, [...PAGES].map(tab));
document.getElementById("skip").addEventListener("click", () => main.focus());
signOutButton.addEventListener("click", () => signOut().catch(toast).finally(route));
addEventListener("keydown", goToSearch);
addEventListener("hashchange", route);
// Another tab has signed in or out.
addEventListener("storage", ({ key }) => key === "session" && route());
// Under its other name the page would have a storage of its own, and so a second key.
if (location.hostname !== "localhost") route();
else location.replace(location.href.replace("localhost", "127.0.0.1"));
