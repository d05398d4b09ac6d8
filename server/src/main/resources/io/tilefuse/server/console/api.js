/** @file Requests to the server, and the shapes of its answers. */

/**
 * @typedef {{name: string, lo: number, size: number, unit: string, coordinates: string[]}} Axis
 * @typedef {{x: number, y: number, flipsX: boolean, flipsY: boolean, deepestLevel: number, onGlobe: boolean,
 *   range: {lo: number, hi: number}, colormap: string, colormaps: Record<string, string>}} Plane
 * @typedef {{cellType: string, bands: string[], units: string[], axes: Axis[], crs: string,
 *   picture: Plane | null}} Outline
 * @typedef {{name: string, lo: number, hi: number, role: string, kind: string, first: string, last: string,
 *   unit: string}} StoredAxis
 * @typedef {{oid: number, axes: StoredAxis[], crs: string, bytes: number, attributes: Record<string, string>,
 *   bands: {name: string, attributes: Record<string, string>}[]}} StoredArray
 * @typedef {{name: string, cellType: string, fieldNames: string[], arrayCount: number, arrays: StoredArray[],
 *   query: string}} Collection
 * @typedef {Record<string, string | number[]>} Parameters
 * @typedef {{id: string, signal: AbortSignal}} Job
 */

/** The server's refusal, in its words. */
export class Refusal extends Error {
  /** @param {string} message @param {number} number of the error, or 0 */
  constructor(message, number) {
    super(message);
    this.number = number;
  }
}

/** What to tell the user of a failure. @param {unknown} failure */
export function explained(failure) {
  if (failure instanceof DOMException && failure.name === "AbortError") return "Cancelled.";
  return failure instanceof Error ? failure.message : String(failure);
}

/** A URL beside the page. Empty parameters are left out. @param {string} path @param {Parameters} parameters */
export function address(path, parameters = {}) {
  const url = new URL(path, document.baseURI);
  for (const [name, value] of Object.entries(parameters)) {
    if (value.length) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** Whether a query leaves room for the rest of a request in the server's 64 KB of URL and headers. @param {string} query */
export function fitsInUrl(query) {
  return String(new URLSearchParams({ query })).length < 48_000;
}

/** @param {string} path @param {Parameters} parameters @param {Job} [job] @param {RequestInit} [options] */
export async function request(path, parameters = {}, job, options) {
  const url = address(path, { ...parameters, id: job?.id ?? "" });
  const response = await fetch(url, { ...options, signal: job?.signal }).catch((failure) => {
    throw failure instanceof TypeError ? new Refusal("The server does not answer.", 0) : failure;
  });
  if (!response.ok) throw new Refusal((await response.text()).trim(), Number(response.headers.get("X-Rasql-Error")));
  return response;
}

/**
 * @template Answer
 * @param {string} path @param {Parameters} [parameters] @param {Job} [job] @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function json(path, parameters, job, options) {
  return (await request(path, parameters, job, options)).json();
}

/** Hexadecimal digits that nobody can guess. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, "0")).join("");
}
