/** @file The series through the picture's chosen cell, or the whole of an array that has one axis. */
import { watched } from "./activity.js";
import { explained } from "./api.js";
import { drawChart } from "./chart.js";
import { chooser, make, span } from "./dom.js";
import { coalesced } from "./latest.js";
import { clamp, counted, upTo } from "./numbers.js";
import { changeView, view } from "./view.js";

/** The most that the server gives at once. A longer axis is charted in pages. */
const MOST_STEPS = 100_000;

/** @param {import("./grid.js").Grid} grid @param {AbortSignal} closed @returns {import("./result.js").Panel} */
export function seriesPanel(grid, closed) {
  const axes = upTo(grid.axes.length);
  const isWhole = axes.length === 1;
  const longest = grid.others.toSorted((a, b) => grid.axes[b].size - grid.axes[a].size).at(0) ?? Math.max(0, grid.x);
  const along = () => axes.find((axis) => String(axis) === view.along) ?? longest;
  const cell = () => (isWhole ? [0] : grid.cellAt(view.pin));

  const title = span("hint");
  const box = make("div", { className: "chart" });
  const choice = chooser(
    "Axis of the series",
    axes.map((axis) => [String(axis), `along ${grid.name(axis)}`]),
    (axis) => changeView({ along: axis }),
  );
  const close = make("button", { ariaLabel: "Close the series", onclick: () => changeView({ pin: [] }) }, "×");
  const bar = make("div", { className: "bar" }, ...(isWhole ? [title] : [choice, title, close]));
  const element = make("section", { className: "series", ariaLabel: "Series" }, bar, box);

  /** @type {ReturnType<typeof drawChart> | undefined} */
  let chart;
  let shown = "";
  let control = new AbortController();
  closed.addEventListener("abort", () => {
    control.abort();
    chart?.remove();
  });

  const load = coalesced(async () => {
    const axis = along();
    const steps = grid.axes[axis].size;
    const first = cell()[axis] - (cell()[axis] % MOST_STEPS);
    const from = cell().with(axis, first);
    const to = from.with(axis, clamp(steps, 1, first + MOST_STEPS) - 1);
    if (element.hidden || closed.aborted || `${from} ${to}` === shown) return chart?.redraw();
    shown = `${from} ${to}`;
    control = new AbortController();
    const answer = await watched((job) => grid.cells(from, to, job), control).catch(explained);
    if (closed.aborted) return;
    chart?.remove();
    chart =
      typeof answer === "string"
        ? undefined
        : drawChart(box, grid, { axis, first, channels: answer }, () => (isWhole ? -1 : cell()[axis]));
    const amount =
      (steps > MOST_STEPS ? `${(to[axis] - first + 1).toLocaleString("en")} of ` : "") + counted(steps, "step");
    title.textContent =
      typeof answer === "string"
        ? answer
        : [grid.place(from, axes.toSpliced(axis, 1)), amount].filter(Boolean).join(" · ");
  });

  return {
    element,
    update() {
      element.hidden = !isWhole && view.pin.length !== 2;
      choice.value = String(along());
      void load();
    },
  };
}
