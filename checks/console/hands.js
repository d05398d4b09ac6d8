/** @file What a user does with the console, and sees in it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { PASSWORD, PATIENCE } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

/** Waits until something is as expected. @param {() => unknown} look @param {unknown} expected a value, or a pattern for a text */
export async function eventually(look, expected) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(40)) {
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
  return page.locator('#result[aria-busy="false"] .frame[aria-busy="false"]').waitFor();
}

/** Runs a query, and waits for its picture. @param {Page} page @param {string} query */
export async function draw(page, query) {
  await run(page, query);
  await drawn(page);
}

/** @param {Page} page @param {string} label of a field */
export function valueOf(page, label) {
  return page.getByLabel(label, { exact: true }).inputValue();
}

/** Waits until a field has a text. @param {Page} page @param {string} label @param {string | RegExp} expected */
export function holds(page, label, expected) {
  return eventually(() => valueOf(page, label), expected);
}

/** Types into a field, and presses Enter. @param {Page} page @param {string} label @param {string} text */
export async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

/** Moves the slider of time. @param {Page} page @param {number} offset */
export function slide(page, offset) {
  return page.getByLabel("time", { exact: true }).fill(String(offset));
}

/** @param {Page} page @param {string} name */
export async function logIn(page, name, password = PASSWORD) {
  await page.getByLabel("Name", { exact: true }).fill(name);
  await enter(page, "Password", password);
  await page.locator("#login").waitFor({ state: "hidden" });
}

/** The file that a button or a link saves. @param {Page} page @param {string} text */
export async function saved(page, text) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(text, { exact: true }).click()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

/** Holds back some requests until the function that it gives is called. @param {Page} page @param {string | RegExp} pattern */
export async function holdBack(page, pattern) {
  /** @type {(value?: unknown) => void} */
  let release = () => {};
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, async (route) => {
    await released;
    await route.fallback();
  });
  return release;
}

/** How many pixels of a canvas have a colour, give or take a little. @param {Page} page @param {string} selector @param {number[]} wanted red, green and blue */
export function pixelsOf(page, selector, wanted, slack = 12) {
  return page.locator(selector).evaluate(
    (/** @type {HTMLCanvasElement} */ canvas, { rgb, most }) => {
      const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let count = 0;
      for (let n = 0; n < data.length; n += 4)
        count += Number(data[n + 3] > 128 && rgb.every((part, k) => Math.abs(data[n + k] - part) < most));
      return count;
    },
    { rgb: wanted, most: slack },
  );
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
  await page.mouse.move(...(await spot(page, right, down)));
  await sees(page, '.readout[aria-busy="false"] .hint', /./);
  const [, lat, lon] = /lat (.+), lon (.+)/.exec(await page.locator(".readout .hint").innerText()) ?? [];
  return { value: await page.locator(".readout b").innerText(), row: 4 * Number(lat), column: 4 * Number(lon) };
}

/** Leaves a picture to look at. @param {Page} page @param {string} name */
export function photograph(page, name) {
  return page.screenshot({ path: `target/console/${name}.png` });
}
