// Calls to the daemon, with the key that signing in gave this browser.

/** The daemon refused the request, and said why. */
export class Refusal extends Error {
  constructor({ code, message, hint, candidates = [] }) {
    super(message);
    Object.assign(this, { code, hint, candidates });
  }
}

/** No request can succeed for now. `reason` is "gone", "signed-out" or "bad-code". */
export class Outage extends Error {
  constructor(reason) {
    super(reason === "gone" ? "The daemon does not answer." : "You are signed out.");
    this.reason = reason;
  }
}

export const hasKey = () => localStorage.getItem("session") !== null;

async function send(method, path, { body, signal } = {}) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("session")}` };
  const response = await reaching(
    fetch(`/api/${path}`, { method, headers, signal, body: body && JSON.stringify(body) }),
  );
  if (response.status === 401) throw new Outage("signed-out");
  if (!response.ok) throw new Refusal((await reaching(response.json())).error);
  return response;
}

function reaching(promise) {
  return promise.catch((error) => {
    throw error.name === "AbortError" ? error : new Outage("gone");
  });
}

/** The envelope's result, with its warnings. */
export async function call(method, path, options) {
  const { result, warnings } = await reaching((await send(method, path, options)).json());
  return { ...result, warnings };
}

export const get = (path, signal) => call("GET", path, { signal });

export async function reposAndJobs(signal) {
  const [{ repos }, { jobs }] = await Promise.all([get("repos", signal), get("jobs", signal)]);
  return { repos, jobs };
}

export const view = (name, body, signal) => call("POST", `dashboard/${name}`, { body, signal });

/** Tabs take turns, so that they share one key, and signing out leaves the browser no other. */
const inTurn = (work) => navigator.locks.request("session", work);

export function signIn(code) {
  return inTurn(async () => {
    const { key } = await call("POST", "dashboard/session", { body: { code } });
    localStorage.setItem("session", key);
  });
}

export function signOut() {
  return inTurn(() =>
    call("DELETE", "dashboard/session").finally(() => localStorage.removeItem("session")),
  );
}

/** Server-sent events, in batches as they arrive. `EventSource` could not send the key. */
export async function* events(path, signal) {
  const { body } = await send("GET", path, { signal });
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reaching(reader.read());
    if (done) throw new Outage("gone");
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
  }
}
