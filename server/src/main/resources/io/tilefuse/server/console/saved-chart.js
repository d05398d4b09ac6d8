/** @file Saves a chart as a PNG with its key and units, or its numbers as CSV. */
import { chartOf } from "./chart.js";
import { make } from "./dom.js";
import { upTo } from "./numbers.js";
import { FONT } from "./overlay.js";
import { DENSITY, INK, save, sheetOf } from "./saving.js";
import uPlot from "./uplot.js";

const [WIDTH, HEIGHT, KEY_HEIGHT] = [800, 320, 18];
const TINTS = ["#0b7a75", "#c05621", "#6b46c1", "#b83280", "#3f7d20", "#2b6cb0", "#8a6d00", "#c53030"];

/** @type {import("./chart.js").Theme} */
const PAPER = { ink: INK, grid: "#00000018", tint: (n) => TINTS[n % TINTS.length], zoom: DENSITY };

/** @param {import("./grid.js").Grid} grid @param {import("./chart.js").Series} series @param {string} place @param {number[]} shown the offsets at its ends */
export function saveChart(grid, series, place, [min, max]) {
  const { query, title } = grid;
  const dates = [Math.ceil(min), Math.floor(max)].map((offset) => grid.label(series.axis, offset));
  const subtitle = [place, `${grid.name(series.axis)} ${dates.join(" to ")}`].filter(Boolean).join(" · ");
  return save("chart.png", async () => {
    const [options, data] = chartOf(grid, series, PAPER);
    const scales = { ...options.scales, x: { time: false, range: /** @type {[number, number]} */ ([min, max]) } };
    /** @type {uPlot} */
    const chart = await new Promise((resolve) => {
      const size = { width: WIDTH * DENSITY, height: HEIGHT * DENSITY };
      new uPlot({ ...options, ...size, scales, hooks: { draw: [resolve] } }, data, make("div"));
    });
    const height = HEIGHT + KEY_HEIGHT * series.lines.length;
    return sheetOf({ title, subtitle, query, width: WIDTH, height }, (context) => {
      context.drawImage(chart.ctx.canvas, 0, 0, WIDTH, HEIGHT);
      chart.destroy();
      series.lines.forEach(({ label }, n) => {
        const middle = HEIGHT + KEY_HEIGHT * (n + 0.5);
        Object.assign(context, { fillStyle: PAPER.tint(n) }).fillRect(0, middle - 1, 18, 2.5);
        Object.assign(context, { fillStyle: INK, font: FONT, textBaseline: "middle" });
        context.fillText(withUnit(label, grid), 24, middle, WIDTH - 24);
      });
    });
  });
}

/** A row for each step, and a column for each line. @param {import("./grid.js").Grid} grid @param {import("./chart.js").Series} series @param {string} place */
export function saveSeries(grid, { axis, first, lines }, place) {
  const head = [
    grid.name(axis),
    ...lines.map(({ label }) => withUnit([label, place].filter(Boolean).join(", "), grid)),
  ];
  const rows = upTo(lines[0].texts.length).map((n) => [
    grid.label(axis, first + n),
    ...lines.map((line) => line.texts[n] ?? ""),
  ]);
  const text = [head, ...rows].map((row) => `${row.map(field).join(",")}\n`).join("");
  return save("series.csv", async () => new Blob([text], { type: "text/csv" }));
}

/** @param {string} label @param {import("./grid.js").Grid} grid */
function withUnit(label, { unit }) {
  return unit ? `${label} (${unit})` : label;
}

/** A text that a spreadsheet would take for a formula gets an apostrophe. @param {string} text */
function field(text) {
  const isFormula = /^\s*[=+\-@]/.test(text) && !/^-([\d.eE:T+-]+|inf(inity)?)$/i.test(text);
  const safe = isFormula ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
