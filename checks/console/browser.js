/** @file Drives the console in Chromium. The steps tell one story, so each builds on those before it. */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { COLUMNS, DAYS, MARKUP, ROWS, cube, temperature } from "./cube.js";
import { colour, drawn, drop, eventually, photograph, press, probe, run, sees, spot } from "./hands.js";
import { startRig } from "./rig.js";

const CUBE = "select c from climate as c";

const rig = await startRig();
const page = await rig.newBrowser();
const editor = page.getByLabel("Statement");
after(() => rig.stop());
afterEach(() => assert.deepEqual(rig.faults.splice(0), []));

test("a dropped file is imported, listed and drawn", async () => {
  await page.goto(rig.url);
  await sees(page, "#collections", /None yet/);
  const file = join(rig.folder, "climate.nc");
  writeFileSync(file, cube().subarray(0, 100));
  await drop(page, [file]);
  await page.getByLabel("Collection").press("Enter");
  await sees(page, "#import-problem", /climate\.nc/);
  await photograph(page, "import");
  await press(page, "Close");

  writeFileSync(file, cube());
  await drop(page, [file]);
  await page.getByLabel("Collection").press("Enter");
  await sees(page, "#status", /1 added/);
  await sees(page, "#collections th", "time|lat|lon");
  assert.equal(await editor.inputValue(), CUBE);
  await drawn(page);
  assert.equal((await colour(page))[3], 255);
});

test("names and attributes stay text, and scripts can make no markup", async () => {
  await sees(page, "#collections dd", new RegExp(MARKUP));
  await sees(page, ".legend .hint", "<i>K");
  assert.equal(await page.locator("nav img, main i").count(), 0);
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<b>")),
    /TrustedHTML/,
  );
  await eventually(() => rig.faults.splice(0).length > 0, true);
});

test("the pointer reads cells, north is up, and missing cells are clear", async () => {
  const middle = await probe(page);
  assert(Math.abs(middle.row - ROWS / 2) <= 1 && Math.abs(middle.column - COLUMNS / 2) <= 1);
  const corner = await probe(page, 200, -100);
  assert(corner.row > middle.row && corner.column > middle.column);
  assert.equal(corner.value, `${temperature(0, corner.row, corner.column)} <i>K`);
  assert.match((await probe(page, -400, 160)).value, /^missing/);
  assert.equal((await colour(page, -400, 160))[3], 0);
});

test("dragging pans, and the wheel zooms around the pointer", async () => {
  const grabbed = await probe(page, 100, 50);
  const near = await probe(page, 180, 50);
  await page.mouse.move(...(await spot(page, 100, 50)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, -60, -30)), { steps: 4 });
  await page.mouse.up();
  assert.deepEqual(await probe(page, -60, -30), grabbed);

  await page.mouse.wheel(0, -300);
  await page.mouse.wheel(0, -300);
  await eventually(async () => Math.abs((await probe(page, 260, -30)).column - near.column) <= 1, true);
  assert.deepEqual(await probe(page, -60, -30), grabbed);
});

test("slider and legend change what is drawn", async () => {
  await page.getByLabel("time", { exact: true }).fill("10");
  await sees(page, ".slider .value", /^2024-03-11/);
  await page.getByLabel("Colour map").selectOption("grey");
  await page.getByLabel("Highest value").fill("255");
  await page.getByLabel("Lowest value").fill("0");
  await page.keyboard.press("Enter");
  const { value, row, column } = await probe(page);
  const expected = temperature(10, row, column);
  assert.equal(value, `${expected} <i>K`);
  await eventually(async () => Math.abs((await colour(page))[0] - expected) <= 2, true);
});

test("the error of a tile goes once the picture can be drawn again", async () => {
  await page.route("**/tiles/**", (route) => route.abort());
  await page.getByLabel("time", { exact: true }).fill("11");
  await sees(page, "#problem", "The server does not answer.");
  await page.unrouteAll();
  await page.getByLabel("time", { exact: true }).fill("12");
  await sees(page, "#problem", "");
});

test("a click charts the cell's series", async () => {
  const { row, column } = await probe(page, 30, 20);
  await page.mouse.click(...(await spot(page, 30, 20)));
  await sees(page, ".series .hint", `lat ${row / 4}, lon ${column / 4} · ${DAYS} steps`);
  const plot = await page.locator(".u-over").boundingBox();
  assert(plot);
  await page.mouse.move(plot.x + plot.width - 2, plot.y + 20);
  await sees(page, ".u-value", new RegExp(`^2024-03-24.*\\|${temperature(DAYS - 1, row, column)} <i>K$`));
  await photograph(page, "series");
});

test("the pointer rounds fractions, but no whole digits", async () => {
  await run(page, "select marray p in [0:99, 0:99] values {1.0d / 3, 123456789.25d, 2000000001}");
  await sees(page, "#status", /^100 × 100/);
  await page.locator(".frame > canvas").press("0");
  await sees(page, ".readout b", "0.3333333, 123456789, 2000000001");
  await sees(page, ".readout .hint", /^axis 0 = \d+, axis 1 = \d+$/);
});

test("an error is underlined in place", async () => {
  await run(page, "select c -- 🌍\n  from climate as c wher c > 1");
  await sees(page, "#problem", /^error \d+ at line 2, column 21/);
  await sees(page, ".mistake", "wher");
  await run(page, "select avg_cell5(c) from climate as c");
  await sees(page, "#problem", /Did you mean avg_cell/);
  await sees(page, ".mistake", "avg_cell5");
  await photograph(page, "error");
});

test("the editor completes, colours and remembers", async () => {
  await editor.fill("");
  await editor.pressSequentially("select max_ce");
  await sees(page, "#completions .hint", /^function/);
  await page.keyboard.press("Tab");
  await editor.pressSequentially("(c) from cl");
  await sees(page, "#completions li", "climatecollection");
  await photograph(page, "completion");
  await page.keyboard.press("Enter");
  await editor.pressSequentially(" as c");
  await sees(page, "#painted .keyword", "select|from|as");
  await page.keyboard.press("Control+Enter");
  await sees(page, ".elements td", String(temperature(DAYS - 1, ROWS - 1, COLUMNS - 1)));
  await page.reload();
  await page.locator("#history button").first().click();
  assert.match(await editor.inputValue(), /^select max_cells?\(c\) from climate as c$/);
});

test("a small result is a table, and can be downloaded", async () => {
  await run(page, "select marray p in [1:3, 5:6] values 10 * p[0] + p[1]");
  await sees(page, "#panel td", "15|25|35|16|26|36");
  await photograph(page, "table");
  await run(page, "select c[0, 49:50, 99:101] from climate as c");
  await sees(page, "#panel td", "missing|24|24|24|24|24");
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  assert.match(readFileSync(await (await downloading).path(), "utf8"), /^12\.5,25\.25,24\s*$/m);
  await run(page, "select png((char) coalesce(c[0, *:*, *:*], 0)) from climate as c");
  await eventually(
    () =>
      page
        .locator(".elements img")
        .evaluate((/** @type {HTMLImageElement} */ image) => image.naturalWidth * image.naturalHeight),
    ROWS * COLUMNS,
  );
});

test("the plan is a tree of fragments, with source and times", async () => {
  await run(page, "select c - avg_cells(c along time) from climate as c");
  await drawn(page);
  await page.getByRole("tab", { name: "Plan" }).click();
  await sees(page, ".plan li li b", /^fragment/);
  await press(page, "Measure");
  await sees(page, ".plan .time", /^[\d.]+ ms\|[\d.]+ ms/);
  await page.getByText("Generated source").first().click();
  await sees(page, ".plan details[open] pre", /for \(/);
  await photograph(page, "plan");
});

test("a long query shows its progress, and can be cancelled", async () => {
  await run(page, "select add_cells(marray p in [0:99999, 0:99999] values sin(p[0] * 0.5 + p[1]))");
  await page.locator("progress[value]").waitFor();
  await press(page, "A times table");
  await sees(page, "#status", /still running/);
  await press(page, "Cancel");
  await sees(page, "#problem", /^error 10050/);
  await eventually(async () => (await page.request.get(`${rig.url}queries`)).json(), []);
});

test("a dropped folder is imported, and begin is refused", async () => {
  const folder = join(rig.folder, "days");
  mkdirSync(folder);
  for (const day of [1, 2]) writeFileSync(join(folder, `2024-01-0${day}.csv`), `${day},2\n3,4\n`);
  await drop(page, [folder]);
  await page.getByLabel("Pattern").fill("{time}.csv");
  await page.keyboard.press("Enter");
  await sees(page, "#status", /2 added/);
  await run(page, "begin");
  await sees(page, "#problem", /each statement commits by itself/);
});

test("a view is listed and drawn, and select into says what it did", async () => {
  await run(page, 'create view warmer as select c + 1 units "<b>K" from climate as c');
  await sees(page, "#collections code", 'select c + 1 units "<b>K" from climate as c');
  await page.getByRole("button", { name: "warmer view" }).click();
  await drawn(page);
  await sees(page, ".legend .hint", "<b>K");
  await run(page, "select w[0:1,0,0] into kept from warmer as w");
  await sees(page, "#status", /Created kept with 1 array: \[time 2\]/);
  await run(page, "drop view warmer");
  await sees(page, "#collections code", "");
});

test("a page that opens the console keeps no hold on it", async () => {
  const opener = await rig.newBrowser();
  await opener.goto(`${rig.url}health`);
  const opened = await opener.evaluateHandle((address) => window.open(address), rig.url);
  await eventually(() => opened.evaluate((console) => console?.closed), true);
  await opener.context().close();
});

test("it works by keyboard, in a narrow window", async () => {
  await page.setViewportSize({ width: 380, height: 760 });
  await run(page, CUBE);
  await drawn(page);
  for (let tabs = 0; !(await page.locator("canvas:focus").count()); tabs++) {
    assert(tabs < 20, "Tab does not reach the picture.");
    await page.keyboard.press("Tab");
  }
  for (const key of ["0", "+", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".series .hint", /lon 75\.(25|5) /);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
  await photograph(page, "narrow");
  await page.close();
});

test("two browsers share a view", async (t) => {
  rig.addUser("writer", "--role", "read-write");
  rig.addUser("reader");
  const [writer, reader] = [await rig.newBrowser("writer"), await rig.newBrowser("reader")];
  /** @param {import("playwright-core").Page} who */
  const slider = (who) => who.getByLabel("time", { exact: true });
  const agree = () =>
    eventually(
      async () => JSON.stringify(await probe(writer, 90, 40)) === JSON.stringify(await probe(reader, 90, 40)),
      true,
    );

  await writer.goto(rig.url);
  await writer.getByRole("button", { name: /^climate \d/ }).click();
  await press(writer, "Zoom in");
  await slider(writer).fill("5");
  await press(writer, "Share");
  const link = await writer.getByLabel("Link").inputValue();
  await press(writer, "Done");

  await t.test("a latecomer catches up", async () => {
    await reader.goto(link);
    await sees(reader, ".slider .value", /^2024-03-06/);
    await sees(writer, "#members li", "reader");
    assert.equal(await reader.getByLabel("Statement").inputValue(), CUBE);
    await agree();
  });

  await t.test("query, viewport, slider and pointers follow, both ways", async () => {
    await run(reader, "select c * 2 from climate as c");
    await eventually(() => writer.getByLabel("Statement").inputValue(), "select c * 2 from climate as c");
    await press(reader, "Zoom in");
    await Promise.all([slider(writer).fill("7"), slider(reader).fill("9")]);
    await agree();
    await writer.mouse.move(...(await spot(writer, -120, -60)));
    const [x, y] = await spot(reader, -120, -60);
    await sees(reader, ".pointer", "writer");
    await eventually(async () => {
      const mark = await reader.locator(".pointer").boundingBox();
      return mark && Math.hypot(mark.x - x, mark.y - y) < 2;
    }, true);
    await photograph(reader, "shared");
  });

  await t.test("nobody writes with another's rights", async () => {
    await run(reader, "drop collection climate");
    await sees(reader, "#problem", /reader is read-only/);
    // The console shares no statement that writes, so this one is sent as another client could send it.
    await reader.evaluate(
      (address) => {
        const socket = new WebSocket(address);
        socket.onopen = () => socket.send(JSON.stringify({ view: { query: "drop collection climate" } }));
      },
      link.replace("http", "ws").replace("#view=", "shared/"),
    );
    await sees(writer, "#problem", /not run for you/);
    assert.doesNotMatch(await writer.getByLabel("Statement").inputValue(), /drop/);
    await run(writer, CUBE);
    await sees(reader, "#status", /^24 × 300 × 600/);
  });

  await t.test("a URL's credentials stay in the browser where they were typed", async () => {
    const asked = /** @type {string[]} */ ([]);
    reader.on("request", (request) => asked.push(request.url()));
    for (const url of ["https://me:secret@127.0.0.1/a.nc", "HTTP://127.0.0.1/a.nc?token=secret"]) {
      await run(writer, `select c[0:3, *:*, *:*] from climate as c -- "${url}"`);
      await sees(writer, "#status", /^4 × 300 × 600/);
      await run(writer, 'select c[0:4, *:*, *:*] from climate as c -- "https://127.0.0.1/open.nc"');
      await sees(reader, "#status", /^5 × 300 × 600/);
      await run(writer, CUBE);
      await sees(reader, "#status", /^24 × 300 × 600/);
    }
    assert.doesNotMatch(asked.join("\n"), /secret/);
  });

  await t.test("the view outlives its connections", async () => {
    await rig.restart();
    await sees(writer, "#members li", "reader");
    await sees(reader, "#members li", "writer");
    await slider(writer).fill("20");
    await sees(reader, ".slider .value", /^2024-03-21/);
    await agree();
  });
});
