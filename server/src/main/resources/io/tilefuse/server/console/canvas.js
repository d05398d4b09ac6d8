/** @file Draws the tiles that a camera sees. A coarser tile stands in for one that has not come yet. */
import { clamp, upTo } from "./numbers.js";

const SIDE = 256;

/** @typedef {import("./camera.js").Camera} Camera */

/** The cells that a tile spans, across and down. @param {Camera} camera @param {number} halvings from the deepest level */
function spanOf({ sizes, isStretched }, halvings) {
  return sizes.map(
    (size) => SIDE * 2 ** (isStretched ? clamp(Math.ceil(Math.log2(size / SIDE)), 0, halvings) : halvings),
  );
}

/** The tiles on the screen, from its middle outwards. @param {Camera} camera @param {number} deepestLevel */
export function visibleTiles(camera, deepestLevel) {
  const level = clamp(deepestLevel + Math.ceil(Math.log2(Math.min(...camera.scales)) - 0.25), 0, deepestLevel);
  const span = spanOf(camera, deepestLevel - level);
  const [first, last] = camera.corners.map((corner) =>
    corner.map((at, n) => Math.floor(Math.min(at, camera.sizes[n] - 1) / span[n])),
  );
  const [centreX, centreY] = camera.centre.map((at, n) => at / span[n] - 0.5);
  return upTo(last[0] - first[0] + 1)
    .flatMap((x) => upTo(last[1] - first[1] + 1).map((y) => [first[0] + x, first[1] + y]))
    .sort((a, b) => Math.hypot(a[0] - centreX, a[1] - centreY) - Math.hypot(b[0] - centreX, b[1] - centreY))
    .map(([x, y]) => ({
      place: `${level}/${x}/${y}`,
      level,
      from: [x * span[0], y * span[1]],
      to: [x + 1, y + 1].map((next, n) => Math.min(next * span[n], camera.sizes[n])),
    }));
}

/**
 * @param {HTMLCanvasElement} canvas which gets the size of the camera's window
 * @param {number} density of the canvas's pixels to the camera's
 * @param {Camera} camera
 * @param {number} deepestLevel
 * @param {(place: string) => import("./tiles.js").Tile | undefined} at
 * @returns whether all that it drew is current
 */
export function drawTiles(canvas, density, camera, deepestLevel, at) {
  const context = blank(canvas, camera.frame.clientWidth * density, camera.frame.clientHeight * density);
  context.imageSmoothingEnabled = Math.max(...camera.scales) < 1;
  context.fillStyle = hatching(context, density);
  /** Whole pixels, so that no seam shows between tiles. @param {number[]} point */
  const pixelAt = (point) => camera.toScreen(point).map((pixel) => Math.round(pixel * density));
  let isCurrent = true;
  for (const { level, from, to } of visibleTiles(camera, deepestLevel)) {
    for (let above = level; above >= 0; above--) {
      const span = spanOf(camera, deepestLevel - above);
      const [x, y] = from.map((cell, n) => Math.floor(cell / span[n]));
      const tile = at(`${above}/${x}/${y}`);
      if (!tile) continue;
      const [left, top] = pixelAt(from);
      const [right, bottom] = pixelAt(to);
      const [fromX, fromY] = from.map((cell, n) => (SIDE * (cell % span[n])) / span[n]);
      const [width, height] = to.map((cell, n) => (SIDE * (cell - from[n])) / span[n]);
      context.fillRect(left, top, right - left, bottom - top);
      context.drawImage(tile.image, fromX, fromY, width, height, left, top, right - left, bottom - top);
      isCurrent &&= tile.isCurrent;
      break;
    }
  }
  return isCurrent;
}

/** Empties a canvas, and gives it a size. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function blank(canvas, width, height) {
  canvas.width = Math.round(width);
  canvas.height = Math.round(height);
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** What missing cells look like: no colour map has stripes. @param {CanvasRenderingContext2D} context @param {number} density */
export function hatching(context, density) {
  const side = 6 * Math.ceil(density);
  const stripe = blank(document.createElement("canvas"), side, side);
  for (const n of upTo(side * side)) {
    const [x, y] = [n % side, Math.floor(n / side)];
    stripe.fillStyle = (x + y) % side < side / 3 ? "#6f7785" : "#9ba2ae";
    stripe.fillRect(x, y, 1, 1);
  }
  return /** @type {CanvasPattern} */ (context.createPattern(stripe.canvas, "repeat"));
}
