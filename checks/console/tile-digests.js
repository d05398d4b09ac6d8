/** @file Compares what browsers compute with what the server draws. */
import { drawn } from "./hands.js";

/** @typedef {import("./suite.js").Page} Page */

/** The parameters of a query's tiles. @param {string} query @param {object} [others] */
export function lookOf(query, others) {
  return { query, band: "", version: "", slice: [], grid: "array", colormap: "", range: [], ...others };
}

/**
 * A digest of each tile's pixels, or the message of its failure. A kernel's failure has none.
 * @param {Page} page @param {"server" | "kernel" | "anyone"} maker @param {string[]} places @param {object} look
 * @returns {Promise<string[]>}
 */
export function digests(page, maker, places, look) {
  return page.evaluate(
    async ({ maker, places, look }) => {
      const names = ["tile-source", "computed-tiles", "held-cells", "workers"];
      const parts = Object.assign({}, ...(await Promise.all(names.map((name) => import(`./console/${name}.js`)))));
      /** @param {string} at */
      const byKernel = async (at) => {
        const place = parts.placeFrom(at);
        const kernel = await parts.kernelOf(look, place.level);
        if (!kernel) throw new Error("There is no kernel.");
        return parts.drawImage({ kernel, cells: await parts.cellsOf(kernel, place, look), ...place });
      };
      const source = { server: parts.fetchTile, anyone: parts.computeTile, kernel: byKernel }[maker];
      /** @param {string} place */
      const digest = async (place) => {
        const image = await source(place, look, { id: "", signal: new AbortController().signal });
        if (!image) return "";
        const context = new OffscreenCanvas(256, 256).getContext("2d");
        context?.drawImage(image, 0, 0);
        const pixels = context?.getImageData(0, 0, 256, 256).data ?? new Uint8Array();
        return String(new Uint32Array(await crypto.subtle.digest("SHA-1", pixels)));
      };
      return Promise.all(places.map((place) => digest(place).catch((failure) => failure.message)));
    },
    { maker, places, look },
  );
}

/** The picture on the screen, once it is whole. @param {Page} page */
export async function screenDigest(page) {
  await drawn(page);
  return page.locator(".frame > canvas").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? new Uint8Array();
    return String(new Uint32Array(await crypto.subtle.digest("SHA-1", pixels)));
  });
}

/** A browser that gets every tile from the server. @param {import("./suite.js").Rig} rig */
export async function plainViewer(rig) {
  const page = await rig.newBrowser();
  await page.route("**/kernel?*", (route) => route.fulfill({ body: "null" }));
  await page.goto(rig.url);
  return page;
}
