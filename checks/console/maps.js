/** @file The picture: steering it by mouse, finger and key, its dates, and its place on the globe. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { COLUMNS, ROWS, cube, temperature } from "./cube.js";
import {
  colour,
  draw,
  drawn,
  enter,
  eventually,
  holds,
  photograph,
  pixelsOf,
  press,
  probe,
  run,
  saved,
  sees,
  slide,
  spot,
} from "./hands.js";
import { CUBE, check } from "./suite.js";

/** @param {import("./suite.js").Page} page @param {RegExp} expected */
const ticks = (page, expected) => eventually(() => page.locator(".overlay").getAttribute("aria-label"), expected);

check("the pointer reads cells, and north is up", async (page) => {
  await draw(page, CUBE);
  const middle = await probe(page);
  assert(Math.abs(middle.row - ROWS / 2) <= 1 && Math.abs(middle.column - COLUMNS / 2) <= 1);
  const corner = await probe(page, 200, -100);
  assert(corner.row > middle.row && corner.column > middle.column);
  assert.equal(corner.value, `${temperature(0, corner.row, corner.column)} <i>K`);
  assert.match((await probe(page, -380, 180)).value, /^missing/);
});

check("the pointer rounds fractions, but no whole digits", async (page) => {
  await draw(page, "select marray p in [0:99, 0:99] values {1.0d / 3, 123456789.25d, 2000000001}");
  await page.getByLabel("Band").selectOption("*");
  await drawn(page);
  await page.locator(".frame > canvas").press("0");
  await sees(page, ".readout b", "0.3333333, 123456789, 2000000001");
  await sees(page, ".readout .hint", /^axis 0 = \d+, axis 1 = \d+$/);
});

check("dragging pans, and the wheel zooms around the pointer", async (page) => {
  await draw(page, CUBE);
  const grabbed = await probe(page, 100, 50);
  const near = await probe(page, 180, 50);
  await page.mouse.move(...(await spot(page, 100, 50)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, -60, -30)), { steps: 4 });
  await page.mouse.up();
  assert.deepEqual(await probe(page, -60, -30), grabbed);
  assert(await page.locator(".series").isHidden());

  await page.mouse.wheel(0, -300);
  await page.mouse.wheel(0, -300);
  await eventually(async () => Math.abs((await probe(page, 260, -30)).column - near.column) <= 1, true);
  assert.deepEqual(await probe(page, -60, -30), grabbed);
});

check("a date can be typed and stepped through", async (page, rig) => {
  await draw(page, CUBE);
  await enter(page, "Go to time", "2024-3-11");
  await holds(page, "Go to time", "2024-03-11");
  await press(page, "Next time");
  await press(page, "Next time");
  await press(page, "Previous time");
  await holds(page, "Go to time", "2024-03-12");
  const { value, row, column } = await probe(page);
  assert.equal(value, `${temperature(11, row, column)} <i>K`);
  for (const absent of ["2024-03-30", "soon"]) {
    await enter(page, "Go to time", absent);
    await sees(page, ".slider [role=alert]", `time has no ${absent}. It runs from 2024-03-01 to 2024-03-24.`);
    await holds(page, "Go to time", "2024-03-12");
  }
  await rig.import("monthly", cube({ sizes: [12, 4, 6], start: "2003-01-15", pace: 30 }));
  await draw(page, "select m from monthly as m");
  await enter(page, "Go to time", "2003-07-01");
  await holds(page, "Go to time", "2003-07-14");
});

check("a map has coasts, borders and ticks in degrees", async (page, rig) => {
  await draw(page, CUBE);
  await ticks(page, /^Across: 0° 30°E 60°E 90°E 120°E\. Down: 70°N 60°N .* 10°N 0°\.$/);
  const inked = () => pixelsOf(page, ".overlay", [0, 0, 0], 60);
  assert((await inked()) > 1000);
  await photograph(page, "map");
  await page.getByLabel("Coasts").uncheck();
  await eventually(inked, 0);
  await page.getByLabel("Coasts").check();
  for (let n = 0; n < 4; n++) await press(page, "Zoom in");
  await ticks(page, /^Across: .*74°E 76°E.*Down: .*38°N 37°N/);

  await rig.import("world", cube({ sizes: [2, 90, 180], south: -89, step: 2, value: (_, row) => row }));
  await draw(page, "select w from world as w");
  await ticks(page, /^Across: 0° 60°E 120°E 180° 120°W 60°W\. Down: .*60°N 30°N 0° 30°S 60°S/);
  await photograph(page, "world");
  await draw(page, 'select regrid(sel(w, lat(35:70), lon(-10:40)), crs("EPSG:3035"), step(20000)) from world as w');
  await ticks(page, /^Across: 0° 15°E 30°E\. Down: .*50°N/);
  await photograph(page, "projected");
  await draw(page, "select c[*:*, 100, 0:99] from climate as c");
  await ticks(page, /Down: 2024-03-01 2024-03-\d/);
});

check("a long, thin array fills the window, and Fit sees all its rows", async (page) => {
  await draw(page, "select marray p in [0:199999, 0:2] values (float) p[1] * 100");
  await page.getByLabel("Colour map").selectOption("grey");
  await press(page, "Fit");
  await holds(page, "Highest value", "200");
  await drawn(page);
  const greys = await Promise.all([-150, 0, 150].map(async (down) => (await colour(page, 0, down))[0]));
  assert.deepEqual(greys, [0, 128, 255]);
  assert.equal((await probe(page, 0, 150)).value, "200");
  await photograph(page, "thin");
});

check("the map is saved as a picture with its legend, units and date", async (page) => {
  await draw(page, CUBE);
  await slide(page, 4);
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (/** @type {[string, number, number]} */ ...parts) {
      if (!this.canvas.isConnected) document.body.dataset.written += `|${parts[0]}`;
      fillText.apply(this, parts);
    };
  });
  const { name, content } = await saved(page, "Save map");
  assert.equal(name, "map_2024-03-05.png");
  assert(content.readUInt32BE(16) > 1500);
  const written = String(await page.locator("body").getAttribute("data-written")).split("|");
  for (const text of ["tas (<i>K)", "time 2024-03-05", "60°E", "missing", "<i>K", CUBE])
    assert(written.includes(text), text);
  writeFileSync("target/console/saved-map.png", content);
});

check(
  "on a phone, a tap shows the value and two fingers zoom",
  async (page) => {
    await draw(page, CUBE);
    await photograph(page, "phone");
    await page.touchscreen.tap(...(await spot(page, 40, 10)));
    await page.locator(".plot").waitFor();
    await sees(page, '.readout[aria-busy="false"] b', /^\d+ <i>K$/);
    const place = await page.locator(".readout .hint").innerText();
    const [lat, lon] = place.match(/[\d.]+/g) ?? [];
    await sees(page, ".readout b", `${temperature(0, 4 * Number(lat), 4 * Number(lon))} <i>K`);
    await sees(page, ".series .hint", `${place} · 24 steps`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    await drawn(page);
    await page.screenshot({ path: "target/console/phone-series.png", fullPage: true });

    const screen = await page.context().newCDPSession(page);
    const [x, y] = await spot(page);
    for (const apart of [10, 40, 100]) {
      const touchPoints = [-apart, apart].map((away, id) => ({ x: x + away, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type: apart === 10 ? "touchStart" : "touchMove", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await ticks(page, /^Across: [67]\d°E/);
    await sees(page, ".series .hint", `${place} · 24 steps`);
  },
  { isPhone: true },
);

check("it works by keyboard", async (page) => {
  await run(page, CUBE);
  await drawn(page);
  for (let tabs = 0; !(await page.locator("canvas:focus").count()); tabs++) {
    assert(tabs < 20, "Tab does not reach the picture.");
    await page.keyboard.press("Tab");
  }
  for (const key of ["0", "+", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".series .hint", /lon 75\.(25|5) /);
});
