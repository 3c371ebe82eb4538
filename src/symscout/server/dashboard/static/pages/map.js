// The map of a repository, from its folders down to its symbols.

import { link } from "../address.js";
import { Refusal, get, view } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { count, number } from "../format.js";
import { List } from "../map/list.js";
import { Picture } from "../map/picture.js";
import { PERIODS } from "../map/words.js";
import { breakable, header, segmented } from "../parts/layout.js";
import { labelOf } from "../parts/places.js";
import { progress, runningJob } from "../parts/progress.js";
import {
  backToRepositories,
  empty,
  failure,
  loading,
  noRepositories,
  noSuchRepository,
  notices,
} from "../parts/states.js";
import { poll } from "../polling.js";
import { kept, restorePlace } from "../visits.js";

export const title = "Map";

const DAYS = "365";
const EXTENTS = Object.entries({ source: "Source", tests: "With tests", all: "All files" });

export async function show(main, parameters, signal) {
  const waiting = el("div");
  const resizing = new ResizeObserver(() => requestAnimationFrame(() => picture?.draw()));
  resizing.observe(main);
  signal.addEventListener("abort", () => resizing.disconnect());
  // `version` is that of the index when it was last asked, and `shown` the reply that is drawn.
  let picture, version, shown, job, isDrawing, fault;

  function wait(...content) {
    shown = null;
    if (!waiting.isConnected) fill(main, el("h1.unseen", title), waiting);
    refill(waiting, content);
  }

  async function draw(repo, label) {
    if (!shown) wait(loading("Drawing the map"));
    const { path, within, extent, days } = parameters;
    const found = await view("module_map", { repo: repo.id, path, within, extent, days }, signal);
    // A change elsewhere in the repository must not disturb the reader.
    if (shown === (shown = JSON.stringify(found))) return;
    const focused = document.activeElement.getAttribute("href");
    const isFirst = !picture;
    picture = page(main, found, label, { ...parameters, repo: repo.id });
    if (isFirst) restorePlace();
    else if (focused)
      main.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  function refuse(error, repo) {
    // The request has started an index, which takes longer than it may wait.
    if (error.code === "workspace_unavailable" && job) return (version = null);
    const top = el("a.button", { href: link("map", { repo: repo.id }) }, "Show the whole map");
    wait(failure(error, parameters.path ? top : backToRepositories()));
  }

  await poll(signal, async () => {
    const [{ repos }, { jobs }] = await Promise.all([get("repos", signal), get("jobs", signal)]);
    if (fault) throw fault;
    const named = parameters.repo;
    const chosen = repos.filter(
      (each) => !named || [each.id, each.path, each.name].includes(named),
    );
    if (chosen.length !== 1) {
      version = null;
      return wait(choice(chosen, repos, parameters));
    }
    const [repo] = chosen;
    const latest = `${repo.state} ${repo.updated_at}`;
    job = runningJob(jobs, repo);
    if (job && !shown) {
      version = null;
      wait(empty("map", "Indexing", "The map follows once it is done.", progress(job)));
    } else if (!job && !isDrawing && latest !== version) {
      [version, isDrawing] = [latest, true];
      // Not awaited, so that the progress of an index that it starts is seen.
      draw(repo, labelOf(repo, repos))
        .catch((error) => (error instanceof Refusal ? refuse(error, repo) : (fault = error)))
        .finally(() => (isDrawing = false));
    }
    return isDrawing || Boolean(job);
  });
}

function choice(chosen, repos, parameters) {
  if (!repos.length) return noRepositories();
  if (!chosen.length) return noSuchRepository(backToRepositories());
  const option = (repo) =>
    el(
      "li",
      el("a.button", { href: link("map", { ...parameters, repo: repo.id }) }, labelOf(repo, repos)),
    );
  const text = "A map shows its modules, what they depend on and where they change.";
  return empty("map", "Which repository?", text, el("ul.maps", chosen.map(option)));
}

/** Fill the page, and return its picture. */
function page(main, found, label, parameters) {
  const { repo, extent, days = DAYS } = parameters;
  const to = ({ path, within }) =>
    link("map", { repo, path, within, extent, days: parameters.days });
  const hrefOf = (node) => {
    if (node.id) return link("symbol", { repo, id: node.id });
    return node.kind === "code" ? link("file", { repo, path: node.path }) : to(node);
  };
  const here = found.crumbs.at(-1);
  document.title = `Map of ${here?.name || label} · symscout`;
  if (!here) {
    const nothing = empty("map", "Nothing to draw", "This repository has no indexed files.");
    return fill(main, header(label, null), nothing);
  }
  const list = new List(found, hrefOf, kept());
  const showList = (side) => list.showUndrawn(side);
  const picture = new Picture(found, { days: Number(days), hrefOf, showList });
  const source =
    found.unit === "symbol" &&
    el("a.button", { href: link("file", { repo, path: here.path }) }, "Read it");
  const chooser = controls(found, days, { ...parameters, path: here.path });
  fill(
    main,
    el("div.mapped", header(trail(found.crumbs, label, to), subtitle(found), source, chooser)),
    el("div.stack", notices(found.warnings), picture.element, leftOut(found), list.element),
  );
  picture.draw();
  main.querySelector(`[name="${CSS.escape(chosenControl)}"]:checked`)?.focus();
  chosenControl = "";
  return picture;
}

// The choice that was just made, which keeps the focus when the page is drawn for it.
let chosenControl = "";

function controls(found, days, parameters) {
  function onchange({ target }) {
    chosenControl = target.name;
    location.replace(link("map", { ...parameters, [target.name]: target.value }));
  }
  return el(
    "div.actions",
    { onchange },
    segmented("extent", "Files", EXTENTS, found.extent),
    segmented("days", "Commits of the last", Object.entries(PERIODS), days),
  );
}

function trail(crumbs, label, to) {
  // A root with one child has no map of its own.
  const named = crumbs.map((crumb, index) => ({
    ...crumb,
    name: index ? crumb.name : [label, crumb.name].filter(Boolean).join("/"),
  }));
  const step = (crumb) => [
    el("a", { href: to(crumb) }, breakable(crumb.name)),
    el("span.slash", "/"),
  ];
  return el("span.trail", named.slice(0, -1).map(step), el("span", breakable(named.at(-1).name)));
}

function subtitle({ share }) {
  const why = share && ` The map opens here, where ${Math.floor(share * 100)}% of the lines are.`;
  return ["Arrows lead down to what is used.", why];
}

function leftOut(found) {
  const sorts = Object.entries(found.left_out).sort(([, a], [, b]) => b - a);
  const told = sorts.map(
    ([sort, files], index) => `${index ? number(files) : count(files, "file")} of ${sort}`,
  );
  return told.length > 0 && el("p.footnote", `Left out here: ${told.join(", ")}.`);
}
