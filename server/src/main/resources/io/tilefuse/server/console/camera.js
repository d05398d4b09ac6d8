/** @file Maps between cells of the picture and pixels of its window, by the view's viewport. */
import { clamp } from "./numbers.js";
import { changeView, view } from "./view.js";

const LARGEST_CELL = 96;
const MARGIN = 0.96;

export class Camera {
  /** @param {HTMLElement} frame @param {number} columns @param {number} rows */
  constructor(frame, columns, rows) {
    this.frame = frame;
    this.columns = columns;
    this.rows = rows;
  }

  /** Pixels for each cell when the whole array shows. */
  get #fit() {
    return MARGIN * Math.min((this.frame.clientWidth || 1) / this.columns, (this.frame.clientHeight || 1) / this.rows);
  }

  /** Pixels for each cell. */
  get scale() {
    return this.#fit * this.#limited(view.viewport[2] ?? 1);
  }

  get centre() {
    const [column = this.columns / 2, row = this.rows / 2] = view.viewport;
    return [clamp(column, 0, this.columns), clamp(row, 0, this.rows)];
  }

  get middle() {
    return [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
  }

  /** @param {number[]} point in cells */
  toScreen(point) {
    const { centre, scale } = this;
    return this.middle.map((middle, n) => middle + (point[n] - centre[n]) * scale);
  }

  /** @param {number[]} pixel */
  toCells(pixel) {
    const { centre, scale } = this;
    return this.middle.map((middle, n) => centre[n] + (pixel[n] - middle) / scale);
  }

  /** @param {number[]} point in cells */
  covers([column, row]) {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows;
  }

  /** Brings what is under one pixel to another, and magnifies around it. @param {number[]} from @param {number[]} to @param {number} factor */
  move(from, to, factor) {
    const point = this.toCells(from);
    const zoom = this.#limited((this.scale / this.#fit) * factor);
    changeView({
      viewport: [...this.middle.map((middle, n) => point[n] - (to[n] - middle) / (zoom * this.#fit)), zoom],
    });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.move(this.middle, this.middle, factor);
  }

  showAll() {
    changeView({ viewport: [] });
  }

  /** @param {number} zoom */
  #limited(zoom) {
    return clamp(zoom, 0.5, Math.max(2, LARGEST_CELL / this.#fit));
  }
}
