/** @file Tables, texts, plans, writes and downloads, and what shows when a statement fails. */
import assert from "node:assert/strict";
import { COLUMNS, ROWS, temperature } from "./cube.js";
import { draw, drawn, eventually, holdBack, photograph, press, run, saved, sees, slide } from "./hands.js";
import { CUBE, check } from "./suite.js";

const ENDLESS = "select add_cells(marray p in [0:999999, 0:999999] values sin(p[0] * 0.5 + p[1]))";

check("a small result is a table, and can be downloaded", async (page) => {
  await run(page, "select marray p in [1:3, 5:6] values 10 * p[0] + p[1]");
  await sees(page, "#panel td", "15|25|35|16|26|36");
  await photograph(page, "table");
  await run(page, "select c[0, 49:50, 99:101] from climate as c");
  await sees(page, "#panel td", "missing|24|24|24|24|24");
  assert.match(String((await saved(page, "CSV")).content), /^12\.5,25\.25,24\s*$/m);
  await run(page, "select png((char) coalesce(c[0, *:*, *:*], 0)) from climate as c");
  await eventually(
    () =>
      page
        .locator(".elements img")
        .evaluate((/** @type {HTMLImageElement} */ image) => image.naturalWidth * image.naturalHeight),
    ROWS * COLUMNS,
  );
});

check("just the slice and the band that show can be downloaded", async (page) => {
  await run(page, "select {a: c, b: -c}[2:9, 60:61, 200:201] from climate as c");
  await page.getByLabel("Band").selectOption("b");
  await sees(page, "#panel td", /^-/);
  await slide(page, 3);
  await page.getByLabel("What to download").selectOption("slice");
  const { name, content } = await saved(page, "CSV");
  assert.equal(name, "result_b_2024-03-06.csv");
  const rows = String(content).trim().split(/\s+/);
  assert.deepEqual([rows.length, rows[1]], [5, `2024-03-06,15,50,${-temperature(5, 60, 200)}`]);
  assert.match(String((await saved(page, "TIFF")).content), /^II/);
  assert.match(String((await saved(page, "NumPy")).content), /'shape': \(2, 2,? ?\)/);
  await run(page, 'select c[2:3, 60:61, 200:201] as warmth units "C" from climate as c');
  await sees(page, "#status", /^2 × 2 × 2/);
  await page.getByLabel("What to download").selectOption("slice");
  assert.match(String((await saved(page, "CSV")).content), /^time,lat,lon,warmth\s/);
});

check("a download that fails says why on the page", async (page) => {
  await run(page, "select marray p in [0:2, 0:2, 0:3] values div(7, p[2] - 3)");
  await sees(page, "#panel td", /^-2\|/);
  await page.getByRole("link", { name: "NumPy" }).click();
  await sees(page, "#problem", /^result\.npy was not saved\. error \d+.*zero/s);
});

check("an error that is met while computing shows in place of the cells", async (page) => {
  await run(page, "select marray p in [0:99] values div(7, p[0] - 2)");
  await sees(page, ".series .trouble:visible", /zero/);
  await draw(page, "select marray p in [0:99, 0:99, 0:1] values div(7, p[2] - 1)");
  await press(page, "Next axis 2");
  await sees(page, ".frame .trouble:visible", /zero/);
  await photograph(page, "trouble");
  await page.getByRole("tab", { name: "Table" }).click();
  await sees(page, ".cells .trouble:visible", /zero/);
});

check("what shows belongs to the query that shows", async (page) => {
  const series = "select c[*:*, 60, 200] from climate as c";
  await run(page, series);
  await page.locator(".plot").waitFor();
  assert(await page.locator("#origin").isHidden());
  await page.getByLabel("Statement").fill("select nothing");
  await sees(page, "#origin-query", series);
  const release = await holdBack(page, /\/view\?/);
  await press(page, "Run");
  await page.locator('#result[aria-busy="true"] #downloads[inert]').waitFor();
  release();
  await sees(page, "#panel", "There is no result.");
  assert.equal(await page.locator("#result a, #result canvas, #tabs button").count(), 0);
});

check("a long query shows its progress, and can be cancelled", async (page, rig) => {
  await draw(page, CUBE);
  await run(page, ENDLESS);
  await page.locator("progress[value]").waitFor();
  await press(page, "A times table");
  await sees(page, "#status", /still running/);
  await press(page, "Cancel");
  await sees(page, "#problem", /^error 10050/);
  assert.equal(await page.locator("#result a, #result canvas").count(), 0);
  await eventually(async () => (await page.request.get(`${rig.url}queries`)).json(), []);
});

check("the plan is a tree, and Measure computes what the cache already has", async (page) => {
  await run(page, "select add_cells(sin(c) * cos(c)) from climate as c");
  await sees(page, "#status", /^1 element/);
  await page.getByRole("tab", { name: "Plan" }).click();
  await sees(page, ".plan li b", /fragment/);
  await press(page, "Measure");
  await sees(page, ".plan .time", /^[\d.]+ ms/);
  await sees(page, ".plan", /tiles read: [1-9]/);
  await page.getByText("Generated source").first().click();
  await sees(page, ".plan details[open] pre", /\(/);
  await photograph(page, "plan");
});

check("a write says what it did", async (page) => {
  for (const [statement, deed] of [
    ["create collection notes GreySet", "Created the collection notes."],
    ["insert into notes values <[0:0, 0:1] 1c, 2c>", /^Inserted 1 array into notes, with OID \d+\.$/],
    ["update notes as n set n assign n + 1c * 0c where false", "Updated 0 arrays of notes."],
    ["update notes as n set n assign n", "Updated 1 array of notes."],
    ["delete from notes", "Deleted 1 array from notes."],
    ["-- Gone.\nDROP collection notes", "Dropped the collection notes."],
    ["select c[0:1,0,0] into kept from climate as c", /^Created kept with 1 array: \[time 2\]/],
  ]) {
    await run(page, String(statement));
    await sees(page, "#panel", deed);
  }
  await run(page, "begin");
  await sees(page, "#problem", /each statement commits by itself/);
});

check("a stored view is listed and drawn", async (page) => {
  await run(page, 'create view warmer as select c + 1 units "<b>K" from climate as c');
  await sees(page, "#collections code", 'select c + 1 units "<b>K" from climate as c');
  await page.getByRole("button", { name: "warmer view" }).click();
  await drawn(page);
  await sees(page, ".legend .unit", "<b>K");
  await run(page, "drop view warmer");
  await sees(page, "#collections code", "");
});

check("dbinfo and version are text", async (page) => {
  await run(page, "select version()");
  await sees(page, ".elements pre", /Tilefuse/i);
  await run(page, "SELECT dbinfo(c) from climate as c");
  await sees(page, ".elements pre", /^\{.*"oid"/s);
});
