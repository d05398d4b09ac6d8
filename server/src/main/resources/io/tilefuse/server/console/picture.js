/** @file The picture of an array, with its legend, the value under the pointer, and the chart of a chosen cell. */
import { explained } from "./api.js";
import { Camera } from "./camera.js";
import { drawTiles } from "./canvas.js";
import { make, span, tint } from "./dom.js";
import { showProblem, withdrawProblem } from "./editor.js";
import { steer } from "./gestures.js";
import { cellText } from "./grid.js";
import { coalesced } from "./latest.js";
import { Legend } from "./legend.js";
import { brief } from "./numbers.js";
import { nameOf, people } from "./people.js";
import { seriesPanel } from "./series.js";
import { Tiles } from "./tiles.js";
import { changeView, view } from "./view.js";

const HELP = "Picture. Arrows pan, plus and minus zoom, 0 shows all, and Enter charts the middle cell.";

/**
 * @param {import("./grid.js").Grid} grid
 * @param {import("./api.js").Plane} plane
 * @param {AbortSignal} closed
 * @returns {import("./result.js").Panel}
 */
export function picturePanel(grid, plane, closed) {
  const canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: HELP });
  const marks = make("div", { className: "marks" });
  const frame = make("div", { className: "frame", ariaBusy: "true" }, canvas, marks);
  const camera = new Camera(frame, grid.axes[grid.x].size, grid.axes[grid.y].size);
  const legend = new Legend(grid, plane);
  const readout = make("output", { className: "readout", ariaLabel: "Value under the pointer" });
  const series = seriesPanel(grid, closed);
  /** Why a tile failed. Only a change of the view makes that past, since the message itself resizes the picture. */
  let trouble = { message: "", isPast: false };
  const tiles = new Tiles(
    () => redraw(),
    (failure) => {
      trouble = { message: explained(failure), isPast: false };
      showProblem(trouble.message, grid.query);
    },
  );

  const redraw = coalesced(async () => {
    frame.ariaBusy = "true";
    await new Promise(requestAnimationFrame);
    if (closed.aborted) return;
    drawTiles(canvas, camera, tiles, plane.deepestLevel, {
      query: grid.query,
      band: grid.band,
      slice: grid.slice,
      ...legend.look,
    });
    drawMarks();
    if (trouble.isPast && tiles.isComplete) withdrawProblem(trouble.message);
    frame.ariaBusy = String(tiles.isBusy);
  });

  function drawMarks() {
    const pointers = people.others.filter((person) => camera.covers(person.pointer));
    marks.replaceChildren(
      ...(camera.covers(view.pin)
        ? [
            placed(
              span("pin"),
              view.pin.map((at) => at + 0.5),
              "",
            ),
          ]
        : []),
      ...pointers.map((person) => placed(span("pointer", span("", nameOf(person))), person.pointer, tint(person.id))),
    );
  }

  /** @param {HTMLElement} mark @param {number[]} point @param {string} color */
  function placed(mark, point, color) {
    const [left, top] = camera.toScreen(point);
    Object.assign(mark.style, { left: `${left}px`, top: `${top}px`, color });
    return mark;
  }

  let readCell = "";
  const read = coalesced(async () => {
    const cell = camera.covers(people.pointer) ? grid.cellAt(people.pointer) : [];
    if (String(cell) === readCell) return;
    readCell = String(cell);
    if (!cell.length) return readout.replaceChildren();
    const value = await grid
      .cells(cell, cell, { id: "", signal: closed })
      .then((channels) => `${cellText(channels, 0, brief)} ${grid.unit}`, explained);
    readout.replaceChildren(make("b", {}, value.trim()), span("hint", grid.place(cell, [grid.x, grid.y].sort())));
  });

  steer(
    canvas,
    camera,
    (point) => {
      people.point(camera.covers(point) ? point : []);
      void read();
    },
    (point) => changeView({ pin: camera.covers(point) ? point.map(Math.floor) : [] }),
  );
  const resizes = new ResizeObserver(redraw);
  resizes.observe(frame);
  people.addEventListener("change", drawMarks, { signal: closed });
  closed.addEventListener("abort", () => {
    resizes.disconnect();
    tiles.want([], {});
  });

  const zoom = span(
    "zoom",
    make("button", { ariaLabel: "Zoom in", onclick: () => camera.zoom(2) }, "+"),
    make("button", { ariaLabel: "Zoom out", onclick: () => camera.zoom(0.5) }, "−"),
    make("button", { ariaLabel: "Show all", onclick: () => camera.showAll() }, "□"),
  );
  frame.append(zoom, readout, legend.element);
  return {
    element: make("div", { className: "picture" }, frame, series.element),
    update() {
      trouble.isPast = true;
      legend.update();
      series.update();
      void redraw();
      void read();
    },
  };
}
