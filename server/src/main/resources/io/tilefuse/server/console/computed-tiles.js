/** @file Chooses who computes a tile of the map: this browser, a device of the shared view, or the server. */
import { dealt, workshop } from "./dealing.js";
import { prepare, recompute } from "./recomputing.js";
import { fetchTile } from "./tile-source.js";

let loading = 0;

/** For the screen only. What is saved comes from `fetchTile`, since no browser's work may enter a file. @type {import("./tile-source.js").TileSource} */
export async function computeTile(place, look, job) {
  loading++;
  try {
    const own = workshop.isWrong ? undefined : await recompute(place, look, job);
    const tile = own ?? (await dealt(place, look, job.signal)) ?? (await fetchTile(place, look, job));
    // A recall aborts the loading, and must reach a tile that was still being drawn or unpacked.
    job.signal.throwIfAborted();
    if (own) workshop.makers.set(own, workshop.self);
    else prepare(place, look, () => loading > 0);
    return tile;
  } finally {
    loading--;
  }
}
