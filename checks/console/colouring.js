/** @file The picture's colours and its legend. */
import assert from "node:assert/strict";
import { temperature } from "./cube.js";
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
  sees,
  slide,
  valueOf,
} from "./hands.js";
import { CUBE, check } from "./suite.js";

check("slider and legend change what is drawn", async (page) => {
  await draw(page, CUBE);
  await slide(page, 10);
  await page.getByLabel("Colour map").selectOption("grey");
  await enter(page, "Highest value", "255");
  await enter(page, "Lowest value", "0");
  const { value, row, column } = await probe(page);
  const expected = temperature(10, row, column);
  assert.equal(value, `${expected} <i>K`);
  await eventually(async () => Math.abs((await colour(page))[0] - expected) <= 2, true);
});

check("diverging colours centre on 0, also after Fit", async (page) => {
  await draw(page, "select marray p in [0:99, 0:99, 0:1] values (p[0] - 10) / 10.0 * (p[2] + 1)");
  await page.getByLabel("Colour map").selectOption("blue-red");
  await holds(page, "Lowest value", "-8.9");
  await holds(page, "Highest value", "8.9");
  await drawn(page);
  assert(Number((await probe(page, -100, 0)).value) > 1);
  const [red, , blue] = await colour(page, -100, 0);
  assert(red > blue);
  await press(page, "Next axis 2");
  await press(page, "Fit");
  await holds(page, "Lowest value", "-17.8");
});

check("a typed range survives Run, and an invalid one is refused", async (page) => {
  await draw(page, CUBE);
  await enter(page, "Lowest value", "20.125");
  await enter(page, "Highest value", "60");
  await draw(page, "select c + 1 from climate as c");
  assert.deepEqual([await valueOf(page, "Lowest value"), await valueOf(page, "Highest value")], ["20.125", "60"]);
  for (const wrong of ["20.125", "", "6,5", "warm", "1e999"]) {
    await enter(page, "Highest value", wrong);
    await sees(page, ".legend [role=alert]", /two different numbers/);
    await holds(page, "Highest value", "60");
  }
  await page.getByRole("button", { name: /^climate \d/ }).click();
  await holds(page, "Lowest value", "12");
});

check("values beyond the range and missing cells have a key", async (page) => {
  await draw(page, CUBE);
  await enter(page, "Lowest value", "40");
  await enter(page, "Highest value", "90");
  await sees(page, ".key", "≤ 40|≥ 90|missing");
  await drawn(page);
  assert.deepEqual(await colour(page, 380, -180), [0xfd, 0xe7, 0x25, 255]);
  assert((await pixelsOf(page, ".frame > canvas", [0x9b, 0xa2, 0xae])) > 3000);
  await photograph(page, "keys");
});

check("Fit works for char", async (page) => {
  await draw(page, "select marray p in [0:99, 0:99] values (char) (10 + mod(p[0], 7))");
  await holds(page, "Highest value", "255");
  await press(page, "Fit");
  await holds(page, "Lowest value", "10");
  await holds(page, "Highest value", "16");
});

check("only bands that are colours open as colours", async (page) => {
  for (const [cell, band] of [
    ["{u: 1.0, v: 2.0, w: 3.0}", "u"],
    ["{red: 1c, green: 2c, blue: 3c, nir: 0c}", "red"],
    ["{200c, 100c, 50c}", "*"],
    ["{red: 200c, green: 100c, blue: 50c}", "*"],
  ]) {
    await draw(page, `select marray p in [0:29, 0:29] values ${cell}`);
    await holds(page, "Band", band);
  }
  assert.deepEqual(await colour(page), [200, 100, 50, 255]);
});

check("the legend shows large and small numbers whole", async (page) => {
  for (const [factor, highest] of [
    ["1337000.0d", "133700000"],
    ["-1e-9d", "0"],
  ]) {
    await draw(page, `select marray p in [0:100, 0:99] values p[0] * ${factor}`);
    await holds(page, "Highest value", highest);
    const isCut = (/** @type {HTMLElement[]} */ fields) =>
      fields.some((field) => field.scrollWidth > field.clientWidth);
    assert.equal(await page.locator(".scale input").evaluateAll(isCut), false);
  }
  await holds(page, "Lowest value", "-1e-7");
});

check("a picture with a palette opens in its own colours", async (page, rig) => {
  const options = JSON.stringify({
    colorPalette: {
      paletteInterp: "RGB",
      colorTable: [
        [0, 0, 0],
        [10, 200, 30],
      ],
    },
  });
  const params = { query: "select marray p in [0:29, 0:29] values 1c", export: "png", options };
  await rig.import("classes", await (await page.request.get(`${rig.url}rasdaman/rasql`, { params })).body());
  await draw(page, "select c from classes as c");
  await holds(page, "Colour map", "palette");
  assert.deepEqual(await colour(page), [10, 200, 30, 255]);
});
