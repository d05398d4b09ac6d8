/** @file Loads the coasts, borders, meridians and parallels around what a camera sees. */
import { isPassing, json, server } from "./api.js";
import { coalesced } from "./latest.js";

/**
 * @typedef {{label: string, pieces: number[][]}} Circle
 * @typedef {{coasts: number[][], borders: number[][], meridians: Circle[], parallels: Circle[]}} Lines
 *   in which a line has a column and a row for each point
 */

/** What the camera sees, widened to round numbers so that a small move needs nothing new. @param {import("./camera.js").Camera} camera */
function windowOf({ corners: [from, to], sizes }) {
  const units = to.map((end, n) => 2 ** Math.floor(Math.log2(Math.max(end - from[n], 1) / 8)));
  return [
    ...from.map((at, n) => Math.floor(at / units[n]) * units[n]),
    ...to.map((at, n) => Math.min(sizes[n], Math.ceil(at / units[n]) * units[n])),
  ];
}

/**
 * An array that cannot be placed on the globe has none, and its ticks tell its own coordinates.
 * @param {import("./grid.js").Grid} grid @param {import("./camera.js").Camera} camera @param {import("./api.js").Job} job
 * @returns {Promise<Lines | undefined>}
 */
export async function fetchLines(grid, camera, job) {
  if (!grid.outline.picture?.onGlobe) return undefined;
  try {
    return await json("view/lines", { ...grid.source, window: windowOf(camera) }, job);
  } catch (failure) {
    if (isPassing(failure) || job.signal.aborted) throw failure;
    return undefined;
  }
}

/**
 * The lines of an earlier window stay until the next have come, since they are in the same cells.
 * @param {import("./grid.js").Grid} grid @param {import("./camera.js").Camera} camera @param {AbortSignal} closed @param {() => void} onLoad
 */
export function followLines(grid, camera, closed, onLoad) {
  let asked = "";
  const state = {
    lines: /** @type {Lines | undefined} */ (undefined),
    isBusy: false,
    update: coalesced(async () => {
      if (String(windowOf(camera)) === asked) return;
      asked = String(windowOf(camera));
      state.isBusy = true;
      try {
        state.lines = await fetchLines(grid, camera, { id: "", signal: closed });
      } catch {
        const retry = () => {
          asked = "";
          void state.update();
        };
        server.addEventListener("alive", retry, { once: true, signal: closed });
      }
      state.isBusy = false;
      onLoad();
    }),
  };
  return state;
}
