/** @file Loads the map tiles that are on the screen, drops those that no longer are, and keeps the recent ones. */
import { watched } from "./activity.js";

const MOST_KEPT = 400;

/** @typedef {import("./tile-source.js").Look} Look @typedef {{image: ImageBitmap, isCurrent: boolean}} Tile */

export class Tiles {
  /** By place and look, the oldest first. @type {Map<string, ImageBitmap>} */
  #kept = new Map();
  /** By place, whatever the look: these stand in while a slider moves. @type {Map<string, ImageBitmap>} */
  #latest = new Map();
  /** @type {Map<string, AbortController>} */
  #loading = new Map();
  #lookKey = "";
  #wantedKey = "";
  /** Why a tile failed. Nothing is asked for until something else is wanted, or a retry. @type {unknown} */
  failure;
  #source;
  #onChange;

  /** @param {import("./tile-source.js").TileSource} source @param {() => void} onChange */
  constructor(source, onChange) {
    this.#source = source;
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#loading.size > 0;
  }

  /** @param {string[]} places such as 2/0/1, the most urgent first @param {Look} look */
  want(places, look) {
    this.#lookKey = JSON.stringify(look);
    const wantedKey = this.#key(String(places.toSorted()));
    if (wantedKey !== this.#wantedKey) this.failure = undefined;
    this.#wantedKey = wantedKey;
    this.stop(places.map((place) => this.#key(place)));
    for (const place of this.failure ? [] : places) {
      const key = this.#key(place);
      if (!this.#kept.has(key) && !this.#loading.has(key)) void this.#load(place, look, key);
    }
  }

  /** The tile as it is wanted, or else as it last was. @param {string} place @returns {Tile | undefined} */
  at(place) {
    const key = this.#key(place);
    const current = this.#kept.get(key);
    if (current) {
      keep(this.#kept, key, current);
      keep(this.#latest, place, current);
    }
    const image = this.#latest.get(place);
    return image && { image, isCurrent: image === current };
  }

  retry() {
    this.failure = undefined;
    this.#onChange();
  }

  /** Drops all tiles, so that they are loaded anew. */
  forget() {
    this.stop();
    this.#kept.clear();
    this.#latest.clear();
    this.retry();
  }

  /** Ends the loading. @param {string[]} spared keys */
  stop(spared = []) {
    for (const [key, control] of this.#loading) {
      if (spared.includes(key)) continue;
      control.abort();
      this.#loading.delete(key);
    }
  }

  /** @param {string} place */
  #key(place) {
    return place + this.#lookKey;
  }

  /** @param {string} place @param {Look} look @param {string} key */
  async #load(place, look, key) {
    const control = new AbortController();
    this.#loading.set(key, control);
    try {
      keep(this.#kept, key, await watched((job) => this.#source(place, look, job), control));
    } catch (failure) {
      if (this.#loading.get(key) !== control) return;
      this.failure = failure;
      this.stop();
      this.#latest.clear(); // What they stand in for is not coming.
    }
    if (this.#loading.get(key) === control) this.#loading.delete(key);
    this.#onChange();
  }
}

/** @param {Map<string, ImageBitmap>} images @param {string} key @param {ImageBitmap} image */
function keep(images, key, image) {
  images.delete(key);
  images.set(key, image);
  if (images.size > MOST_KEPT) images.delete(images.keys().next().value ?? "");
}
