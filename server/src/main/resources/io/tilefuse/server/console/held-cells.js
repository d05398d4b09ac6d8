/** @file Fetches the two halves of a cut plan, a level's kernel and each tile's cells, and keeps the recent ones. */
import { json, received, request } from "./api.js";

/**
 * @typedef {import("./tile-source.js").Look} Look
 * @typedef {{level: number, column: number, row: number}} Place
 * @typedef {{picture: string, cells: string, brief: boolean, module: string, reserved: number,
 *   ports: {role: string, index: number}[], ramps: string[][], numbers: string[], shades: number[]}} Kernel
 *   as the class BrowserKernel describes it
 */

const MOST_KERNELS = 8;
const MOST_BYTES = 96 << 20;

/** Both have the oldest first. @type {Map<string, Promise<Kernel | null>>} */
const kernels = new Map();
/** @type {Map<string, ArrayBuffer>} */
const packets = new Map();
let bytes = 0;

/** @param {string} text such as 2/0/1 @returns {Place} */
export function placeFrom(text) {
  const [level, column, row] = text.split("/").map(Number);
  return { level, column, row };
}

/** Null where the server has to draw. All tiles share the request, so none can abort it. @param {Look} look @param {number} level */
export function kernelOf(look, level, id = "") {
  const key = level + JSON.stringify(look);
  /** @type {Promise<Kernel | null>} */
  const kernel = kernels.get(key) ?? json(`tiles/${level}/kernel`, look, { id, signal: new AbortController().signal });
  kernels.set(key, kernel);
  kernel.catch(() => kernels.delete(key));
  if (kernels.size > MOST_KERNELS) kernels.delete(kernels.keys().next().value ?? "");
  return kernel;
}

/** @param {Kernel} kernel @param {Place} place */
function keyOf(kernel, { column, row }) {
  return `${kernel.cells}/${column}/${row}`;
}

/** @param {Kernel} kernel @param {Place} place */
export function holdsCells(kernel, place) {
  return packets.has(keyOf(kernel, place));
}

/** @param {Kernel} kernel @param {Place} place @param {Look} look of which that is the kernel @param {import("./api.js").Job} [job] */
export async function cellsOf(kernel, place, look, job) {
  const key = keyOf(kernel, place);
  const path = `tiles/${place.level}/${place.column}/${place.row}.cells`;
  const packet =
    packets.get(key) ??
    (await received((await request(path, { ...look, cells: kernel.cells }, job, { cache: "no-store" })).arrayBuffer()));
  if (!packets.delete(key)) bytes += packet.byteLength;
  packets.set(key, packet);
  for (const [oldest, old] of packets) {
    if (bytes <= MOST_BYTES) break;
    packets.delete(oldest);
    bytes -= old.byteLength;
  }
  return packet;
}
