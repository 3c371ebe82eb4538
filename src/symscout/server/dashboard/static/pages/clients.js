// Who has called the daemon lately.

import { link } from "../address.js";
import { get } from "../api.js";
import { el, fill, refill } from "../dom.js";
import { fileName, number } from "../format.js";
import { header, table, when } from "../parts/layout.js";
import { command, empty } from "../parts/states.js";
import { poll } from "../polling.js";

export const title = "Clients";

function repository({ last_repo: path, last_repo_id: repo }) {
  return path ? el("a", { href: link("repository", { repo }), title: path }, fileName(path)) : "–";
}

const COLUMNS = [
  ["Client", ({ name }) => el("span.name", { title: name }, name), "fills"],
  ["Through", ({ way }) => el("span.tag", way.toUpperCase())],
  ["Requests", ({ requests }) => number(requests), "number"],
  ["Last request", (client) => el("code", client.last_operation)],
  ["Repository", repository],
  ["Last seen", (client) => when(client.last_seen), "faint"],
];

const nobody = () =>
  empty(
    "clients",
    "Nobody has called yet",
    "This sets up the coding agents in a project:",
    command("symscout install-agent"),
  );

export async function show(main, _parameters, signal) {
  const body = el("div");
  fill(main, header(title, "Agents, commands and programs that have called lately."), body);
  await poll(signal, async () => {
    const { clients } = await get("clients", signal);
    refill(body, clients.length ? el("section.panel", table(COLUMNS, clients)) : nobody());
  });
}
