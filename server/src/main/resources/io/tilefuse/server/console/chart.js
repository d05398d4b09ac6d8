/** @file A line chart of cells along one axis. */
import { make, tint } from "./dom.js";
import { clamp, upTo } from "./numbers.js";
import { FONT } from "./overlay.js";
import { axisTicks, valueTicks } from "./ticks.js";
import uPlot from "./uplot.js";

/**
 * @typedef {{label: string, texts: (string | null)[]}} Line
 * @typedef {{axis: number, first: number, lines: Line[]}} Series
 * @typedef {{ink: string, grid: string, tint: (n: number) => string, zoom: number}} Theme
 */

/** @type {Theme} */
const SCREEN = { ink: "#9aa7ba", grid: "#ffffff14", tint, zoom: 1 };

/**
 * Steps are evenly spaced and labelled with their coordinates, which serves dates of any calendar, and names too.
 * @param {import("./grid.js").Grid} grid @param {Series} series @param {Theme} theme
 * @returns {[Omit<uPlot.Options, "width" | "height">, uPlot.AlignedData]}
 */
export function chartOf(grid, { axis, first, lines }, theme) {
  const { zoom } = theme;
  const numbers = lines.map((line) => line.texts.map(numberOf));
  const last = first + numbers[0].length - 1;

  // uPlot's scales and ticks fail for very small or large values, so it gets shares of their range, and our ticks.
  const present = numbers.flat().filter((value) => value !== null);
  const lo = present.reduce((a, b) => Math.min(a, b), present[0] ?? 0);
  const reach = present.reduce((a, b) => Math.max(a, b), lo) - lo || Math.abs(lo) || 1;
  const shares = numbers.map((values) => values.map((value) => (value === null ? null : (value - lo) / reach)));

  const rule = { stroke: theme.grid, width: zoom };
  const style = { stroke: theme.ink, font: FONT.replace(/\d+/, (size) => String(Number(size) * zoom)), grid: rule };
  /** @param {(chart: uPlot, min: number, max: number) => import("./ticks.js").Tick[]} find @returns {uPlot.Axis} */
  function ticked(find) {
    let ticks = /** @type {import("./ticks.js").Tick[]} */ ([]);
    return {
      ...style,
      ticks: { ...rule, size: 5 * zoom },
      splits: (chart, _, min, max) => (ticks = find(chart, min, max)).map((tick) => tick.at),
      values: () => ticks.map((tick) => tick.label),
    };
  }
  const across = ticked(({ width }, min, max) =>
    axisTicks(grid, axis, Math.max(first, Math.ceil(min)), Math.min(last, Math.floor(max)), width / zoom - 100),
  );
  const up = ticked(({ height }, min, max) =>
    valueTicks(lo + min * reach, lo + max * reach, clamp(height / zoom / 36, 5, 10)).map(({ at, label }) => ({
      at: (at - lo) / reach,
      label,
    })),
  );
  /** @type {uPlot.Series[]} */
  const drawn = lines.map(({ label, texts }, n) => ({
    label,
    stroke: theme.tint(n),
    width: 1.5 * zoom,
    points: {
      size: 5 * zoom,
      space: 24 * zoom,
      fill: theme.tint(n),
      filter: (_chart, _series, areAllShown) => (areAllShown ? null : lonely(shares[n])),
    },
    value: (_chart, _value, _series, at) => (at === null ? "–" : `${texts[at] ?? "missing"} ${grid.unit}`),
  }));
  return [
    {
      padding: [8 * zoom, 36 * zoom, 0, 0],
      scales: {
        x: { time: false, range: (_, min, max) => (min < max ? [min, max] : [min - 1, max + 1]) },
        y: { range: (_, min, max) => padded(min ?? 0, max ?? 1) },
      },
      series: [{ label: grid.name(axis), value: (_, at) => (at === null ? "–" : grid.label(axis, at)) }, ...drawn],
      axes: [
        { ...across, size: 28 * zoom },
        { ...up, size: (_, labels) => zoom * (16 + 6.5 * Math.max(3, ...(labels ?? []).map((text) => text.length))) },
      ],
    },
    [upTo(last - first + 1).map((n) => first + n), ...shares],
  ];
}

/**
 * @param {HTMLElement} box which the chart fills
 * @param {import("./grid.js").Grid} grid
 * @param {Series} series
 * @param {() => number} marked the offset to draw a rule at
 */
export function drawChart(box, grid, series, marked) {
  const [options, data] = chartOf(grid, series, SCREEN);
  const [plot, key] = [make("div", { className: "plot", role: "img" }), make("div")];
  box.replaceChildren(plot, key);
  const size = () => ({ width: plot.clientWidth, height: Math.max(60, plot.clientHeight) });
  const chart = new uPlot(
    {
      ...options,
      ...size(),
      legend: { mount: (_, legend) => key.append(legend) },
      hooks: { draw: [(drawn) => mark(drawn, marked()), (drawn) => describe(plot, drawn)] },
    },
    data,
    plot,
  );
  const resizes = new ResizeObserver(() => chart.setSize(size()));
  resizes.observe(plot);
  return {
    redraw: () => chart.redraw(false),
    /** The offsets that it is zoomed to. */
    shown: () => [chart.scales.x.min ?? 0, chart.scales.x.max ?? 0],
    remove() {
      resizes.disconnect();
      chart.destroy();
      box.replaceChildren();
    },
  };
}

/** A gap for what cannot be drawn. @param {string | null} text */
function numberOf(text) {
  const value = text === "true" ? 1 : text === "false" ? 0 : Number(text ?? NaN);
  return Number.isFinite(value) ? value : null;
}

/** The places of the values that have no neighbour, and so no line. @param {(number | null)[]} values */
function lonely(values) {
  /** @param {number} n */
  const has = (n) => typeof values[n] === "number";
  return upTo(values.length).filter((n) => has(n) && !has(n - 1) && !has(n + 1));
}

/** @param {number} min @param {number} max @returns {[number, number]} */
function padded(min, max) {
  const margin = max - min > 1e-12 ? 0.08 * (max - min) : 0.1;
  return [min - margin, max + margin];
}

/** @param {uPlot} chart @param {number} offset */
function mark({ ctx, bbox, scales, valToPos }, offset) {
  if (offset < (scales.x.min ?? 0) || offset > (scales.x.max ?? 0)) return;
  ctx.fillStyle = "#fde725";
  ctx.fillRect(Math.round(valToPos(offset, "x", true)), bbox.top, devicePixelRatio, bbox.height);
}

/** Tells those who cannot see the chart what its ticks say. @param {HTMLElement} plot @param {uPlot} chart */
function describe(plot, chart) {
  const [across, up] = chart.axes.map(({ values }, n) =>
    typeof values === "function" ? values(chart, [], n, 0, 0).join(", ") : "",
  );
  plot.ariaLabel = `Across: ${across}. Up: ${up}.`;
}
