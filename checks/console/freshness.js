/** @file Nothing shows under another's label: not after a cancel, a cut network, or another client's write. */
import assert from "node:assert/strict";
import { cube, temperature } from "./cube.js";
import {
  colour,
  draw,
  drawn,
  enter,
  eventually,
  holdBack,
  holds,
  photograph,
  press,
  probe,
  run,
  sees,
  slide,
  spot,
} from "./hands.js";
import { CUBE, check } from "./suite.js";

/** Makes a cell's shade of grey its value. @param {import("./suite.js").Page} page @param {string} query */
async function drawGrey(page, query) {
  await draw(page, query);
  await page.getByLabel("Colour map").selectOption("grey");
  await enter(page, "Lowest value", "0");
  await enter(page, "Highest value", "255");
  await drawn(page);
}

/** Waits until the middle of the picture has a value, both as a shade and as a number. @param {import("./suite.js").Page} page @param {number} value */
async function shows(page, value) {
  await eventually(async () => Math.abs((await colour(page))[0] - value) <= 1, true);
  await eventually(async () => (await probe(page)).value, `${value} <i>K`);
}

/** Ten days whose cells all have one value, which rises by 1 a day. @param {string} start @param {number} first */
const days = (start, first) => cube({ sizes: [10, 20, 40], start, value: (day) => first + day });

check("a slice that is on its way is marked, and one that was cancelled is loaded again", async (page) => {
  const heavy = "(condense + over k in [0:99999999] using sin(k * 0.5 + p[0] + p[1]))";
  await draw(page, `select marray p in [0:99, 0:99, 0:1] values case when p[2] = 0 then p[0] else 1 end`);
  await page.route("**/tiles/**/*.png?*", (route) => {
    const url = new URL(route.request().url());
    url.searchParams.set("query", `select marray p in [0:99, 0:99, 0:1] values ${heavy}`);
    return route.continue({ url: url.href });
  });
  await press(page, "Next axis 2");
  await page.locator(".stale .waiting").waitFor();
  await eventually(async () => (await (await page.request.get(`${page.url()}queries`)).json()).length, 1);
  await photograph(page, "stale");
  await press(page, "Cancel");
  await sees(page, ".frame .trouble:visible", /^error 10050/);
  assert.equal((await colour(page))[3], 0);
  await page.unrouteAll();
  await press(page, "Previous axis 2");
  await drawn(page);
  const first = await colour(page);
  await press(page, "Next axis 2");
  await drawn(page);
  assert.equal((await colour(page))[3], 255);
  assert.notDeepEqual(await colour(page), first);
  assert.equal(await page.locator(".trouble:visible, .stale").count(), 0);
});

check("with the network cut nothing old shows, and all comes back by itself", async (page) => {
  await drawGrey(page, CUBE);
  await page.context().setOffline(true);
  await slide(page, 20);
  await sees(page, ".frame .trouble:visible pre", "The server does not answer.");
  assert.equal((await colour(page))[3], 0);
  await page.mouse.click(...(await spot(page, 200, -100)));
  await sees(page, ".series .trouble:visible pre", "The server does not answer.");
  await sees(page, "#offline", /No connection/);
  await photograph(page, "offline");

  await page.context().setOffline(false);
  await page.locator(".plot").waitFor();
  await sees(page, '.readout[aria-busy="false"] b', /^\d+ <i>K/);
  await drawn(page);
  const { row, column } = await probe(page);
  await shows(page, temperature(20, row, column));
  assert.equal(await page.locator(".trouble:visible").count(), 0);
});

check("a table and a series that failed can be tried again", async (page) => {
  await draw(page, CUBE);
  await page.route("**/view/cells*", (route) => route.fulfill({ status: 500, body: "The disk is gone." }));
  await page.mouse.click(...(await spot(page)));
  await sees(page, ".series .trouble:visible pre", "The disk is gone.");
  await page.unrouteAll();
  await press(page, "Try again");
  await page.locator(".plot").waitFor();

  await page.getByRole("tab", { name: "Table" }).click();
  await page.locator('.sheet[aria-busy="false"] td').first().waitFor();
  const release = await holdBack(page, "**/view/cells*");
  await slide(page, 3);
  await page.locator('.sheet[aria-busy="true"]').waitFor();
  await page.context().setOffline(true);
  release();
  await sees(page, ".trouble:visible pre", "The server does not answer.");
  assert.equal(await page.locator(".sheet td").count(), 0);
  await page.context().setOffline(false);
  await sees(page, ".sheet tbody tr:last-child td:first-of-type", String(temperature(3, 99, 0)));
});

check("another client's import, update and trim reach the page, and the date stays", async (page, rig) => {
  await rig.import("growing", days("2000-01-01", 100));
  await drawGrey(page, "select g from growing as g");
  await slide(page, 2);
  await shows(page, 102);

  await rig.import("growing", days("1999-12-22", 50));
  await sees(page, "#status", /^20 × 20 × 40 .*updated to the latest data/);
  await sees(page, "#collections li:has-text('growing') td", /1999-12-22/);
  await holds(page, "Go to time", "2000-01-03");
  await shows(page, 102);

  await rig.send("update growing as g set g assign g + 100f");
  await shows(page, 202);
  await rig.send('delete from growing along time before "2000-01-02"');
  await sees(page, "#status", /^9 × 20 × 40/);
  await holds(page, "Go to time", "2000-01-03");
  await shows(page, 202);

  await rig.send("drop collection growing");
  await sees(page, "#panel", "There is no result.");
  await eventually(() => page.locator("#collections b", { hasText: "growing" }).count(), 0);
});

check("a write that the page has not heard of puts no new cell under an old label", async (page, rig) => {
  await rig.import("shifting", days("2000-01-01", 100));
  await drawGrey(page, "select s from shifting as s");
  await holdBack(page, "**/session*");
  const release = await holdBack(page, /\/view\?/);
  await rig.import("shifting", days("1999-12-22", 50));
  await slide(page, 5);
  await sees(page, ".frame .trouble:visible", /The data have changed/);
  assert.equal((await colour(page))[3], 0);
  await page.getByRole("link", { name: "CSV" }).click();
  await sees(page, "#problem", /not saved. The data have changed/);
  release();
  await shows(page, 105);
  await holds(page, "Go to time", "2000-01-06");
});

check("a scalar is marked once another client has written", async (page, rig) => {
  await rig.send("select <[0:1] 1, 2> into summed");
  await page.reload();
  await sees(page, "#collections b", /summed/);
  const sum = "select add_cells(s) from summed as s";
  await run(page, sum);
  await sees(page, ".elements td", "3");
  assert(await page.locator("#outdated").isHidden());
  await rig.send("update summed as s set s assign s + s");
  await sees(page, "#outdated:visible", /out of date/);
  await photograph(page, "outdated");
  await run(page, sum);
  await sees(page, ".elements td", "6");
  assert(await page.locator("#outdated").isHidden());
});
