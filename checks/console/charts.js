/** @file Charts of series. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { DAYS, cube, temperature } from "./cube.js";
import { draw, drawn, eventually, photograph, pixelsOf, press, probe, run, saved, sees, spot } from "./hands.js";
import { CUBE, check } from "./suite.js";

/** @param {import("./suite.js").Page} page @param {RegExp} expected */
const ticks = (page, expected) => eventually(() => page.locator(".plot").getAttribute("aria-label"), expected);

check("a double click charts the cell that it began on", async (page) => {
  await draw(page, CUBE);
  const { row, column } = await probe(page, 30, -60);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await page.locator(".plot").waitFor();
    await drawn(page);
  }
  await sees(page, '.series[aria-busy="false"] .hint', `lat ${row / 4}, lon ${column / 4} · ${DAYS} steps`);
  const plot = await page.locator(".u-over").boundingBox();
  assert(plot);
  await page.mouse.move(plot.x + plot.width - 2, plot.y + 20);
  await sees(page, ".u-value", new RegExp(`^2024-03-24.*\\|${temperature(DAYS - 1, row, column)} <i>K$`));
});

check("several series share a chart, which is saved as a picture or as numbers", async (page) => {
  await draw(page, CUBE);
  /** @type {{row: number, column: number}[]} */
  const cells = [];
  for (const right of [-100, 0, 100]) {
    cells.push(await probe(page, right, -right / 2));
    if (right > 0) await page.keyboard.down("Shift");
    await page.mouse.click(...(await spot(page, right, -right / 2)));
    await eventually(() => page.locator(".u-series").count(), cells.length + 1);
    await drawn(page);
    if (right < 0) await press(page, "Keep");
  }
  await page.keyboard.up("Shift");
  await photograph(page, "series");
  const rows = String((await saved(page, "Save CSV")).content).split("\n");
  assert.equal(rows[0], `time,${cells.map(({ row, column }) => `"lat ${row / 4}, lon ${column / 4} (<i>K)"`)}`);
  assert.equal(rows[3], `2024-03-03,${cells.map(({ row, column }) => temperature(2, row, column))}`);
  const { content } = await saved(page, "Save chart");
  assert(content.readUInt32BE(16) > 1600);
  writeFileSync("target/console/saved-chart.png", content);
});

check("a chart labels large and small values whole", async (page) => {
  await run(page, "select marray p in [0:99] values -133700000.0d - p[0]");
  await ticks(page, /Up: -133700100, -1337000\d0, .*-133700000\.$/);
  // The plot begins to the right of the widest label.
  const [plot, area] = await Promise.all([".plot", ".u-over"].map((part) => page.locator(part).boundingBox()));
  assert(plot && area && area.x - plot.x > 70);
  await photograph(page, "large");
  await run(page, "select marray p in [0:99] values (p[0] - 50) * 2e-8d");
  await ticks(page, /Up: -1e-6, .*0, .*1e-6\.$/);
  await run(page, "select marray p in [0:99] values p[0] * 1e-40d");
  await ticks(page, /Up: 0, .*1e-38\.$/);
});

check("values between missing cells are points", async (page) => {
  await run(page, "select marray p in [0:2999] values case when mod(p[0], 100) = 0 then p[0] else null end");
  await eventually(async () => (await pixelsOf(page, ".plot canvas", [0x4f, 0xd1, 0xc5])) > 30 * 10, true);
  await photograph(page, "points");
});

check("a chart's dates are round", async (page, rig) => {
  await rig.import("decade", cube({ sizes: [4000, 2, 2], start: "2001-02-17", value: (day) => Math.sin(day / 58) }));
  for (const [steps, labels] of /** @type {[string, RegExp][]} */ ([
    ["*:*", /^Across: 2002, 2003, /],
    ["3:300", /^Across: 2001-03, 2001-04, /],
    ["3:50", /^Across: 2001-02-22, 2001-03-01, 2001-03-08, /],
  ])) {
    await run(page, `select c[${steps}, 0, 0] from decade as c`);
    await ticks(page, labels);
  }
});
