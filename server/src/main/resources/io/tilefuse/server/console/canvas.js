/** @file Draws the tiles that a camera sees. A coarser tile stands in for one that has not come yet. */
import { clamp, upTo } from "./numbers.js";

const SIDE = 256;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./camera.js").Camera} camera
 * @param {import("./tiles.js").Tiles} tiles
 * @param {number} deepestLevel
 * @param {import("./tiles.js").Look} look
 */
export function drawTiles(canvas, camera, tiles, deepestLevel, look) {
  const { clientWidth, clientHeight } = camera.frame;
  canvas.width = Math.round(clientWidth * devicePixelRatio);
  canvas.height = Math.round(clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d");
  if (!context || !clientWidth) return;
  context.imageSmoothingEnabled = camera.scale < 1;

  const level = clamp(deepestLevel + Math.ceil(Math.log2(camera.scale) - 0.25), 0, deepestLevel);
  const cells = SIDE * 2 ** (deepestLevel - level);
  const first = camera.toCells([0, 0]).map((at) => Math.max(0, Math.floor(at / cells)));
  const last = camera
    .toCells([clientWidth, clientHeight])
    .map((at, n) => Math.floor(Math.min(at, [camera.columns, camera.rows][n] - 1) / cells));
  const [centreX, centreY] = camera.centre.map((at) => at / cells - 0.5);
  const visible = upTo(last[0] - first[0] + 1)
    .flatMap((x) => upTo(last[1] - first[1] + 1).map((y) => [first[0] + x, first[1] + y]))
    .sort((a, b) => Math.hypot(a[0] - centreX, a[1] - centreY) - Math.hypot(b[0] - centreX, b[1] - centreY));
  tiles.want(
    visible.map(([x, y]) => `${level}/${x}/${y}`),
    look,
  );

  /** Whole pixels, so that no seam shows between tiles. @param {number} x @param {number} y */
  const corner = (x, y) => camera.toScreen([x * cells, y * cells]).map((pixel) => Math.round(pixel * devicePixelRatio));
  for (const [x, y] of visible) {
    const [left, top] = corner(x, y);
    const [right, bottom] = corner(x + 1, y + 1);
    for (let above = 0, share = 1; above <= level; above++, share *= 2) {
      const image = tiles.at(`${level - above}/${Math.floor(x / share)}/${Math.floor(y / share)}`);
      if (!image) continue;
      const side = SIDE / share;
      context.drawImage(
        image,
        (x % share) * side,
        (y % share) * side,
        side,
        side,
        left,
        top,
        right - left,
        bottom - top,
      );
      break;
    }
  }
}
