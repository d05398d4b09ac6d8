/** @file What is looked at, and how. This is all that a shared view shares. An empty field means the default. */

const BLANK = {
  query: "",
  tab: "",
  band: "",
  colormap: "",
  /** The number of the axis that the chart runs along. */
  along: "",
  /** "off" hides the coasts, the borders and the grid of degrees. */
  lines: "",
  /** The ends of the legend, as they were typed. */
  range: /** @type {number[]} */ ([]),
  /** The least and the greatest value of the slice that the legend was fitted to. */
  fit: /** @type {number[]} */ ([]),
  /** An offset on each axis that the picture does not show. */
  slice: /** @type {number[]} */ ([]),
  /** The coordinates at those offsets. They count for more, since a write may move them along their axes. */
  labels: /** @type {string[]} */ ([]),
  /** The picture's centre in cells, and a zoom of which 1 fits the whole array into any window. */
  viewport: /** @type {number[]} */ ([]),
  /** The column and row of the picture's chosen cell. */
  pin: /** @type {number[]} */ ([]),
  /** Those of the cells that were chosen before it, and stay in the chart. */
  kept: /** @type {number[]} */ ([]),
};

const MOST_PINS = 8;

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

/** The fields of a view that was kept in a link or by the browser, without any that have the wrong type. @param {Record<string, unknown>} saved @returns {View} */
export function viewFrom(saved) {
  /** @param {string} name @param {unknown} value */
  const fits = (name, value) =>
    Array.isArray(Reflect.get(BLANK, name))
      ? Array.isArray(value) &&
        value.every((item) => (name === "labels" ? typeof item === "string" : Number.isFinite(item)))
      : Object.hasOwn(BLANK, name) && typeof value === "string";
  return { ...BLANK, ...Object.fromEntries(Object.entries(saved).filter(([name, value]) => fits(name, value))) };
}

/** The column and row of each cell that is charted, the latest last. */
export function pins() {
  if (view.pin.length !== 2) return [];
  const kept = view.kept.flatMap((column, n) => (n % 2 ? [] : [[column, view.kept[n + 1] ?? 0]]));
  return kept.some((pin) => String(pin) === String(view.pin)) ? kept : [...kept, view.pin];
}

/** @param {number[]} pin empty to close the chart @param {boolean} keeps whether the cells chosen so far stay in it */
export function choosePin(pin, keeps) {
  const kept = pins()
    .slice(1 - MOST_PINS)
    .flat();
  changeView({ pin, kept: pin.length ? (keeps ? kept : view.kept) : [] });
}

/** @param {Listener} listener */
export function watchView(listener) {
  listeners.push(listener);
}
