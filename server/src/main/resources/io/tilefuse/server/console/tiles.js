/** @file Fetches the map tiles that are on the screen, drops those that no longer are, and keeps the recent ones. */
import { watched } from "./activity.js";
import { request } from "./api.js";

/** A browser opens six connections to a server. Two stay free for the pointer and for Cancel. */
const MOST_AT_ONCE = 4;
const MOST_KEPT = 400;

/** @typedef {import("./api.js").Parameters} Look */

export class Tiles {
  /** By place and look, the oldest first. @type {Map<string, ImageBitmap>} */
  #kept = new Map();
  /** By place, whatever the look: these stand in while a slider moves. @type {Map<string, ImageBitmap>} */
  #latest = new Map();
  /** @type {Map<string, AbortController>} */
  #loading = new Map();
  /** @type {string[]} */
  #wanted = [];
  /** @type {Look} */
  #look = {};
  #lookKey = "";
  /** What was wanted when a tile failed. It is not asked for again. */
  #failed = "";
  #onLoad;
  #onFailure;

  /** @param {() => void} onLoad @param {(failure: unknown) => void} onFailure */
  constructor(onLoad, onFailure) {
    this.#onLoad = onLoad;
    this.#onFailure = onFailure;
  }

  get isBusy() {
    return this.#loading.size > 0;
  }

  get isComplete() {
    return this.#wanted.every((place) => this.#kept.has(this.#key(place)));
  }

  /** @param {string[]} places such as 2/0/1, the most urgent first @param {Look} look */
  want(places, look) {
    this.#wanted = places;
    this.#look = look;
    this.#lookKey = JSON.stringify({ ...look, query: "" });
    const keys = places.map((place) => this.#key(place));
    this.#loading.forEach((control, key) => keys.includes(key) || control.abort());
    this.#fill();
  }

  /** The tile as it is wanted, or else as it last was. @param {string} place */
  at(place) {
    const key = this.#key(place);
    const image = this.#kept.get(key);
    if (image) {
      keep(this.#kept, key, image);
      keep(this.#latest, place, image);
    }
    return this.#latest.get(place);
  }

  /** @param {string} place */
  #key(place) {
    return place + this.#lookKey;
  }

  #fill() {
    if (this.#failed === this.#key(this.#wanted.join())) return;
    const missing = this.#wanted.filter(
      (place) => !this.#kept.has(this.#key(place)) && !this.#loading.has(this.#key(place)),
    );
    for (const place of missing.slice(0, MOST_AT_ONCE - this.#loading.size)) void this.#load(place, this.#key(place));
  }

  /** @param {string} place @param {string} key */
  async #load(place, key) {
    const control = new AbortController();
    this.#loading.set(key, control);
    try {
      const png = await watched(async (job) => (await request(`tiles/${place}.png`, this.#look, job)).blob(), control);
      keep(this.#kept, key, await createImageBitmap(png));
    } catch (failure) {
      if (!control.signal.aborted) {
        this.#failed = this.#key(this.#wanted.join());
        this.#onFailure(failure);
      }
    }
    this.#loading.delete(key);
    this.#fill();
    this.#onLoad();
  }
}

/** @param {Map<string, ImageBitmap>} images @param {string} key @param {ImageBitmap} image */
function keep(images, key, image) {
  images.delete(key);
  images.set(key, image);
  if (images.size > MOST_KEPT) images.delete(images.keys().next().value ?? "");
}
