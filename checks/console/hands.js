/** @file What a user does with the console, and sees in it. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {import("playwright-core").Page} Page */

/** Waits until something is as expected. @param {() => unknown} look @param {unknown} expected a value, or a pattern for a text */
export async function eventually(look, expected) {
  for (const deadline = Date.now() + 30_000; ; await sleep(40)) {
    const seen = await look();
    try {
      return expected instanceof RegExp ? assert.match(String(seen), expected) : assert.deepEqual(seen, expected);
    } catch (mismatch) {
      if (Date.now() > deadline) throw mismatch;
    }
  }
}

/** @param {Page} page @param {string} selector @param {string | RegExp} expected */
export function sees(page, selector, expected) {
  return eventually(async () => (await page.locator(selector).allTextContents()).join("|"), expected);
}

/** @param {Page} page @param {string} name */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** @param {Page} page @param {string} statement */
export async function run(page, statement) {
  await page.getByLabel("Statement").fill(statement);
  await page.keyboard.press("Control+Enter");
}

/** Drags files from the disk onto the page, as a desktop does. @param {Page} page @param {string[]} files */
export async function drop(page, files) {
  const browser = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Waits until the picture has all its tiles. @param {Page} page */
export function drawn(page) {
  return page.locator('.frame[aria-busy="false"]').waitFor();
}

/** A place on the screen, some pixels from the picture's middle. @param {Page} page @returns {Promise<[number, number]>} */
export async function spot(page, right = 0, down = 0) {
  const box = await page.locator(".frame").boundingBox();
  assert(box);
  return [box.x + box.width / 2 + right, box.y + box.height / 2 + down];
}

/** The picture's red, green, blue and alpha, some pixels from its middle. @param {Page} page */
export function colour(page, right = 0, down = 0) {
  return page
    .locator(".frame > canvas")
    .evaluate(
      (/** @type {HTMLCanvasElement} */ canvas, [x, y]) => [
        ...(canvas.getContext("2d")?.getImageData(canvas.width / 2 + x, canvas.height / 2 + y, 1, 1).data ?? []),
      ],
      [right, down],
    );
}

/** Points at the picture, and reads the cell's value, latitude and longitude. @param {Page} page */
export async function probe(page, right = 0, down = 0) {
  await page.mouse.move(0, 0);
  await sees(page, ".readout", "");
  await page.mouse.move(...(await spot(page, right, down)));
  await sees(page, ".readout .hint", /lat/);
  const [, lat, lon] = /lat (.+), lon (.+)/.exec(await page.locator(".readout .hint").innerText()) ?? [];
  return { value: await page.locator(".readout b").innerText(), row: 4 * Number(lat), column: 4 * Number(lon) };
}

/** Leaves a picture to look at. @param {Page} page @param {string} name */
export function photograph(page, name) {
  return page.screenshot({ path: `target/console/${name}.png` });
}
