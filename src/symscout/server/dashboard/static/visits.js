// What the browser would restore on Back and Forward, if the pages were not drawn by script.

const MOST_KEPT = 50;
// By the id that each entry of the history is given.
const visits = new Map();
let visit = {};

history.scrollRestoration = "manual";

const hrefOf = (element) => element.getAttribute("href");
const scrollers = () => [...document.querySelectorAll("main .tall")];

/** Call it while the last page is still on the screen. */
export function beginVisit() {
  const tops = scrollers().map((each) => each.scrollTop);
  visit.place = { top: scrollY, tops, href: hrefOf(document.activeElement) };
  const id = history.state ?? crypto.randomUUID();
  history.replaceState(id, "");
  visit = visits.get(id) ?? { kept: {} };
  visits.delete(id);
  visits.set(id, visit);
  if (visits.size > MOST_KEPT) visits.delete(visits.keys().next().value);
}

/** An object of the page's own, which it gets again when the user comes back to it. */
export const kept = () => visit.kept;

/** Scroll to where the user left, and focus the link that they took. False on a first visit. */
export function restorePlace() {
  const { place } = visit;
  if (!place) return false;
  const links = [...document.querySelectorAll("main a[href]")];
  links.find((each) => hrefOf(each) === place.href)?.focus({ preventScroll: true });
  scrollers().forEach((each, index) => (each.scrollTop = place.tops[index]));
  scrollTo(0, place.top);
  return true;
}
