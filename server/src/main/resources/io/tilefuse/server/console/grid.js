/** @file A query's array as the console looks at it: which axes are where, and the values of some cells. */
import { json } from "./api.js";
import { clamp, upTo } from "./numbers.js";
import { view } from "./view.js";

/** The most that a shared view takes. */
const LONGEST_LABEL = 1000;

export class Grid {
  /** @param {string} query @param {string} band empty for all @param {import("./api.js").Outline} outline */
  constructor(query, band, outline) {
    this.query = query;
    this.band = band;
    this.outline = outline;
    this.axes = outline.axes;
    this.cellCount = this.axes.reduce((count, axis) => count * axis.size, 1);
    /** The axes of columns and of rows. An array of one axis has only rows. */
    this.x = outline.picture?.x ?? (this.axes.length > 1 ? 0 : -1);
    this.y = outline.picture?.y ?? (this.axes.length > 1 ? 1 : 0);
    this.others = upTo(this.axes.length).filter((n) => n !== this.x && n !== this.y);
    this.unit = outline.units.length === 1 ? outline.units[0] : "";
  }

  /** The parameters that name these very cells. Once the data have changed, the server refuses them. */
  get source() {
    return { query: this.query, band: this.band, version: this.outline.version };
  }

  /** What the cells are, for a heading. */
  get title() {
    const { titles, bands } = this.outline;
    const name = bands.length > 1 ? bands.join(", ") : titles[0] || this.band;
    return [name, this.unit && `(${this.unit})`].filter(Boolean).join(" ");
  }

  /** The view's slice, which may have been made for another array or version, fitted to this one. */
  get slice() {
    return this.others.map((axis, n) => {
      const offset = this.#within(axis, view.slice[n] ?? 0);
      const label = view.labels.at(n);
      const moved = label === undefined || label === this.label(axis, offset) ? -1 : this.offsetOf(axis, label);
      return moved < 0 ? offset : moved;
    });
  }

  /** The coordinates of the current slice. */
  get labels() {
    return this.sliceOf(this.slice).labels;
  }

  /** The view's fields for a slice. @param {number[]} offsets */
  sliceOf(offsets) {
    const slice = offsets.map((offset, n) => this.#within(this.others[n], offset));
    return { slice, labels: slice.map((offset, n) => this.label(this.others[n], offset).slice(0, LONGEST_LABEL)) };
  }

  /** The offset that has a label, or -1. @param {number} axis @param {string} label */
  offsetOf(axis, label) {
    const { coordinates, lo, size } = this.axes[axis];
    if (coordinates.length) return coordinates.indexOf(label);
    const offset = /^-?\d+$/.test(label) ? Number(label) - lo : -1;
    return offset >= 0 && offset < size ? offset : -1;
  }

  /** @param {number} channel @param {number} count of a cell's channels, which a complex band has two of */
  channelName(channel, count) {
    if (count === 1) return this.band;
    return count === this.outline.bands.length ? this.outline.bands[channel] : `part ${channel}`;
  }

  /** @param {number} axis */
  name(axis) {
    return this.axes[axis].name || `axis ${axis}`;
  }

  /** The coordinate at an offset, or else the index. @param {number} axis @param {number} offset */
  label(axis, offset) {
    return this.axes[axis].coordinates[offset] ?? String(this.axes[axis].lo + offset);
  }

  /** Where a cell is on some axes, in words. @param {number[]} offsets @param {number[]} axes */
  place(offsets, axes) {
    // The name of an unnamed axis ends in a number, which would run into the index.
    return axes
      .map((axis) => `${this.name(axis)}${this.axes[axis].name ? " " : " = "}${this.label(axis, offsets[axis])}`)
      .join(", ");
  }

  /** The offsets of the current slice's first cell. */
  corner() {
    const slice = this.slice;
    return this.axes.map((_, axis) => slice[this.others.indexOf(axis)] ?? 0);
  }

  /** The offsets of the cell at a point of the picture. @param {number[]} point */
  cellAt([column = 0, row = 0]) {
    /** @param {number} axis @param {number} at @param {boolean} [flips] */
    const offset = (axis, at, flips) =>
      flips ? this.axes[axis].size - 1 - this.#within(axis, at) : this.#within(axis, at);
    const plane = this.outline.picture;
    return this.corner()
      .with(this.x, offset(this.x, column, plane?.flipsX))
      .with(this.y, offset(this.y, row, plane?.flipsY));
  }

  /**
   * For each channel, the texts of a box of cells, with the last axis fastest and null for a missing one.
   * @param {number[]} from @param {number[]} to @param {import("./api.js").Job} [job]
   * @returns {Promise<(string | null)[][]>}
   */
  cells(from, to, job) {
    return json("view/cells", { ...this.source, from, to }, job);
  }

  /** @param {number} axis @param {number} offset */
  #within(axis, offset) {
    return clamp(Math.floor(offset), 0, this.axes[axis].size - 1);
  }
}

/** One cell's channels as a text. @param {(string | null)[][]} channels @param {number} n @param {(text: string) => string} spell */
export function cellText(channels, n, spell = String) {
  return channels.map((channel) => spell(channel[n] ?? "missing")).join(", ");
}
