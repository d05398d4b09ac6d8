/**
 * @file Drives the console in Chromium for the benchmark beside it. The one argument is JSON, as `Plan` describes it. It
 * prints what it has measured as JSON.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { draw, drawn, eventually, holds, press, sees, valueOf } from "../../checks/console/hands.js";
import { lookOf, screenDigest } from "../../checks/console/tile-digests.js";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {{url: string, server: number, threshold: string, heavy: string, delay: number, rounds: number}} Plan
 *   `server` is its process, and `delay` in milliseconds. `heavy` has a # for the number of a slice
 */

/** @type {Plan} */
const plan = JSON.parse(process.argv[2]);
const TILES = 20;
const MILLISECONDS_A_TICK = 10;

const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });

/** @param {boolean} isPlain whether it is kept from kernels and from the dealer, and so gets each tile from the server */
async function viewer(isPlain, url = plan.url) {
  const page = await (await browser.newContext({ viewport: { width: 1280, height: 960 } })).newPage();
  page.setDefaultTimeout(120_000);
  if (isPlain) {
    await page.addInitScript(() => {
      const { fetch, WebSocket } = window;
      window.fetch = (to, how) =>
        /\/kernel\?/.test(String(to)) ? Promise.resolve(Response.json(null)) : fetch(to, how);
      window.WebSocket = new Proxy(WebSocket, {
        construct: (_, [to]) => (/\/tiles\?/.test(to) ? { close() {} } : new WebSocket(to)),
      });
    });
  }
  await page.goto(url);
  await sees(page, "#collections b", /./);
  return page;
}

/** @param {Page} page @param {string} ending */
function countRequests(page, ending) {
  const counter = { count: 0 };
  page.on("requestfinished", (sent) => (counter.count += Number(sent.url().includes(`.${ending}?`))));
  return counter;
}

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The server's processor time so far, in milliseconds. */
function serverTime() {
  const fields = readFileSync(`/proc/${plan.server}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * MILLISECONDS_A_TICK;
}

/** Steps the query's last number up by a key, and gives the milliseconds until all of the new picture is drawn. @param {Page} page */
function step(page) {
  return page.getByLabel("Statement").evaluate((/** @type {HTMLTextAreaElement} */ input) => {
    const frame = /** @type {Element} */ (document.querySelector(".frame"));
    const caret = input.value.search(/\d\D*$/);
    input.setSelectionRange(caret, caret);
    const start = performance.now();
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", altKey: true }));
    return new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (frame.ariaBusy === "true") return;
        watcher.disconnect();
        resolve(performance.now() - start);
      });
      watcher.observe(frame, { attributeFilter: ["aria-busy"] });
    });
  });
}

async function threshold() {
  const pages = [await viewer(true), await viewer(false)];
  const [pngs, cells] = [countRequests(pages[0], "png"), countRequests(pages[1], "cells")];
  for (const page of pages) await draw(page, plan.threshold);
  await eventually(() => [pngs.count, cells.count], [TILES, TILES]);
  for (const page of pages) {
    const line = await page.context().newCDPSession(page);
    await line.send("Network.enable");
    const conditions = { offline: false, latency: plan.delay, downloadThroughput: -1, uploadThroughput: -1 };
    await line.send("Network.emulateNetworkConditions", conditions);
  }
  /** @type {number[][]} */
  const times = [[], []];
  for (let round = 0; round < 2 * plan.rounds; round++) {
    for (const [n, page] of pages.entries()) times[n].push(await step(page));
    assert.equal(await screenDigest(pages[1]), await screenDigest(pages[0]));
  }
  await Promise.all(pages.map((page) => page.close()));
  const [alone, helped] = times.map((all) => median(all.slice(plan.rounds)));
  return { alone, helped, requests: cells.count - TILES };
}

/** One in so many of the picture's pixels. @param {Page} page */
function somePixels(page) {
  return page.locator(".frame > canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? new Uint8Array();
    return [...new Uint32Array(bytes.buffer).filter((_, n) => n % 29 === 0)];
  });
}

/** Three viewers in a view of their own. @param {boolean} isPlain */
async function group(isPlain) {
  const first = await viewer(isPlain);
  await press(first, "Share");
  const link = await valueOf(first, "Link");
  await press(first, "Done");
  const pages = [first, await viewer(isPlain, link), await viewer(isPlain, link)];
  // The long query takes room from the picture.
  for (const page of pages) await page.setViewportSize({ width: 1280, height: 1400 });
  for (const page of isPlain ? [] : pages) {
    await page.getByText("Computing", { exact: true }).click();
    await page.getByLabel("Lend this device's processor").check();
    await page.getByText("Lending", { exact: true }).click();
  }
  return pages;
}

/**
 * The server's processor time for a screen: alone, helped, and alone without its cache of results. Each screen has cells of
 * its own. The share is that of the tiles which it still draws when it is helped.
 */
async function sharing() {
  const groups = [await group(true), await group(false), await group(true)];
  for (const page of groups[2]) {
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = (to, how) => fetch(String(to).replace(".png?", ".png?reuse=off&"), how);
    });
  }
  let times = [0, 0, 0];
  const counts = async () => (await groups[1][0].locator("#devices td:nth-child(3)").allTextContents()).map(Number);
  /** The list of devices lags a little. @param {number} screens */
  const countsAfter = async (screens) => {
    await eventually(async () => (await counts()).reduce((a, b) => a + b), screens * TILES);
    return counts();
  };
  let before = await countsAfter(0);
  for (let round = 0; round < 2 * plan.rounds; round++) {
    if (round === plan.rounds) [before, times] = [await countsAfter(round), [0, 0, 0]];
    for (const [n, pages] of groups.entries()) {
      const query = plan.heavy.replaceAll("#", String(groups.length * round + n));
      const start = serverTime();
      await draw(pages[0], query);
      for (const page of pages) await holds(page, "Statement", query).then(() => drawn(page));
      times[n] += serverTime() - start;
    }
  }
  const tiles = (await countsAfter(2 * plan.rounds)).map((count, n) => count - before[n]);
  await eventually(() => groups[1][0].locator("#devices td", { hasText: "computes" }).count(), 4);
  await draw(groups[0][0], await valueOf(groups[1][0], "Statement"));
  // Engines differ in the last bits of exp, which moves a rare pixel to the next shade.
  const [right, ...helpedPictures] = await Promise.all([groups[0][0], ...groups[1]].map(somePixels));
  for (const pixels of helpedPictures) {
    assert(right.filter((pixel, n) => pixel !== pixels[n]).length < right.length / 1000);
  }
  await Promise.all(groups.flat().map((page) => page.close()));
  const [alone, helped, uncached] = times.map((time) => time / plan.rounds);
  return { alone, helped, uncached, share: tiles[0] / tiles.reduce((a, b) => a + b) };
}

/** What one tile of the heavy query costs each side, with nothing else running. */
async function costs() {
  const page = await viewer(false);
  const look = { ...lookOf(plan.heavy.replaceAll("#", "0"), { range: [0, 30] }), reuse: "off" };
  const rounds = 10 * plan.rounds;
  /** @param {"png" | "cells" | "kernel"} work @returns {Promise<{server: number, browser: number, bytes: number}>} */
  const measure = async (work) => {
    const start = serverTime();
    const { browser, bytes } = await page.evaluate(
      async ({ work, look, rounds }) => {
        const names = ["api", "held-cells", "workers"];
        const parts = Object.assign({}, ...(await Promise.all(names.map((name) => import(`./console/${name}.js`)))));
        const place = { level: 3, column: 1, row: 1 };
        const kernel = await parts.kernelOf(look, place.level);
        const cells = await parts.cellsOf(kernel, place, look);
        const fetched = async () =>
          (
            await parts.request(`tiles/3/1/1.${work}`, { ...look, cells: kernel.cells }, undefined, {
              cache: "no-store",
            })
          ).arrayBuffer();
        const start = performance.now();
        let bytes = 0;
        for (let round = 0; round < rounds; round++) {
          bytes = (await (work === "kernel" ? parts.drawDeflated({ kernel, cells, ...place }) : fetched())).byteLength;
        }
        return { browser: (performance.now() - start) / rounds, bytes };
      },
      { work, look, rounds },
    );
    return { server: (serverTime() - start) / rounds, browser, bytes };
  };
  return { png: await measure("png"), cells: await measure("cells"), kernel: await measure("kernel") };
}

try {
  console.log(JSON.stringify({ threshold: await threshold(), sharing: await sharing(), costs: await costs() }));
} finally {
  await browser.close();
}
