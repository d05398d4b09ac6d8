/** @file The work under way: its progress, the button that cancels it, and the line that reports on it. */
import { json, randomId, request } from "./api.js";
import { find } from "./dom.js";
import { pause } from "./latest.js";

const POLL_MILLISECONDS = 300;

const box = find("activity", HTMLElement);
const bar = find("progress", HTMLProgressElement);
const status = find("status", HTMLElement);

/** One id for all of this page's work, so that one request cancels it, and a tile's URL stays fit for the cache. */
const id = `console-${randomId()}`;

/** @type {Set<AbortController>} */
const jobs = new Set();
let polling = false;

/** @param {string} text */
export function report(text) {
  status.textContent = status.title = text;
}

/**
 * Does work that the user can watch and cancel.
 * @template Result
 * @param {(job: import("./api.js").Job) => Promise<Result>} work
 * @param {AbortController} control
 */
export async function watched(work, control = new AbortController()) {
  jobs.add(control);
  void poll();
  try {
    return await work({ id, signal: control.signal });
  } finally {
    jobs.delete(control);
    if (!jobs.size) box.hidden = true;
  }
}

/** Quick work ends before the first look, and so shows nothing. */
async function poll() {
  if (polling) return;
  polling = true;
  while (jobs.size) {
    await pause(POLL_MILLISECONDS);
    box.hidden = !jobs.size;
    if (jobs.size) await progressOf(id, bar);
  }
  polling = false;
}

/** Shows how far the server is with some work. @param {string} work its id @param {HTMLProgressElement} meter */
export async function progressOf(work, meter) {
  /** @type {{id: string, progress: number}[]} */
  const running = await json("queries").catch(() => []);
  const own = running.filter((query) => query.id === work);
  const done = own.reduce((sum, query) => sum + query.progress, 0) / own.length;
  if (done > 0) meter.value = done;
  else meter.removeAttribute("value");
}

/** The server is asked first, since only its answer tells whether a write had already committed. */
find("cancel", HTMLButtonElement).onclick = () =>
  request(`queries/${id}`, {}, undefined, { method: "DELETE" }).catch(() => jobs.forEach((job) => job.abort()));
