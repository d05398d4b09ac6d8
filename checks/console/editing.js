/** @file The editor, the examples and the manual. */
import assert from "node:assert/strict";
import { COLUMNS, DAYS, MARKUP, ROWS, cube, temperature } from "./cube.js";
import { draw, drawn, enter, eventually, holds, photograph, run, sees, slide } from "./hands.js";
import { CUBE, check } from "./suite.js";

check("names and attributes stay text, and scripts can make no markup", async (page, rig) => {
  await draw(page, CUBE);
  await sees(page, "#collections dd", new RegExp(MARKUP));
  await sees(page, ".legend .unit", "<i>K");
  assert.equal(await page.locator("nav img, main i").count(), 0);
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<b>")),
    /TrustedHTML/,
  );
  await eventually(() => rig.faults.splice(0).length > 0, true);
});

check("an error is underlined in place", async (page) => {
  await run(page, "select c -- 🌍\n  from climate as c wher c > 1");
  await sees(page, "#problem", /^error \d+ at line 2, column 21/);
  await sees(page, ".mistake", "wher");
  await run(page, "select avg_cell5(c) from climate as c");
  await sees(page, "#problem", /Did you mean avg_cell/);
  await sees(page, ".mistake", "avg_cell5");
  await photograph(page, "error");
});

/** Empties the editor once it has the server's words. @param {import("./suite.js").Page} page */
async function readyEditor(page) {
  const editor = page.getByLabel("Statement");
  await editor.fill("select");
  await sees(page, "#painted .keyword", "select");
  await editor.fill("");
  return editor;
}

check("the editor completes, colours and remembers", async (page) => {
  const editor = await readyEditor(page);
  await editor.pressSequentially("select max_ce");
  await sees(page, "#completions .hint", /^function/);
  await page.keyboard.press("Tab");
  await editor.pressSequentially("(c) from cl");
  await sees(page, "#completions li", "climatecollection");
  await photograph(page, "completion");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await editor.pressSequentially(" as c");
  await sees(page, "#painted .keyword", "select|from|as");
  await page.keyboard.press("Control+Enter");
  await sees(page, ".elements td", String(temperature(DAYS - 1, ROWS - 1, COLUMNS - 1)));
  await page.reload();
  await sees(page, "#history button", /^select max_cells?\(c\) from climate as c$/);
});

check("completion changes nothing that was not chosen, and knows the words of coordinates", async (page) => {
  const editor = await readyEditor(page);
  await editor.pressSequentially("select ta");
  await sees(page, "#completions li", /tan/);
  await editor.pressSequentially("\nfrom");
  await holds(page, "Statement", "select ta\nfrom");
  for (const [typed, offer] of [
    ["every mo", "month"],
    ["sel(c, time.se", "season"],
    ["by dayo", "dayofyear"],
    ["by zo", "zones"],
    ["level(840 nea", "nearest"],
    ["sel(c, la", "lat"],
  ]) {
    await editor.fill(typed.slice(0, -1));
    await editor.pressSequentially(typed.slice(-1));
    await editor.press("Tab");
    await holds(page, "Statement", typed.replace(/\w+$/, offer));
  }
});

check("a reload keeps the view and the typed text", async (page) => {
  await draw(page, CUBE);
  await slide(page, 7);
  await enter(page, "Highest value", "99");
  await page.getByLabel("Statement").fill("drop collection cli");
  await page.reload();
  await drawn(page);
  await holds(page, "Go to time", "2024-03-08");
  await holds(page, "Highest value", "99");
  await holds(page, "Statement", "drop collection cli");
  await sees(page, "#origin-query", CUBE);
});

check("every example runs on the user's own collection", async (page, rig) => {
  await rig.import("own", cube({ sizes: [40, 12, 16], step: 2, value: (day, row, column) => day + row * column }));
  await page.getByRole("button", { name: /^own \d/ }).click();
  await drawn(page);
  const taught = [];
  for (const example of await page.locator("#examples button", { hasText: /^own: / }).all()) {
    await example.click();
    await page.locator('#result[aria-busy="false"]').waitFor();
    await eventually(() => page.locator('#panel [aria-busy="true"]').count(), 0);
    assert.equal((await page.locator("#problem, .trouble pre").allTextContents()).join(""), "");
    taught.push(await page.getByLabel("Statement").inputValue());
  }
  for (const word of ["sel(", "every month", "by month", "rolling", "regr_slope", "zones", "points", "regrid"])
    assert(taught.join().includes(word), word);
});

check("the server serves the manual, whose links and pictures work", async (page) => {
  const [manual] = await Promise.all([page.context().waitForEvent("page"), page.getByText("Manual").click()]);
  await sees(manual, "h1", /Tilefuse/);
  await manual.locator('a[href="docs/console.md"]').first().click();
  await sees(manual, "h1", "The console");
  await sees(manual, "h2#shared-views", "Shared views");
  await sees(manual, "td", /Ctrl\+Space/);
  await eventually(
    () => manual.locator("img").evaluate((/** @type {HTMLImageElement} */ image) => image.naturalWidth > 0),
    true,
  );
  await photograph(manual, "manual");
});

check("a page that opens the console keeps no hold on it", async (page, rig) => {
  await page.goto(`${rig.url}health`);
  const opened = await page.evaluateHandle((address) => window.open(address), rig.url);
  await eventually(() => opened.evaluate((console) => console?.closed), true);
});
