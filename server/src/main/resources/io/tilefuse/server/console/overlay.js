/** @file Draws what places a picture: coasts, borders and a grid of degrees on it, and ticks along its edges. */
import { axisTicks } from "./ticks.js";

/**
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./ticks.js").Tick} Tick
 * @typedef {{grid: import("./grid.js").Grid, camera: Camera, lines?: import("./map-lines.js").Lines, hasLines: boolean}} Scene
 */

export const FONT = "11px Arial, sans-serif";
const TICK = 4;

/** The ticks under the picture and those to its left, at pixels of the camera's window. @param {Scene} scene @returns {Tick[][]} */
export function ticksOf({ grid, camera, lines }) {
  const [[left, top], [right, bottom]] = camera.corners.map((corner) => camera.toScreen(corner));
  if (lines) {
    return [
      crossings(lines.meridians, camera, 1, bottom - 1).filter(({ at }) => at >= left - 1 && at <= right + 1),
      crossings(lines.parallels, camera, 0, left + 1).filter(({ at }) => at >= top - 1 && at <= bottom + 1),
    ];
  }
  const flips = [grid.outline.picture?.flipsX, grid.outline.picture?.flipsY];
  return [grid.x, grid.y].map((axis, n) => {
    /** Between the picture's cells and the axis's offsets. @param {number} at */
    const turned = (at) => (flips[n] ? camera.sizes[n] - at : at);
    const [first, last] = camera.corners.map((corner) => turned(corner[n])).sort((a, b) => a - b);
    // Labels that stand one above another need less room.
    const pixels = n ? 1.5 * (bottom - top) : right - left;
    return axisTicks(grid, axis, Math.ceil(first - 0.5), Math.floor(last - 0.5), pixels).map(({ at, label }) => ({
      at: camera.toScreen([turned(at + 0.5), turned(at + 0.5)])[n],
      label,
    }));
  });
}

/** Where circles cross an edge. @param {import("./map-lines.js").Circle[]} circles @param {Camera} camera @param {number} side 0 for an upright edge @param {number} edge in pixels */
function crossings(circles, camera, side, edge) {
  const cut = camera.toCells([edge, edge])[side];
  return circles
    .flatMap(({ label, pieces }) =>
      pieces.flatMap((piece) => {
        const found = [];
        for (let n = 2; n < piece.length; n += 2) {
          const [before, after] = [piece[n - 2 + side] - cut, piece[n + side] - cut];
          if (before < 0 === after < 0) continue;
          const [from, to] = [piece[n - 1 - side], piece[n + 1 - side]];
          const at = from + ((to - from) * before) / (before - after);
          found.push({ at: camera.toScreen([at, at])[1 - side], label });
        }
        return found;
      }),
    )
    .sort((a, b) => a.at - b.at);
}

/**
 * @param {CanvasRenderingContext2D} context whose origin is that of the camera's window
 * @param {Scene} scene
 * @param {Tick[][]} ticks
 * @param {string} ink for the ticks
 * @param {number} room to the left of the picture, for their labels
 */
export function drawOverlay(context, { camera, lines, hasLines }, [below, beside], ink, room) {
  const [[left, top], [right, bottom]] = camera.corners.map((corner) => camera.toScreen(corner));
  if (lines && hasLines) {
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    const circles = [...lines.meridians, ...lines.parallels].flatMap((circle) => circle.pieces);
    stroke(context, camera, circles, 0.5, "#0000002e", "#ffffff1a");
    stroke(context, camera, lines.borders, 0.7, "#000000b0", "#ffffff18");
    stroke(context, camera, lines.coasts, 1.1, "#000000", "#ffffff48");
    context.restore();
  }
  Object.assign(context, { font: FONT, fillStyle: ink, strokeStyle: ink, lineWidth: 0.5 });
  context.strokeRect(left, top, right - left, bottom - top);
  Object.assign(context, { textAlign: "center", textBaseline: "top" });
  let taken = -Infinity;
  for (const { at, label } of below) {
    const half = context.measureText(label).width / 2;
    if (at - half < taken || at + half > camera.frame.clientWidth + 12) continue;
    taken = at + half + 8;
    context.fillRect(at - 0.5, bottom, 1, TICK);
    context.fillText(label, at, bottom + TICK + 2);
  }
  Object.assign(context, { textAlign: "right", textBaseline: "middle" });
  taken = -Infinity;
  for (const { at, label } of beside) {
    if (Math.abs(at - taken) < 14) continue;
    taken = at;
    context.fillRect(left - TICK, at - 0.5, TICK, 1);
    // A long label is squeezed, since one that was cut would be another number.
    context.fillText(label, left - TICK - 2, at, left + room - TICK - 3);
  }
}

/** A dark line on a pale one shows on any colour. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {number[][]} lines @param {number} width @param {string} colour @param {string} halo */
function stroke(context, camera, lines, width, colour, halo) {
  const [left, top] = camera.toScreen([0, 0]);
  const [across, down] = camera.scales;
  context.beginPath();
  for (const line of lines) {
    context.moveTo(left + line[0] * across, top + line[1] * down);
    for (let n = 2; n < line.length; n += 2) context.lineTo(left + line[n] * across, top + line[n + 1] * down);
  }
  Object.assign(context, { lineJoin: "bevel", lineWidth: width + 1.2, strokeStyle: halo }).stroke();
  Object.assign(context, { lineWidth: width, strokeStyle: colour }).stroke();
}
