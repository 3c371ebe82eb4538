// The daemon's log, as it is written.

import { rewrite } from "../address.js";
import { events } from "../api.js";
import { el, fill } from "../dom.js";
import { count } from "../format.js";
import { icon } from "../parts/icons.js";
import { header, segmented, when } from "../parts/layout.js";

export const title = "Logs";

const MOST_KEPT = 1000;
const LEVELS = ["debug", "info", "warning", "error", "critical"];
const FILTERS = [
  ["", "All"],
  ["warning", "Warnings"],
  ["error", "Errors"],
];
const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

const row = ({ time, level, message }) =>
  el(
    "div.entry",
    { "data-level": level },
    when(time, clock.format(new Date(time))),
    el("span.level", level),
    el("span", message),
  );

export async function show(main, { level = "" }, signal) {
  let entries = [];
  // While paused: the entries that have come since, and how many, since old ones are dropped.
  let held = null;
  const list = el("div.log", { role: "log", "aria-label": "Log", tabindex: 0 });
  const state = el("span.status");
  const pause = el("button.button.pause", { onclick: togglePause });
  const passes = (entry) => LEVELS.indexOf(entry.level) >= LEVELS.indexOf(level);

  function add(batch) {
    const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 30;
    entries = [...entries, ...batch].slice(-MOST_KEPT);
    list.append(...batch.filter(passes).map(row));
    while (list.children.length > MOST_KEPT) list.firstChild.remove();
    if (isAtEnd) list.scrollTop = list.scrollHeight;
  }

  function showState() {
    state.classList.toggle("busy", !held);
    fill(state, held ? `paused, ${count(held.count, "new entry", "new entries")}` : "live");
  }

  function showButton() {
    fill(pause, held ? [icon("resume"), "Resume"] : [icon("pause"), "Pause"]);
  }

  function togglePause() {
    if (held) add(held.entries);
    held = held ? null : { entries: [], count: 0 };
    showState();
    showButton();
  }

  function filter({ target }) {
    level = target.value;
    rewrite("logs", { level });
    fill(list, entries.filter(passes).map(row));
    list.scrollTop = list.scrollHeight;
  }

  const levels = segmented("level", "Lowest level", FILTERS, level);
  levels.addEventListener("change", filter);
  const subtitle = "What the daemon is doing. Queries are never logged.";
  fill(main, header([title, state], subtitle, levels, pause), list);
  showState();
  showButton();

  for await (const batch of events("logs/stream", signal)) {
    if (!held) {
      add(batch);
      continue;
    }
    held = {
      entries: [...held.entries, ...batch].slice(-MOST_KEPT),
      count: held.count + batch.length,
    };
    showState();
  }
}
