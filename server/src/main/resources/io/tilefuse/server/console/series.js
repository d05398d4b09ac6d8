/** @file The series through the picture's chosen cells, or the whole of an array that has one axis. */
import { drawChart } from "./chart.js";
import { chooser, make, span } from "./dom.js";
import { counted, upTo } from "./numbers.js";
import { saveChart, saveSeries } from "./saved-chart.js";
import { loader } from "./trouble.js";
import { changeView, choosePin, pins, view } from "./view.js";

/** The most that the server gives at once. A longer axis is charted in pages. */
const MOST_STEPS = 100_000;

/** @typedef {{query: string, axis: number, starts: number[][], count: number}} Wanted the first cell of each series */

/** @param {import("./grid.js").Grid} grid @param {AbortSignal} closed @returns {import("./result.js").Panel} */
export function seriesPanel(grid, closed) {
  const axes = upTo(grid.axes.length);
  const isWhole = axes.length === 1;
  const longest = grid.others.toSorted((a, b) => grid.axes[b].size - grid.axes[a].size).at(0) ?? Math.max(0, grid.x);
  const along = () => axes.find((axis) => String(axis) === view.along) ?? longest;
  const chosen = () => (isWhole ? [0] : grid.cellAt(view.pin));

  const title = span("hint");
  const box = make("div", { className: "chart" });
  const choice = chooser(
    "Axis of the series",
    axes.map((axis) => [String(axis), `along ${grid.name(axis)}`]),
    (axis) => changeView({ along: axis }),
  );
  const keep = make(
    "button",
    { title: "Keep this series when another cell is chosen", onclick: () => choosePin(view.pin, true) },
    "Keep",
  );
  const [picture, numbers] = [make("button", {}, "Save chart"), make("button", {}, "Save CSV")];
  const close = make("button", { ariaLabel: "Close the series", onclick: () => choosePin([], false) }, "×");
  const tools = span("tools", ...(isWhole ? [picture] : [keep, picture, numbers, close]));

  /** @type {ReturnType<typeof drawChart> | undefined} */
  let chart;
  closed.addEventListener("abort", () => chart?.remove());

  /** @param {Wanted} wanted @param {import("./api.js").Job} job */
  function load({ axis, starts, count }, job) {
    return Promise.all(starts.map((from) => grid.cells(from, from.with(axis, from[axis] + count - 1), job)));
  }

  /** @param {Wanted} wanted @param {(string | null)[][][]} [answers] for each series, its channels */
  function show({ axis, starts, count }, answers) {
    const steps = grid.axes[axis].size;
    // What all series share is said once, and what tells them apart is their labels.
    const across = axes.toSpliced(axis, 1);
    const common = across.filter((n) => starts.every((start) => start[n] === starts[0][n]));
    const distinct = across.filter((n) => !common.includes(n));
    const place = grid.place(starts[0], common);
    const amount = (count < steps ? `${count.toLocaleString("en")} of ` : "") + counted(steps, "step");
    title.textContent = [place, amount].filter(Boolean).join(" · ");
    chart?.remove();
    chart = undefined;
    picture.disabled = numbers.disabled = !answers;
    if (!answers) return;
    const lines = answers.flatMap((channels, n) =>
      channels.map((texts, channel) => {
        const words = [grid.channelName(channel, channels.length), grid.place(starts[n], distinct)];
        return { label: words.filter(Boolean).join(", ") || "value", texts };
      }),
    );
    const series = { axis, first: starts[0][axis], lines };
    const drawn = (chart = drawChart(box, grid, series, () => (isWhole ? -1 : chosen()[axis])));
    picture.onclick = () => saveChart(grid, series, place, drawn.shown());
    numbers.onclick = () => saveSeries(grid, series, place);
  }

  const bar = make("div", { className: "bar" }, ...(isWhole ? [] : [choice]), title, tools);
  const element = make("section", { className: "series", ariaLabel: "Series" }, bar, box);
  const loading = loader(element, closed, load, show);
  element.append(loading.trouble);
  return {
    element,
    update() {
      element.hidden = !isWhole && !pins().length;
      if (element.hidden) return;
      const axis = along();
      const first = chosen()[axis] - (chosen()[axis] % MOST_STEPS);
      const starts = (isWhole ? [[0]] : pins().map((pin) => grid.cellAt(pin))).map((cell) => cell.with(axis, first));
      choice.value = String(axis);
      keep.disabled = view.kept.length === 2 * pins().length;
      loading.want({ query: grid.query, axis, starts, count: Math.min(MOST_STEPS, grid.axes[axis].size - first) });
      chart?.redraw();
    },
  };
}
