// Line icons, on a grid of 20.

import { svg } from "../dom.js";

const PATHS = {
  repositories:
    "M2.5 5.5a1.5 1.5 0 0 1 1.5-1.5h3.5l2 2H16a1.5 1.5 0 0 1 1.5 1.5v7A1.5 1.5 0 0 1 16 16H4a1.5 1.5 0 0 1-1.5-1.5z",
  search: "M14.5 9a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0zM13 13l4 4",
  ask: "M3 4h14v9.5H9.5L6 16.5v-3H3zm4 3.3h6m-6 3h3.5",
  map: "M6.5 2.5h7v5.5h-7zM2.5 13h4.5v4.5H2.5zm10.5 0h4v4h-4zM8.5 8 5 13m6.5-5 3.5 5",
  jobs: "M2.5 10h3L8 4l4 12 2.5-6h3",
  clients: "M7 2.5V6m6-3.5V6M5 6h10v3a5 5 0 0 1-10 0zm5 8v3.5",
  logs: "M3.5 5h13m-13 5h9m-9 5h11",
  refresh: "M16.5 10a6.5 6.5 0 1 1-2-4.7L16.5 7m0-4v4h-4",
  delete: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5 6 17h8l1-11.5",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
  warning: "M10 3 2.5 16.5h15zm0 5.5v3.5m0 2.2v.1",
  pause: "M7 4.5v11m6-11v11",
  resume: "M6 4v12l10-6z",
  outside: "M8.5 4.5h-4v11h11v-4M11.5 3.5h5v5m0-5-7 7",
  chevron: "m6 8 4 4 4-4",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
