/** @file What is looked at, and how. This is all that a shared view shares. An empty field means the default. */

const BLANK = {
  query: "",
  tab: "",
  band: "",
  colormap: "",
  /** The number of the axis that the chart runs along. */
  along: "",
  range: /** @type {number[]} */ ([]),
  /** An offset on each axis that the picture does not show. */
  slice: /** @type {number[]} */ ([]),
  /** The picture's centre in cells, and a zoom of which 1 fits the whole array into any window. */
  viewport: /** @type {number[]} */ ([]),
  /** The column and row of the picture's chosen cell. */
  pin: /** @type {number[]} */ ([]),
};

/**
 * @typedef {typeof BLANK} View
 * @typedef {(change: Partial<View>, isOwn: boolean) => void} Listener
 */

/** @type {Readonly<View>} */
export const view = { ...BLANK };

/** @type {Listener[]} */
const listeners = [];

/** @param {Partial<View>} change @param {boolean} isOwn false if someone else made it */
export function changeView(change, isOwn = true) {
  Object.assign(view, change);
  for (const listener of listeners) listener(change, isOwn);
}

/** @param {Listener} listener */
export function watchView(listener) {
  listeners.push(listener);
}
