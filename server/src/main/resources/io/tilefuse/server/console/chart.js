/** @file A line chart of cells along one axis. */
import { tint } from "./dom.js";
import { upTo } from "./numbers.js";
import uPlot from "./uplot.js";

const LINE = { stroke: "#ffffff14", width: 1 };
const AXIS = { stroke: "#9aa7ba", font: "11px Arial, sans-serif", grid: LINE, ticks: LINE };
const LEGEND_HEIGHT = 26;
const STRIDES = upTo(6).flatMap((power) => [1, 2, 5].map((digit) => digit * 10 ** power));

/**
 * Steps are evenly spaced and labelled with their coordinates, which serves dates of any calendar, and names too.
 * @param {HTMLElement} box which the chart fills
 * @param {import("./grid.js").Grid} grid
 * @param {{axis: number, first: number, channels: (string | null)[][]}} series
 * @param {() => number} marked the offset to draw a rule at
 */
export function drawChart(box, grid, { axis, first, channels }, marked) {
  /** @param {number} offset */
  const label = (offset) => grid.label(axis, offset);
  const size = () => ({ width: box.clientWidth, height: Math.max(60, box.clientHeight - LEGEND_HEIGHT) });
  const lines = channels.map((_, n) => ({
    label:
      channels.length === 1
        ? grid.band || "value"
        : channels.length === grid.outline.bands.length
          ? grid.outline.bands[n]
          : `part ${n}`,
    stroke: tint(n),
    width: 1.5,
    value: (
      /** @type {uPlot} */ _chart,
      /** @type {number} */ _value,
      /** @type {number} */ _series,
      /** @type {number | null} */ at,
    ) => (at === null ? "–" : `${channels[n][at] ?? "missing"} ${grid.unit}`),
  }));
  const chart = new uPlot(
    {
      ...size(),
      padding: [8, 32, 0, 0],
      scales: { x: { time: false } },
      series: [{ label: grid.name(axis), value: (_, offset) => (offset === null ? "–" : label(offset)) }, ...lines],
      axes: [
        {
          ...AXIS,
          size: 28,
          space: 40 + 7 * label(first).length,
          incrs: STRIDES,
          values: (_, offsets) => offsets.map(label),
        },
        { ...AXIS, size: 64, values: (_, values) => values.map((value) => String(Number(value.toPrecision(7)))) },
      ],
      hooks: { draw: [(drawn) => rule(drawn, marked())] },
    },
    [channels[0].map((_, n) => first + n), ...channels.map((texts) => texts.map(numberOf))],
    box,
  );
  const resizes = new ResizeObserver(() => chart.setSize(size()));
  resizes.observe(box);
  return {
    redraw: () => chart.redraw(false),
    remove() {
      resizes.disconnect();
      chart.destroy();
    },
  };
}

/** A gap for what cannot be drawn. @param {string | null} text */
function numberOf(text) {
  const value = text === "true" ? 1 : text === "false" ? 0 : Number(text ?? NaN);
  return Number.isFinite(value) ? value : null;
}

/** @param {uPlot} chart @param {number} offset */
function rule(chart, offset) {
  if (offset < (chart.scales.x.min ?? 0) || offset > (chart.scales.x.max ?? 0)) return;
  chart.ctx.fillStyle = "#fde725";
  chart.ctx.fillRect(
    Math.round(chart.valToPos(offset, "x", true)),
    chart.bbox.top,
    devicePixelRatio,
    chart.bbox.height,
  );
}
