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

/** Has the server draw a tile. Tiles are asked for in the order of the calls. @type {TileSource} */
export async function fetchTile(place, look, job) {
  if (free > 0) free--;
  else await new Promise((resolve) => waiting.push(resolve));
  try {
    return await createImageBitmap(await received((await request(`tiles/${place}.png`, look, job)).blob()));
  } finally {
    const next = waiting.shift();
    if (next) next();
    else free++;
  }
}
