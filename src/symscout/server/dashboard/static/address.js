// The address after `#`, which holds all of a page's state: `#/search?q=retry`.

export function link(page, parameters = {}) {
  const query = String(
    new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)),
  );
  return `#/${page}${query && "?"}${query}`;
}

export function current() {
  const [, page, query] = location.hash.match(/^(?:#\/?)?([^?]*)\??(.*)$/s);
  return { page, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** Change the address without a new entry in the history, and without drawing the page again. */
export function rewrite(page, parameters) {
  history.replaceState(history.state, "", link(page, parameters));
}
