/** @file Saves the map as a PNG, with its ticks, legend, units and date. Its tiles are the server's own. */
import { drawTiles, hatching, visibleTiles } from "./canvas.js";
import { PALETTE, coloursOf } from "./colours.js";
import { make } from "./dom.js";
import { beyondTexts, spelledEnds } from "./legend.js";
import { fetchLines } from "./map-lines.js";
import { FONT, drawOverlay, ticksOf } from "./overlay.js";
import { DENSITY, INK, fileName, save, sheetOf } from "./saving.js";
import { valueTicks } from "./ticks.js";
import { fetchTile } from "./tile-source.js";
import { view } from "./view.js";

const TICKS_WIDTH = 64;
const TICKS_HEIGHT = 30;
const LEGEND_HEIGHT = 52;
const LEAST_WIDTH = 380;

/**
 * @param {import("./grid.js").Grid} grid
 * @param {import("./api.js").Plane} plane
 * @param {import("./camera.js").Camera} camera
 * @param {import("./tile-source.js").Look} look
 */
export function saveMap(grid, plane, camera, look) {
  // All is settled before the first wait, during which the view may change.
  const [colours, hasLines, { query, title }] = [coloursOf(grid, plane), view.lines !== "off", grid];
  const texts = { ends: spelledEnds(colours.range), beyond: beyondTexts(colours.range), unit: grid.unit };
  const slice = grid.place(grid.corner(), grid.others);
  return save(fileName(["map", ...grid.labels], "png"), async (job) => {
    const places = visibleTiles(camera, plane.deepestLevel).map((tile) => tile.place);
    const [lines, images] = await Promise.all([
      fetchLines(grid, camera, job),
      Promise.all(places.map((place) => fetchTile(place, look, job))),
    ]);
    const sides = lines ? "" : `${grid.name(grid.x)} across, ${grid.name(grid.y)} down the side`;
    const subtitle = [slice, sides].filter(Boolean).join(" · ");
    const tiles = make("canvas");
    drawTiles(tiles, DENSITY, camera, plane.deepestLevel, (place) => ({
      image: images[places.indexOf(place)],
      isCurrent: true,
    }));
    const [[left, top], [right, bottom]] = camera.corners.map((corner) => camera.toScreen(corner).map(Math.round));
    const span = Math.max(right - left, LEAST_WIDTH);
    const height = bottom - top + TICKS_HEIGHT + LEGEND_HEIGHT;
    return sheetOf({ title, subtitle, query, width: TICKS_WIDTH + span + 16, height }, (context) => {
      context.translate(TICKS_WIDTH, 0);
      context.save();
      context.translate(Math.round((span - right - left) / 2), -top);
      context.drawImage(tiles, 0, 0, tiles.width / DENSITY, tiles.height / DENSITY);
      const scene = { grid, camera, lines, hasLines };
      drawOverlay(context, scene, ticksOf(scene), INK, TICKS_WIDTH - left);
      context.restore();
      const width = Math.min(span, 520);
      context.translate((span - width) / 2, bottom - top + TICKS_HEIGHT);
      drawLegend(context, width, colours, texts);
    });
  });
}

/** @param {CanvasRenderingContext2D} context @param {number} width @param {ReturnType<typeof coloursOf>} colours @param {{ends: string[], beyond: string[], unit: string}} texts */
function drawLegend(context, width, { name, isMixed, stops, range: [lo, hi] }, { ends, beyond, unit }) {
  const ramp = context.createLinearGradient(0, 0, width, 0);
  stops.forEach((stop, n) => ramp.addColorStop(n / (stops.length - 1), stop));
  Object.assign(context, { fillStyle: ramp, strokeStyle: INK, lineWidth: 0.5, font: FONT }).fillRect(0, 0, width, 12);
  context.strokeRect(0, 0, width, 12);

  Object.assign(context, { fillStyle: INK, textAlign: "center", textBaseline: "top" });
  const room = 14 + Math.max(...ends.map((end) => context.measureText(end).width));
  const inner = valueTicks(Math.min(lo, hi), Math.max(lo, hi), Math.max(2, width / (room + 20)))
    .map(({ at, label }) => ({ at: (width * (at - lo)) / (hi - lo), label }))
    .filter(({ at }) => at > room && at < width - room);
  for (const { at, label } of [{ at: 0, label: ends[0] }, ...inner, { at: width, label: ends[1] }]) {
    context.textAlign = at === width ? "right" : at ? "center" : "left";
    context.fillRect(at - 0.25, 12, 0.5, 4);
    context.fillText(label, at, 18);
  }

  const keys = isMixed || name === PALETTE ? [] : beyond.map((text, n) => ({ text, fill: stops.at(-n) ?? INK }));
  let left = 0;
  context.textAlign = "left";
  for (const { text, fill } of [...keys, { text: "missing", fill: hatching(context, 1) }]) {
    Object.assign(context, { fillStyle: fill }).fillRect(left, 37, 12, 12);
    context.strokeRect(left, 37, 12, 12);
    Object.assign(context, { fillStyle: INK }).fillText(text, left + 16, 38);
    left += 30 + context.measureText(text).width;
  }
  Object.assign(context, { textAlign: "right", font: `bold ${FONT}` }).fillText(unit, width, 38, width - left);
}
