// Numbers, sizes and times as people read them.

const relative = new Intl.RelativeTimeFormat("en");
const SPANS = Object.entries({ day: 86400, hour: 3600, minute: 60 });

export const number = (value) => value.toLocaleString("en");

export const count = (value, noun, plural = `${noun}s`) =>
  `${number(value)} ${value === 1 ? noun : plural}`;

/** A count, after `lead` and the number shown if that is less: "The first 20 of 31 files". */
export const partOf = (lead, shown, total, ...nouns) =>
  (shown < total ? `${lead} ${number(shown)} of ` : "") + count(total, ...nouns);

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export function bytes(size) {
  if (size < 1e6) return `${Math.round(size / 1e3)} kB`;
  return size < 1e9 ? `${(size / 1e6).toFixed(1)} MB` : `${(size / 1e9).toFixed(1)} GB`;
}

export function duration(seconds) {
  if (seconds < 60) return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function ago(time) {
  const seconds = (Date.now() - new Date(time)) / 1000;
  const span = SPANS.find(([, length]) => seconds >= length);
  return span ? relative.format(-Math.floor(seconds / span[1]), span[0]) : "just now";
}

export const fileName = (path) => path.split(/[/\\]/).at(-1) || path;

export const shortPath = (path) => path.split("/").slice(-2).join("/");

export const place = ({ path, start_line: start, end_line: end }) =>
  start === end ? `${path}:${start}` : `${path}:${start}-${end}`;

const isPassage = ({ kind }) => kind === "code" || kind === "text";

/** A passage, such as a file's top level, has no name of its own. */
export const nameOf = (symbol) =>
  isPassage(symbol) ? fileName(symbol.path) : symbol.qualified_name;
