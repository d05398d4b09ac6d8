/**
 * @file Draws a picture again in this browser when only a number, the colours or the range has changed.
 *
 * The server draws each new picture, since that is one small request for a tile. Once the picture is at rest, its cells
 * follow in the background. A variant then costs one request, for the kernel and its numbers. That also names the cells
 * which it takes, so the server, which knows the plan, decides whether those held will do.
 */
import { cellsOf, holdsCells, kernelOf, placeFrom } from "./held-cells.js";
import { withoutNumbers } from "./lexer.js";
import { inTurn } from "./tile-source.js";
import { watchView } from "./view.js";
import { WORKERS, drawImage } from "./workers.js";

/** @typedef {import("./tile-source.js").Look} Look */

const REST_MILLISECONDS = 400;

/** About a screen of 4K. */
const MOST_AHEAD = 160;

/** The latest look, what it shares with its variants, and whether it has had any. */
let latest = { look: "", family: "", isVaried: false };

/** For the names of this family's cells, the look that first took them. @type {Map<string, string>} */
const firstTakers = new Map();

/** Tiles of the latest look that came from elsewhere. @type {string[]} */
let drawnElsewhere = [];
let resting = 0;
let fetching = new AbortController();

function stopFetchingAhead() {
  clearTimeout(resting);
  fetching.abort();
}

watchView((change) => change.query !== undefined && stopFetchingAhead());

/** @param {Look} look */
function notice(look) {
  stopFetchingAhead();
  const text = JSON.stringify(look);
  if (text === latest.look) return;
  const family = JSON.stringify({ ...look, query: withoutNumbers(look.query), colormap: "", range: [] });
  latest = { look: text, family, isVaried: family === latest.family };
  drawnElsewhere = [];
  if (!latest.isVaried) firstTakers.clear();
}

/** The kernel, if this browser is quick enough with it. @param {Look} look @param {number} level @param {string} [id] */
async function briefKernel(look, level, id) {
  const kernel = await kernelOf(look, level, id);
  if (kernel && !firstTakers.has(kernel.cells)) firstTakers.set(kernel.cells, JSON.stringify(look));
  return kernel?.brief ? kernel : undefined;
}

/**
 * A tile, unless it is better drawn elsewhere. Cells that are missing are fetched only if they have outlasted a change.
 * @param {string} at @param {Look} look @param {import("./api.js").Job} job
 */
export async function recompute(at, look, job) {
  notice(look);
  const place = placeFrom(at);
  const kernel = latest.isVaried ? await briefKernel(look, place.level, job.id) : undefined;
  job.signal.throwIfAborted();
  if (!kernel) return undefined;
  const isHeld = holdsCells(kernel, place);
  if (!isHeld && firstTakers.get(kernel.cells) === JSON.stringify(look)) return undefined;
  const cells = () => cellsOf(kernel, place, look, job);
  return drawImage({ kernel, cells: await (isHeld ? cells() : inTurn(cells)), ...place });
}

/** Has a tile's cells fetched once nothing else is loading. @param {string} at @param {Look} look @param {() => boolean} isBusy */
export function prepare(at, look, isBusy) {
  if (JSON.stringify(look) !== latest.look || Reflect.get(navigator, "connection")?.saveData) return;
  const { level } = placeFrom(at);
  drawnElsewhere = [...drawnElsewhere.filter((other) => placeFrom(other).level === level), at].slice(-MOST_AHEAD);
  clearTimeout(resting);
  resting = window.setTimeout(() => isBusy() || fetchAhead(look, level).catch(() => undefined), REST_MILLISECONDS);
}

/** Nobody waits for this, so a failure is nobody's concern. @param {Look} look @param {number} level */
async function fetchAhead(look, level) {
  const { signal } = (fetching = new AbortController());
  const kernel = await briefKernel(look, level);
  for (const [n, place] of drawnElsewhere.map(placeFrom).reverse().entries()) {
    if (!kernel || signal.aborted) return;
    const cells = await cellsOf(kernel, place, look, { id: "", signal });
    // This starts the workers, and has them compile the kernel before it is wanted.
    if (n === 0) for (let each = 0; each < WORKERS; each++) void drawImage({ kernel, cells, ...place });
  }
}
