/** @file The picture of an array, with its legend, the value under the pointer, and the chart of the chosen cells. */
import { Camera } from "./camera.js";
import { blank, drawTiles, visibleTiles } from "./canvas.js";
import { coloursOf } from "./colours.js";
import { computeTile } from "./computed-tiles.js";
import { workshop } from "./dealing.js";
import { make, span } from "./dom.js";
import { steer } from "./gestures.js";
import { coalesced } from "./latest.js";
import { Legend } from "./legend.js";
import { makerFrames } from "./lending.js";
import { followLines } from "./map-lines.js";
import { marks } from "./marks.js";
import { drawOverlay, ticksOf } from "./overlay.js";
import { people } from "./people.js";
import { readout } from "./readout.js";
import { saveMap } from "./saved-map.js";
import { seriesPanel } from "./series.js";
import { Tiles } from "./tiles.js";
import { Trouble } from "./trouble.js";
import { changeView, choosePin, view } from "./view.js";

const HELP = "Picture. Arrows pan, plus and minus zoom, 0 shows all, and Enter charts the middle cell.";

/**
 * @param {import("./grid.js").Grid} grid
 * @param {import("./api.js").Plane} plane
 * @param {AbortSignal} closed
 * @returns {import("./result.js").Panel}
 */
export function picturePanel(grid, plane, closed) {
  const canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: HELP });
  const overlay = make("canvas", { className: "overlay", role: "img" });
  const frame = make("div", { className: "frame", ariaBusy: "true" }, canvas);
  const camera = new Camera(frame, [grid.axes[grid.x].size, grid.axes[grid.y].size], plane.grid === "stretched");
  const legend = new Legend(grid, plane, closed);
  const value = readout(grid, camera, closed);
  const pointers = marks(camera, closed);
  const series = seriesPanel(grid, closed);
  const tiles = new Tiles(computeTile, () => redraw());
  const makers = makerFrames(camera, plane.deepestLevel, tiles, closed);
  const trouble = new Trouble(() => tiles.retry(), closed);
  const atlas = followLines(grid, camera, closed, () => redraw());

  /** @returns {import("./tile-source.js").Look} */
  function look() {
    const { colormap, range } = coloursOf(grid, plane);
    return { ...grid.source, slice: grid.slice, grid: plane.grid, colormap, range };
  }

  const nextFrame = coalesced(async () => {
    await new Promise(requestAnimationFrame);
    if (closed.aborted || !frame.clientWidth || !frame.clientHeight) return;
    const places = visibleTiles(camera, plane.deepestLevel).map((tile) => tile.place);
    tiles.want(places, look());
    void atlas.update();
    const isCurrent = drawTiles(canvas, devicePixelRatio, camera, plane.deepestLevel, (place) => tiles.at(place));
    frame.classList.toggle("stale", !isCurrent);
    if (tiles.failure) trouble.show(tiles.failure);
    else trouble.clear();
    drawEdges();
    pointers.update();
    makers.update();
    frame.ariaBusy = String(tiles.isBusy || atlas.isBusy);
  });

  function redraw() {
    frame.ariaBusy = "true";
    void nextFrame();
  }

  let overlaid = /** @type {unknown[]} */ ([]);

  /** Coasts have many points, and stay as they are while tiles come. */
  function drawEdges() {
    const scene = { grid, camera, lines: atlas.lines, hasLines: view.lines !== "off" };
    const basis = [scene.lines, scene.hasLines, view.viewport, frame.clientWidth, frame.clientHeight, devicePixelRatio];
    if (basis.every((part, n) => part === overlaid[n])) return;
    overlaid = basis;
    const ticks = ticksOf(scene);
    const context = blank(overlay, overlay.clientWidth * devicePixelRatio, overlay.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(frame.offsetLeft, frame.offsetTop);
    drawOverlay(context, scene, ticks, "#9aa7ba", frame.offsetLeft);
    const [across, down] = ticks.map((side) => side.map((tick) => tick.label).join(" "));
    overlay.ariaLabel = `Across: ${across}. Down: ${down}.`;
  }

  steer(
    canvas,
    camera,
    (point) => {
      people.point(camera.covers(point) ? point : []);
      value.update();
    },
    (point, adds) => choosePin(camera.covers(point) ? point.map(Math.floor) : [], adds),
  );
  workshop.addEventListener("recall", () => tiles.forget(), { signal: closed });
  const resizes = new ResizeObserver(redraw);
  resizes.observe(frame);
  closed.addEventListener("abort", () => {
    resizes.disconnect();
    tiles.stop();
  });

  const zoom = span(
    "zoom",
    make("button", { ariaLabel: "Zoom in", onclick: () => camera.zoom(2) }, "+"),
    make("button", { ariaLabel: "Zoom out", onclick: () => camera.zoom(0.5) }, "−"),
    make("button", { ariaLabel: "Show all", onclick: () => camera.showAll() }, "□"),
  );
  const lines = make("input", { type: "checkbox", onchange: () => changeView({ lines: lines.checked ? "" : "off" }) });
  const save = make("button", { onclick: () => saveMap(grid, plane, camera.frozen(), look()) }, "Save map");
  legend.element.append(span("tools", ...(plane.onGlobe ? [make("label", {}, lines, "Coasts")] : []), save));
  frame.append(pointers.element, makers.element, span("waiting", "Not current. Loading…"), trouble.element);
  const map = make("div", { className: "map" }, frame, overlay, zoom, value.element);
  return {
    element: make("div", { className: "picture" }, map, legend.element, series.element),
    update() {
      lines.checked = view.lines !== "off";
      for (const part of [legend, series, value]) part.update();
      redraw();
    },
  };
}
