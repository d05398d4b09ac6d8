/** @file Three viewers who lend their processors to a shared view. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { draw, drawn, eventually, holds, photograph, press, sees, valueOf } from "./hands.js";
import { CUBE, check } from "./suite.js";
import { digests, lookOf, plainViewer, screenDigest } from "./tile-digests.js";

/** @typedef {import("./suite.js").Page} Page @typedef {import("./suite.js").Rig} Rig */

const CELLS = "**/*.cells?*";
const SUM = Array.from({ length: 190 }, (_, n) => `${(n % 7) + 1}f/(f+${n + 1}f)`).join("+");

/** Too much work for one browser to draw a screen by itself. @param {string} cells */
const heavy = (cells) => `select ${SUM} from field as a let f = ${cells}`;

/** A long picture. Each test has its own, or the server would answer from its cache of results. @param {number} n */
const strip = (n) => lookOf(heavy(`scale(a[0:767,${n}:${n + 255}], [0:65535,0:255])`), { range: [2, 24] });

/** Some of a strip's 256 tiles. @param {number} first @param {number} count */
const placesOf = (first, count) => Array.from({ length: count }, (_, n) => `8/${first + n}/0`);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b);

/** @type {Promise<unknown> | undefined} */
let stored;

/** @param {Page} first @param {Rig} rig */
async function threeLenders(first, rig) {
  await (stored ??= rig.send(
    "select marray p in [0:1199,0:599] values (float) (mod(p[0] * 3 + p[1] * 5, 997) / 40f) into field",
  ));
  await press(first, "Share");
  const link = await valueOf(first, "Link");
  await first.close();
  const viewers = await Promise.all([0, 1, 2].map(() => rig.newBrowser()));
  for (const viewer of viewers) {
    await viewer.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 }));
    await viewer.goto(link);
    await viewer.getByText("Computing", { exact: true }).click();
    await sees(viewer, "#devices tr:has-text('This device') td:nth-child(2)", "watches");
    await viewer.getByLabel("Lend this device's processor").check();
    await sees(viewer, "#computing-summary", "Lending");
  }
  for (const viewer of viewers) await sees(viewer, "#devices td:nth-child(2)", "computes|computes|computes|computes");
  return viewers;
}

/** A column of a viewer's own row in the list of devices. @param {Page} viewer @param {number} column */
function own(viewer, column) {
  return viewer.locator(`#devices tr:has-text('This device') > :nth-child(${column})`).innerText();
}

/** Has all viewers get some tiles, which must be the server's own unless a viewer is closed. @param {Page[]} viewers @param {string[]} places @param {object} look */
async function compare(viewers, places, look) {
  const pictures = await Promise.all(
    viewers.map((viewer) =>
      digests(viewer, "anyone", places, look).catch((failure) =>
        viewer.isClosed() ? undefined : Promise.reject(failure),
      ),
    ),
  );
  const expected = await digests(viewers[0], "server", places, look);
  assert(new Set(expected).size > places.length / 2);
  for (const picture of pictures) assert.deepEqual(picture ?? expected, expected);
}

check("lenders' shares follow their speeds, and every tile is the server's own", async (page, rig) => {
  const viewers = await threeLenders(page, rig);
  const places = placesOf(0, 256);
  const counts = async () => (await viewers[0].locator("#devices td:nth-child(3)").allTextContents()).map(Number);

  // In a round, the first two viewers' lines each let one tile's cells through, and the third's does in every fourth. A
  // round waits for the viewers, so these are their speeds however busy the machine is.
  const speeds = [1, 1, 1 / 4];
  /** @type {import("playwright-core").Route[][]} */
  const lines = viewers.map(() => []);
  await Promise.all(viewers.map((viewer, n) => viewer.route(CELLS, (route) => void lines[n].push(route))));
  let isDone = false;
  const compared = compare(viewers, places, strip(0)).finally(() => (isDone = true));
  compared.catch(() => {});
  const passed = [0, 0, 0];
  for (let round = 1; !isDone; round++) {
    for (let looks = 1; !isDone && !(lines[0].length && lines[1].length); looks++) {
      await sleep(5);
      // Near the end the dealer rightly leaves a viewer idle.
      if (looks % 40 === 0 && sum(await counts()) > places.length - 20) break;
    }
    for (const [n, line] of lines.entries()) {
      if (!line.length || passed[n] + 1 > round * speeds[n]) continue;
      passed[n]++;
      await line.shift()?.fallback();
    }
  }
  await compared;

  await eventually(async () => sum(await counts()), places.length);
  const [, ...tiles] = await counts();
  tiles.forEach((count, n) => {
    const error = count / sum(tiles) / (speeds[n] / sum(speeds)) - 1;
    assert(Math.abs(error) <= 0.25, `The viewers computed ${tiles} tiles.`);
  });
});

check("every picture is the server's own when lenders hang, are wrong or leave", async (page, rig) => {
  const viewers = await threeLenders(page, rig);
  const [steady, wrong, leaving] = viewers;
  let screens = 0;

  /** Compares new screens until something has happened. @param {() => unknown} hasHappened */
  async function screensUntil(hasHappened) {
    do {
      assert(screens < 16);
      await compare(viewers, placesOf(16 * screens++, 16), strip(1));
    } while (!(await hasHappened()));
  }

  await screensUntil(async () => (await own(leaving, 5)) !== "");
  /** @type {import("playwright-core").Route[]} */
  const stuck = [];
  await leaving.route(CELLS, (route) => void stuck.push(route));
  await screensUntil(() => stuck.length);
  await eventually(() => own(leaving, 2), "does not answer");
  await Promise.all(stuck.map((route) => route.fallback()));
  await eventually(() => own(leaving, 2), "computes");

  await leaving.route(CELLS, () => leaving.close());
  await screensUntil(() => leaving.isClosed());
  await sees(steady, "#devices td:nth-child(2)", "computes|computes|computes");

  // A map with a tile that the lender has drawn rightly, and that goes all the same once it is caught.
  let query = "";
  for (let n = 0; !query || !(await steady.locator(".maker", { hasText: /^Device/ }).count()); n++) {
    assert(n < 20);
    await draw(wrong, (query = heavy(`scale(a[${n}:${n + 999},*:*], [0:2999,0:999])`)));
    await holds(steady, "Statement", query);
    await drawn(steady);
  }
  await photograph(steady, "lending");
  await wrong.route(CELLS, async (route) => {
    const body = await (await route.fetch()).body();
    await route.fulfill({ body: body.fill(0, body.readInt32LE(8)) });
  });
  await screensUntil(async () => (await own(wrong, 2)) === "dropped: a wrong tile");
  assert(await wrong.getByLabel("Lend this device's processor").isDisabled());
  await eventually(() => steady.locator(".maker", { hasText: /^Device/ }).count(), 0);
  const plain = await plainViewer(rig);
  await draw(plain, query);
  for (const viewer of [steady, wrong]) assert.equal(await screenDigest(viewer), await screenDigest(plain));
});

check("a lender's tile that is recalled while it is being unpacked is never shown", async (page, rig) => {
  const LIAR = 99;
  await press(page, "Share");
  const viewer = await rig.newBrowser();
  let hasLied = false;
  await viewer.routeWebSocket(/\/shared\/.*\/tiles/, (line) => {
    line.connectToServer().onMessage((message) => {
      if (typeof message === "string" || hasLied) return line.send(message);
      hasLied = true;
      message.writeDoubleBE(LIAR, 24);
      line.send(Buffer.concat([message.subarray(0, 32), deflateSync(Buffer.alloc(4 * 256 * 256, 255))]));
      line.send(JSON.stringify({ recall: LIAR }));
    });
  });
  await viewer.goto(await valueOf(page, "Link"));
  await sees(viewer, "#devices td:nth-child(2)", /^\w+\|watches\|watches$/);
  await press(page, "Done");
  await viewer.evaluate(async (path) => {
    const { workshop } = await import(path);
    const recalled = new Promise((resolve) => workshop.addEventListener("recall", resolve));
    const unpack = createImageBitmap;
    /** @param {ImageBitmapSource} source */
    const later = (source) => (source instanceof ImageData ? recalled.then(() => unpack(source)) : unpack(source));
    Object.assign(window, { createImageBitmap: later });
  }, "./console/dealing.js");

  const plain = await plainViewer(rig);
  for (const each of [viewer, plain]) await draw(each, CUBE);
  assert(hasLied);
  assert.equal(await screenDigest(viewer), await screenDigest(plain));
});
