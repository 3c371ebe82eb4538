// Telling when the daemon takes requests but does not answer them, as a stopped process does.

import { el } from "../dom.js";
import { prose } from "./states.js";

const PATIENCE_MS = 4000;
const ADVICE =
  "The daemon does not answer, so this page may be out of date. " +
  "If that lasts, run `symscout stop` and then `symscout dashboard`.";

const warning = el("p.toast.bad", prose(ADVICE));

/** Wait for a reply that should be instant. The page is kept, since the daemon may come back. */
export async function promptly(request, onSilence) {
  const timer = setTimeout(() => {
    if (!warning.isConnected) document.getElementById("toasts").append(warning);
    onSilence();
  }, PATIENCE_MS);
  try {
    return await request;
  } finally {
    clearTimeout(timer);
  }
}

export const endSilence = () => warning.remove();
