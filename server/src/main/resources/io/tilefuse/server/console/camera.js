/** @file Maps between cells of the picture and pixels of its window, by the view's viewport. */
import { clamp } from "./numbers.js";
import { changeView, view } from "./view.js";

const LARGEST_CELL = 96;
const MARGIN = 0.98;

export class Camera {
  #viewport;

  /**
   * @param {{clientWidth: number, clientHeight: number}} frame
   * @param {number[]} sizes the picture's columns and rows
   * @param {boolean} isStretched whether the shorter side fills the window too
   */
  constructor(frame, sizes, isStretched, viewport = () => view.viewport) {
    this.frame = frame;
    this.sizes = sizes;
    this.isStretched = isStretched;
    this.#viewport = viewport;
  }

  /** A camera that stays as this one is now. */
  frozen() {
    const [{ clientWidth, clientHeight }, viewport] = [this.frame, this.#viewport()];
    return new Camera({ clientWidth, clientHeight }, this.sizes, this.isStretched, () => viewport);
  }

  /** Pixels for each cell, across and down. */
  get scales() {
    return this.#scalesAt(this.#zoom);
  }

  get centre() {
    return this.sizes.map((size, n) => clamp(this.#viewport()[n] ?? size / 2, 0, size));
  }

  get middle() {
    return [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
  }

  /** The top left and bottom right corners of what shows of the array, in cells. */
  get corners() {
    return [[0, 0], this.middle.map((middle) => 2 * middle)].map((pixel) =>
      this.toCells(pixel).map((at, n) => clamp(at, 0, this.sizes[n])),
    );
  }

  /** @param {number[]} point in cells */
  toScreen(point) {
    const { centre, scales } = this;
    return this.middle.map((middle, n) => middle + (point[n] - centre[n]) * scales[n]);
  }

  /** @param {number[]} pixel */
  toCells(pixel) {
    const { centre, scales } = this;
    return this.middle.map((middle, n) => centre[n] + (pixel[n] - middle) / scales[n]);
  }

  /** @param {number[]} point in cells */
  covers(point) {
    return this.sizes.every((size, n) => point[n] >= 0 && point[n] < size);
  }

  /** Brings what is under one pixel to another, and magnifies around it. @param {number[]} from @param {number[]} to @param {number} factor */
  move(from, to, factor) {
    const point = this.toCells(from);
    const zoom = this.#limited(this.#zoom * factor);
    const scales = this.#scalesAt(zoom);
    changeView({ viewport: [...this.middle.map((middle, n) => point[n] - (to[n] - middle) / scales[n]), zoom] });
  }

  /** @param {number} factor */
  zoom(factor) {
    this.move(this.middle, this.middle, factor);
  }

  showAll() {
    changeView({ viewport: [] });
  }

  /** For each side, the pixels for each cell at which it fills the window. */
  get #fits() {
    return this.middle.map((middle, n) => (MARGIN * (2 * middle || 1)) / this.sizes[n]);
  }

  get #zoom() {
    return this.#limited(this.#viewport()[2] ?? 1);
  }

  /** @param {number} zoom */
  #scalesAt(zoom) {
    const scale = Math.min(...this.#fits) * zoom;
    return this.#fits.map((fit) => (this.isStretched ? Math.max(scale, fit * Math.min(1, zoom)) : scale));
  }

  /** @param {number} zoom */
  #limited(zoom) {
    return clamp(zoom, 0.5, Math.max(2, LARGEST_CELL / Math.min(...this.#fits)));
  }
}
