/** @file Tests that share servers but no browser, so that each can run alone. A test that writes makes its own collection. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { cube } from "./cube.js";
import { photograph, sees } from "./hands.js";
import { startRig } from "./rig.js";

/** @typedef {Awaited<ReturnType<typeof startRig>>} Rig @typedef {import("playwright-core").Page} Page */

export const CUBE = "select c from climate as c";
export const PHONE = { viewport: { width: 380, height: 760 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

const words = process.argv.slice(2);

/** By whether they have users. Each starts when a test first needs it. @type {Map<boolean, Promise<Rig>>} */
const rigs = new Map();
after(() => Promise.all([...rigs.values()].map(async (rig) => (await rig).stop())));

/** @param {boolean} hasUsers */
async function prepare(hasUsers) {
  const rig = await startRig();
  await rig.import("climate", cube());
  if (hasUsers) {
    rig.addUser("writer", "read-write");
    rig.addUser("reader", "read-only");
  }
  return rig;
}

/**
 * A test that gets the console, newly opened, on a server with the collection climate.
 * @param {string} name
 * @param {(page: Page, rig: Rig) => Promise<unknown>} steps
 * @param {{hasUsers?: boolean, isPhone?: boolean}} options
 */
export function check(name, steps, { hasUsers = false, isPhone = false } = {}) {
  if (words.length && !words.some((word) => name.includes(word))) return;
  test(name, async () => {
    const starting = rigs.get(hasUsers) ?? prepare(hasUsers);
    rigs.set(hasUsers, starting);
    const rig = await starting;
    const page = await rig.newBrowser(isPhone ? PHONE : {});
    try {
      await page.goto(rig.url);
      if (!hasUsers) await sees(page, "#collections b", /climate/);
      await steps(page, rig);
    } catch (failure) {
      await photograph(page, `failed/${name.replace(/\W+/g, "-")}`).catch(() => {});
      throw failure;
    } finally {
      await rig.closeBrowsers();
      assert.deepEqual(rig.faults.splice(0), []);
    }
  });
}
