/** @file Where the picture of a map tile comes from. */
import { received, request } from "./api.js";

/**
 * @typedef {{query: string, band: string, version: string, slice: number[], grid: string, colormap: string,
 *   range: number[]}} Look all that a tile depends on besides its place, as the parameters of /tiles
 * @typedef {(place: string, look: Look, job: import("./api.js").Job) => Promise<ImageBitmap>} TileSource
 */

/** A browser opens six connections to a server. Two stay free for the pointer and for Cancel. */
const MOST_AT_ONCE = 4;

/** @type {((value?: unknown) => void)[]} */
const waiting = [];
let free = MOST_AT_ONCE;

/** Does a transfer once few enough are under way, in the order of the calls. @template Result @param {() => Promise<Result>} transfer */
export async function inTurn(transfer) {
  if (free > 0) free--;
  else await new Promise((resolve) => waiting.push(resolve));
  try {
    return await transfer();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else free++;
  }
}

/** Has the server draw a tile. @type {TileSource} */
export function fetchTile(place, look, job) {
  return inTurn(async () => createImageBitmap(await received((await request(`tiles/${place}.png`, look, job)).blob())));
}
