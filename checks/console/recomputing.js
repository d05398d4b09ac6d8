/** @file Pictures that one browser computes again from the cells that it has, and numbers that are dragged. */
import assert from "node:assert/strict";
import { draw, drawn, enter, eventually, holds, press, saved, sees, valueOf } from "./hands.js";
import { check } from "./suite.js";
import { digests, lookOf, plainViewer, screenDigest } from "./tile-digests.js";

/** @typedef {import("./suite.js").Page} Page */

/** @param {string | number} number */
const above = (number) => `select c > ${number} from climate as c`;

/** The endings of the requests for tiles from now on, once each is answered. @param {Page} page */
function tileRequests(page) {
  /** @type {string[]} */
  const kinds = [];
  page.on("requestfinished", (sent) => kinds.push(...(/tiles\/.*\b(png|cells)\?/.exec(sent.url())?.slice(1) ?? [])));
  return kinds;
}

/** Draws the climate's six tiles, and waits until their cells have followed. @param {Page} page @param {string} query */
async function settle(page, query) {
  const kinds = tileRequests(page);
  await draw(page, query);
  await eventually(() => kinds.filter((kind) => kind === "cells").length, 6);
  return tileRequests(page);
}

/** Drags the first number in the editor that has a text. @param {Page} page @param {string | RegExp} text @param {number} pixels */
async function drag(page, text, pixels) {
  const box = await page.locator("#painted .number", { hasText: text }).first().boundingBox();
  assert(box);
  const [x, y] = [Math.round(box.x + 3), box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + pixels, y, { steps: 8 });
  await page.mouse.up();
}

check("a kernel draws each kind of tile as the server does", async (page) => {
  const day = "c[3,*:*,*:*]";
  const ramps = "marray p in [0:599,0:299] values";
  /** @type {[string, object?][]} */
  const cases = [
    [day],
    ["c", { slice: [5], colormap: "blue-red", range: [90, 10] }],
    [`${day} > 60.5`],
    [`(char) ${day}`, { colormap: "000000,ff000080,00ff00" }],
    [`(short) ${day} - 70s`],
    [`(uint64) ${day} * 3`],
    [`sqrt(${day} - 50.0) / 0.5d`, { range: [0, 12] }],
    [`${day} - avg_cells(c along time)`],
    [`${day} / max_cells(c) + avg_cells(${day} along lon) + avg_cells(${day} along lat)`],
    [`{(char) ${day}, (char) (${day} / 2), 200c}`],
    [`{${day}, ${day} * 2}`],
    [`{${day}, 100 - ${day}, ${day} / 3, 255 + 0 * ${day}}`, { range: [0, 255] }],
    [`slope(${day}) > 0.001`],
    [`extend(c[3,20:200,30:290], [0:299,0:598])`],
    [`${ramps} mod((int64) p[0] * 2000000000 - 7 * p[1], 1001)`],
    [`${ramps} case when p[0] < 300 then c[3, p[1], p[0]] else (float) p[1] end`],
    ["c[3,100:120,*:*]", { grid: "stretched" }],
  ];
  for (const [result, options] of cases) {
    const look = lookOf(`select ${result} from climate as c`, options);
    const places = [
      "0/0/0",
      "1/1/0",
      "2/2/0",
      ...(String(options && Object.keys(options)) === "grid" ? [] : ["2/0/1", "2/2/1"]),
    ];
    const expected = await digests(page, "server", places, look);
    assert.match(String(expected), /^[\d,]+$/, result);
    assert.deepEqual(await digests(page, "kernel", places, look), expected, result);
  }
  const failing = lookOf(`select ${ramps} div(9, p[0] - 301)`, { range: [0, 1] });
  const [sound] = await digests(page, "server", ["2/0/0"], failing);
  assert.deepEqual(await digests(page, "kernel", ["2/0/0", "2/1/0"], failing), [sound, ""]);
});

check("a new number, colour map or range asks for no tile and no cells", async (page, rig) => {
  const plain = await plainViewer(rig);
  const requests = await settle(page, "select c * 1.5 from climate as c");
  /** @type {((viewer: Page) => Promise<unknown>)[]} */
  const changes = [
    (viewer) => draw(viewer, "select c * -0.25 from climate as c"),
    (viewer) => viewer.getByLabel("Colour map").selectOption("magma"),
    (viewer) => enter(viewer, "Lowest value", "-11"),
  ];
  const seen = new Set([await screenDigest(page)]);
  for (const change of changes) {
    await Promise.all([page, plain].map(change));
    assert.equal(await screenDigest(page), await screenDigest(plain));
    seen.add(await screenDigest(page));
  }
  assert.equal(seen.size, 4);
  assert.deepEqual(requests, []);

  await saved(page, "Save map");
  assert(requests.length >= 6 && requests.every((kind) => kind === "png"), "a saved map is the server's own");
});

check("a number is dragged or stepped, and the map follows", async (page, rig) => {
  const requests = await settle(page, above("1.5"));
  await drag(page, "1.5", -80);
  await holds(page, "Statement", above("-0.5"));
  await drag(page, "0.5", 400);
  await holds(page, "Statement", above("9.5"));
  await page.keyboard.press("Alt+Shift+ArrowUp");
  await holds(page, "Statement", above("10.5"));
  await page.locator("#origin").waitFor({ state: "hidden" });
  await sees(page, "#history li:first-child", above("9.5"));

  const plain = await plainViewer(rig);
  await draw(plain, above("10.5"));
  assert.equal(await screenDigest(page), await screenDigest(plain));
  assert.deepEqual(requests, []);
});

check("dragging leaves subsets and unrun text alone, and makes no comment", async (page) => {
  await draw(page, "select c[12,*:*,*:*]-1 from climate as c");
  await drag(page, "12", 40);
  await drag(page, /^1$/, -12);
  await holds(page, "Statement", "select c[12,*:*,*:*]- -2 from climate as c");
  await page.getByLabel("Statement").fill(above(77));
  await drag(page, "77", 40);
  assert.equal(await valueOf(page, "Statement"), above(77));
});

check("a dragged number that changes the array's shape brings new labels", async (page) => {
  await draw(page, "select scale(c[0,*:*,*:*], 0.5) from climate as c");
  await sees(page, "#status", /150 × 300/);
  await drag(page, "0.5", 4);
  await sees(page, "#status", /180 × 360/);
  await drawn(page);
});

check("cells that a browser holds are not used once the data have changed", async (page, rig) => {
  await rig.send("select c[0,*:*,*:*] into changing from climate as c");
  const query = (/** @type {number} */ number) => `select c > ${number} from changing as c`;
  await settle(page, query(50));
  await rig.send("update changing as c set c assign (float) (150 - c)");
  await draw(page, query(60));
  const plain = await plainViewer(rig);
  await draw(plain, query(60));
  assert.equal(await screenDigest(page), await screenDigest(plain));
});

check("those in a shared view follow a dragged number", async (page, rig) => {
  await draw(page, "select c * 1.5 from climate as c");
  await press(page, "Share");
  const link = await valueOf(page, "Link");
  await press(page, "Done");
  const [early, late] = [await rig.newBrowser(), await rig.newBrowser()];
  await early.goto(link);
  await drawn(early);
  await drag(page, "1.5", -20);
  await holds(early, "Statement", "select c * 1.0 from climate as c");
  await late.goto(link);
  for (const other of [early, late]) {
    await eventually(async () => (await screenDigest(other)) === (await screenDigest(page)), true);
  }
});
