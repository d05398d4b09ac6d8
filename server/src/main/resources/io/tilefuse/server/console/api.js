/** @file Requests to the server, and the shapes of its answers. */

/**
 * @typedef {{name: string, lo: number, size: number, unit: string, hasDates: boolean, coordinates: string[]}} Axis
 * @typedef {{x: number, y: number, flipsX: boolean, flipsY: boolean, grid: string, deepestLevel: number,
 *   onGlobe: boolean, range: {lo: number, hi: number}, colormap: string, colormaps: Record<string, string>,
 *   diverging: string[], palette: string}} Plane
 * @typedef {{version: string, cellType: string, bands: string[], titles: string[], units: string[], axes: Axis[],
 *   crs: string, picture: Plane | null}} Outline
 * @typedef {{name: string, lo: number, hi: number, role: string, kind: string, first: string, last: string,
 *   step: string, unit: string}} StoredAxis
 * @typedef {{oid: number, axes: StoredAxis[], crs: string, bytes: number, attributes: Record<string, string>,
 *   bands: {name: string, attributes: Record<string, string>}[]}} StoredArray
 * @typedef {{name: string, cellType: string, fieldNames: string[], arrayCount: number, arrays: StoredArray[],
 *   query: string}} Collection
 * @typedef {Record<string, string | number[]>} Parameters
 * @typedef {{id: string, signal: AbortSignal}} Job
 */

/** Where the browser keeps its half of a session. The other half is a cookie that no script can read. */
export const SESSION_KEY = "tilefuse.session";

/**
 * Fires "alive" every few seconds while the server answers, "changed" when something was written to the database,
 * "outdated" when the data no longer have the version that was asked for, and "locked" when it wants a log-in.
 */
export const server = new EventTarget();

/** The server's refusal, in its words. */
export class Refusal extends Error {
  /** @param {string} message @param {number} number of the error, or 0 @param {number} status 0 if no answer came */
  constructor(message, number, status = 400) {
    super(message);
    this.number = number;
    this.status = status;
  }
}

/** Whether the same request may well succeed a little later. @param {unknown} failure */
export function isPassing(failure) {
  return failure instanceof Refusal && [0, 401, 409, 429, 502, 503, 504].includes(failure.status);
}

/** What to tell the user of a failure. @param {unknown} failure */
export function explained(failure) {
  if (failure instanceof DOMException && failure.name === "AbortError") return "Cancelled.";
  return failure instanceof Error ? failure.message : String(failure);
}

/** A URL beside the page. Empty parameters are left out. @param {string} path @param {Parameters} parameters */
export function address(path, parameters = {}) {
  const url = new URL(path, document.baseURI);
  const session = localStorage.getItem(SESSION_KEY) ?? "none";
  for (const [name, value] of Object.entries({ ...parameters, session })) {
    if (value.length) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** Whether a query leaves room for the rest of a request in the server's 64 KB of URL and headers. @param {string} query */
export function fitsInUrl(query) {
  return String(new URLSearchParams({ query })).length < 48_000;
}

/** Whether a query has a URL with user info or a query string, and so must not reach other people. @param {string} query */
export function hasCredentials(query) {
  return /https?:\/\/(?:[^"/]*@|[^"]*\?)/i.test(query);
}

/** @param {string} path @param {Parameters} parameters @param {Job} [job] @param {RequestInit} [options] */
export async function request(path, parameters = {}, job, options) {
  const url = address(path, { ...parameters, id: job?.id ?? "" });
  const key = localStorage.getItem(SESSION_KEY);
  const response = await orElse(fetch(url, { ...options, signal: job?.signal }), "The server does not answer.");
  if (response.ok) return response;
  const { status, headers } = response;
  // An answer that was under way during a log-in says nothing of the new session.
  if (status === 401 && key === localStorage.getItem(SESSION_KEY)) server.dispatchEvent(new Event("locked"));
  if (status === 409 && parameters.version) {
    server.dispatchEvent(new Event("outdated"));
    throw new Refusal("The data have changed, and are being loaded again.", 0, status);
  }
  throw new Refusal((await received(response.text())).trim(), Number(headers.get("X-Rasql-Error")), status);
}

/** Awaits an answer's body. Once a large one has begun, the server can report a failure only by breaking it off. @template Body @param {Promise<Body>} body */
export function received(body) {
  return orElse(body, "The answer broke off. The connection was lost, or the query failed or was cancelled midway.");
}

/** @template Result @param {Promise<Result>} transfer @param {string} message for a failure of the network */
function orElse(transfer, message) {
  return transfer.catch((failure) => {
    throw failure instanceof TypeError ? new Refusal(message, 0, 0) : failure;
  });
}

/**
 * @template Answer
 * @param {string} path @param {Parameters} [parameters] @param {Job} [job] @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function json(path, parameters, job, options) {
  return received((await request(path, parameters, job, options)).json());
}

/** Hexadecimal digits that nobody can guess. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, "0")).join("");
}
