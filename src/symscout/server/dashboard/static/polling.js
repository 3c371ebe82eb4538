// Asking again and again, for as long as a page is open and in view.

const IDLE_MS = 3000;
const BUSY_MS = 400;
const nudges = new EventTarget();

/** End every wait now, because something is known to have changed. */
export function nudge() {
  nudges.dispatchEvent(new Event("nudge"));
}

document.addEventListener("visibilitychange", nudge);

/** Repeat `step` until the signal aborts or it throws; sooner while it returns true. */
export async function poll(signal, step) {
  while (!signal.aborted) {
    // Listening starts before the step, whose answer may be older than a nudge that comes meanwhile.
    const { promise, resolve } = Promise.withResolvers();
    nudges.addEventListener("nudge", resolve, { signal });
    const isBusy = await step();
    if (!document.hidden) setTimeout(resolve, isBusy ? BUSY_MS : IDLE_MS);
    await promise;
    nudges.removeEventListener("nudge", resolve);
  }
}
