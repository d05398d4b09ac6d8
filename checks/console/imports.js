/** @file Importing files and folders. */
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cube } from "./cube.js";
import { colour, drawn, drop, enter, eventually, holds, photograph, press, sees } from "./hands.js";
import { check } from "./suite.js";

const SMALL = cube({ sizes: [3, 20, 40], value: (day, row) => day + row });

/** @param {import("./suite.js").Rig} rig @param {string} name @param {Buffer | string} content */
function file(rig, name, content) {
  writeFileSync(join(rig.folder, name), content);
  return join(rig.folder, name);
}

/** A folder of two tables, whose dates are only in their names. @param {import("./suite.js").Rig} rig @param {string} name */
function folder(rig, name) {
  mkdirSync(join(rig.folder, name));
  for (const day of [1, 2]) file(rig, `${name}/2024-01-0${day}.csv`, `${day},2\n3,4\n`);
  return join(rig.folder, name);
}

check("a dropped file is imported, listed and drawn", async (page, rig) => {
  await drop(page, [file(rig, "dropped.nc", SMALL)]);
  await page.locator('#collection-names option[value="climate"]').waitFor({ state: "attached" });
  await page.locator("[name=collection][list=collection-names]").press("Enter");
  await sees(page, "#imports", /Imported into dropped: 1 added/);
  await sees(page, "#collections li:has-text('dropped') th", "time|lat|lon");
  await holds(page, "Statement", "select c from dropped as c");
  await drawn(page);
  assert.equal((await colour(page))[3], 255);
});

check("a folder is dropped or chosen, and the dialog speaks of its own fields", async (page, rig) => {
  await drop(page, [folder(rig, "days")]);
  await press(page, "Import");
  await sees(page, "dialog[open] pre", /“Pattern”/);
  assert.doesNotMatch(await page.locator("dialog[open]").innerText(), /--/);
  await photograph(page, "import");
  await enter(page, "Pattern", "{time}.csv");
  await sees(page, "#imports", /into days: 2 added/);

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Import a folder…")]);
  await chooser.setFiles(folder(rig, "nights"));
  await enter(page, "Pattern", "{time}.csv");
  await sees(page, "#imports", /into nights: 2 added/);
});

check("each import keeps its own files, fields and progress", async (page, rig) => {
  /** @type {(() => Promise<void>)[]} */
  const held = [];
  await page.route("**/import?*", (route) => void held.push(() => route.continue()), { times: 1 });
  await drop(page, [folder(rig, "first")]);
  await press(page, "Import");
  await page.locator("#imports progress").waitFor();
  await drop(page, [file(rig, "second.nc", SMALL)]);
  await sees(page, "dialog[open] h2", "Import second.nc");
  await eventually(() => held.length, 1);
  await held[0]();
  await sees(page, "#imports .failed", /^firstNot imported/);
  await sees(page, "dialog[open] pre", "");
  await press(page, "Import");
  await sees(page, "#imports li:last-child", /^second.ncImported into second: 1 added/);
  await drawn(page);
  await photograph(page, "imports");

  await press(page, "Review");
  await sees(page, "dialog[open] h2", "Import first");
  await enter(page, "Pattern", "{time}.csv");
  await sees(page, "#imports", /Imported into first: 2 added/);
});

check(
  "the dialog has the options of a mosaic",
  async (page, rig) => {
    const tiles = [0, 2].map((south) =>
      file(rig, `tile${south}.nc`, cube({ sizes: [2, 20, 40], south, value: () => south })),
    );
    await page.locator("#files").setInputFiles(tiles);
    await press(page, "Import");
    await sees(page, "dialog[open] pre", /“Overlap”/);
    await page.locator("[name=overlap]").selectOption("last");
    await photograph(page, "mosaic");
    await press(page, "Import");
    await sees(page, "#status", /^2 × 28 × 40/);
    await drawn(page);
    await photograph(page, "phone-import");
  },
  { isPhone: true },
);
